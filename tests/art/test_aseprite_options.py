"""Every option of Export Sprite Sheet, on a model of the exporter. A frame's red says which of the sprite's it is."""

import io
import itertools
import json

from PIL import Image

from support import build, status, write_mod

# They overlap, leave frames out, and include names that look like a frame's number and like a layer.
TAGS = {"idle": (1, 2), "walk (left)": (3, 5), "step": (4, 5), "hit 2": (6, 6)}
FRAMES, LAYERS = 8, ("shadow", "Layer 2")


def export(
    tags=TAGS, only=None, split_tags=False, layers=("",), titles=("imp",), empty=(), cells=1, name=None,
    item_tag="{tag}", form="hash", meta=("frameTags", "layers"), padding=0, extrude=0, merge=False, extension="ase",
):  # fmt: skip
    samples = []
    spans = {only: tags[only]} if only else tags if split_tags else {"": (0, FRAMES - 1)}
    for title, (tag, (first, last)), layer in itertools.product(titles, spans.items(), layers):
        default = "{title}" + " ({layer})" * bool(layer) + " #{tag}" * bool(tag) + " {frame}" * (last > first)
        default += f".{extension}"
        for count, frame in enumerate(range(first, last + 1)):
            inner = tag or next((one for one, (a, b) in reversed(tags.items()) if a <= frame <= b), "")
            within = frame - tags[inner][0] if inner else count
            words = {"title": title, "layer": layer, "tag": inner, "frame": count, "frame1": count + 1}
            samples += [((name or default).format(**words, tagframe=within), frame)] * cells * (frame not in empty)
    side = 2 + 2 * padding + 2 * extrude
    image, file, listed = Image.new("RGBA", (side * max(FRAMES, len(samples)), side)), io.BytesIO(), []
    for index, (filename, frame) in enumerate(samples):
        left = side * (frame if merge else index)
        image.paste((frame, 0, 0, 255), (left + padding, padding, left + side - padding, side - padding))
        box = {"x": left + extrude, "y": extrude, "w": 2 + 2 * padding, "h": 2 + 2 * padding}
        trimmed = {"spriteSourceSize": {"x": frame, "y": 1, "w": 2, "h": 2}, "sourceSize": {"w": 16, "h": 8}}
        listed.append((filename, {"frame": box, "duration": 100 + frame, **trimmed}))
    image.save(file, "PNG")
    pivots = [{"frame": at, "bounds": {"x": at, "y": 0}, "pivot": {"x": 0, "y": 1}} for at in (0, 4)]
    about = {
        "frameTags": [{"name": item_tag.format(tag=tag), "from": a, "to": b} for tag, (a, b) in tags.items()],
        "layers": [{"name": layer} for layer in LAYERS],
        "slices": [{"name": "origin", "keys": pivots}],
    }
    if form == "hash":  # Aseprite writes a key again if two frames share it.
        frames = "{" + ",".join(f"{json.dumps(key)}: {json.dumps(one)}" for key, one in listed) + "}"
    else:
        frames = json.dumps([{"filename": key, **one} for key, one in listed])
    about = {"app": "https://www.aseprite.org/"} | {key: about[key] for key in meta}
    return f'{{"frames": {frames}, "meta": {json.dumps(about)}}}', file.getvalue()


def load(mods, exports):
    files, sprites = {}, []
    for index, options in enumerate(exports):
        files[f"{index}.json"], files[f"{index}.png"] = export(**options)
        sprites.append({"id": f"s{index}", "aseprite": f"{index}.json"})
    write_mod(mods, "m", {"sprites": sprites}, manifest="", files=files)
    return build(mods, without=("ui", "display"))


RIGHT = [
    {},
    {"form": "array"},
    {"merge": True, "split_tags": True},
    {"padding": 2},
    {"extrude": 1},
    {"padding": 1, "extrude": 1},
    {"layers": ("shadow",)},
    {"titles": ("imp (2) v3",)},
    {"name": "{frame}"},
    {"name": "{title}_{frame1}.png"},
    {"name": "{tag}_{tagframe}"},
    {"name": "{tag}", "form": "array"},
    {"name": "{title}", "form": "array"},
    {"name": "{tagframe}", "form": "array"},
    {"name": "{tag}_{tagframe}", "tags": {"idle": (0, 2)}},
    {"split_tags": True},
    {"split_tags": True, "form": "array", "layers": ("Layer 2",)},
    {"split_tags": True, "meta": ()},
    {"split_tags": True, "name": "{tag}_{tagframe}"},
    {"split_tags": True, "name": "{frame}", "form": "array"},
    {"split_tags": True, "item_tag": "imp-{tag}"},
    {"split_tags": True, "meta": ("frameTags", "slices")},
    {"split_tags": True, "empty": (0, 7)},
    {"only": "step"},
    {"only": "hit 2"},
    {"empty": (7,)},
    {"titles": ("imp #2",)},
    {"titles": ("imp #2",), "split_tags": True},
    {"titles": ("imp #2",), "only": "step"},
    {"tags": {"take #1": (0, 2), "take #2": (3, 7)}, "split_tags": True},
    {"extension": "gif", "only": "step"},
    {"extension": "", "only": "step"},
    {"name": "{frame}_{title}", "titles": ("imp2",)},
    {"name": "{tag}", "tags": {"face 2": (0, 0), "face 1": (1, 1)}, "split_tags": True},
    {"tags": {"cast shadow": (0, 3), "cast Layer 2": (4, 7)}, "split_tags": True},
]


def test_options_that_keep_the_animation(mods):
    built = load(mods, RIGHT)
    assert [str(problem) for problem in status(built, "m").problems] == []
    for index, options in enumerate(RIGHT):
        sprite, tags = built.content["sprites"][f"m:s{index}"], options.get("tags", TAGS)
        expected = {}
        for tag, (first, last) in tags.items():
            if options.get("only", tag) == tag:
                places = [(at % 4, 0) if "slices" in options.get("meta", ()) else (at - 8, -7) for at in range(8)]
                shown = [([[at, at], [at, at]], *places[at], (100 + at) / 1000) for at in range(first, last + 1)]
                expected[options.get("item_tag", "{tag}").format(tag=tag)] = shown
        found = {
            tag: [
                (cel.pixels[..., 0].tolist(), cel.left, cel.top, duration)
                for cel, duration in zip(map(sprite.cel, one.frames), one.durations, strict=True)
            ]
            for tag, one in sprite.animations.items()
        }
        assert (options, found) == (options, expected)


WRONG = [
    ({"layers": LAYERS}, '"Split Layers"'),
    ({"layers": LAYERS, "meta": (), "form": "array"}, '"Split Layers"'),
    ({"layers": LAYERS, "split_tags": True}, '"Split Layers"'),
    ({"layers": LAYERS, "empty": (0, 3)}, '"Split Layers"'),
    ({"layers": LAYERS, "name": "{layer}_{tag}_{tagframe}"}, '"Split Layers"'),
    ({"layers": LAYERS, "name": "{layer}_{frame}", "meta": ("frameTags",)}, '"Split Layers"'),
    ({"layers": LAYERS, "name": "{frame}", "form": "array"}, '"Split Layers"'),
    ({"layers": LAYERS, "name": "{title}", "form": "array", "tags": {"all": (0, 7)}}, '"Split Layers"'),
    ({"layers": LAYERS, "name": "{frame}", "form": "array", "split_tags": True}, '"Split Layers"'),
    ({"layers": LAYERS, "meta": ("frameTags",), "tags": {}, "extension": "gif"}, '"Split Layers"'),
    ({"layers": LAYERS, "titles": ("imp #2",), "meta": ("frameTags",)}, '"Split Layers"'),
    ({"name": "{tag}"}, '"Array"'),
    ({"titles": ("imp", "bat")}, "one file to a sheet"),
    ({"cells": 2, "form": "array"}, '"Source"'),
    ({"cells": 2, "form": "array", "name": "{frame}"}, '"Source"'),
    ({"empty": (2,)}, '"Ignore Empty"'),
    ({"empty": (0,)}, '"Ignore Empty"'),
    ({"empty": (2,), "name": "{frame}"}, '"Ignore Empty"'),
    ({"empty": (1,), "name": "{tag}_{tagframe}"}, '"Ignore Empty"'),
    ({"empty": (2,), "meta": ()}, '"Ignore Empty"'),
    ({"empty": (6, 7)}, '"Ignore Empty"'),
    ({"empty": (5,), "split_tags": True}, '"Ignore Empty"'),
    ({"only": "step", "name": "{frame}"}, '"Frames"'),
    ({"meta": ()}, '"Tags"'),
]


def test_options_that_would_change_it_are_named(mods):
    found = {one.file: one.message for one in status(load(mods, [one for one, _ in WRONG]), "m").problems}
    assert [one for index, one in enumerate(WRONG) if one[1] not in found.get(f"{index}.json", "")] == []
