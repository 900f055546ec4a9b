import io
import json

import pytest
from PIL import Image

from support import build, patch, status, write_mod

COLOURS = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)]
ONLY_ART = ("ui", "display")


def strip():
    image, file = Image.new("RGBA", (12, 4)), io.BytesIO()
    for index, colour in enumerate(COLOURS):
        image.paste(colour, (index * 4, 0, index * 4 + 4, 4))
    image.save(file, "PNG")
    return file.getvalue()


def frames(**changes):
    return [
        {
            "frame": {"x": index * 4, "y": 0, "w": 4, "h": 4},
            "spriteSourceSize": {"x": 3 + index, "y": 10, "w": 4, "h": 4},
            "sourceSize": {"w": 16, "h": 16},
            "duration": duration,
            **changes,
        }
        for index, duration in enumerate((100, 300, 50))
    ]


def tag(name="walk", **fields):
    return {"name": name, "from": 0, "to": 2, **fields}


def sheet(listed=None, *tags, **meta):
    return json.dumps({"frames": listed or frames(), "meta": {"image": "a.png", "frameTags": tags, **meta}}, indent=1)


def load(mods, text, image=None):
    files = {"sprites/a.json": text, "sprites/a.png": image or strip()}
    write_mod(mods, "m", {"sprites": [{"id": "a", "aseprite": "sprites/a.json"}]}, manifest="", files=files)
    built = build(mods, without=ONLY_ART)
    return built.content["sprites"].get("m:a"), status(built, "m").problems


HASH = dict(zip(("a2 9.ase", "a2 10.ase", "a2 11.ase"), frames(), strict=True))


@pytest.mark.parametrize("listed", [frames(), HASH, dict(sorted(HASH.items()))])
def test_both_forms_give_trimmed_frames_with_their_own_times(mods, listed):
    sprite, problems = load(mods, sheet(listed, tag("Walk Down")))
    walk = sprite.animation("walk_down")
    assert (problems, list(sprite.animations)) == ([], ["Walk Down"])
    assert [walk.at(time) for time in (0, 0.09, 0.1, 0.39, 0.4, 0.45)] == [0, 0, 1, 1, 2, 0]
    assert [(tuple(cel.pixels[0, 0]), cel.left, cel.top) for cel in map(sprite.cel, range(3))] == [
        (colour, index - 5, -6) for index, colour in enumerate(COLOURS)
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sheet_may_have_a_bom_crlf_or_utf16(mods, encoding):
    sprite, problems = load(mods, sheet(None, tag("걷기")).replace("\n", "\r\n").encode(encoding))
    assert (problems, list(sprite.animations)) == ([], ["걷기"])


def test_directions_and_repeats(mods):
    tags = [tag(name, direction=name) for name in ("forward", "reverse", "pingpong", "pingpong_reverse")]
    sprite, _ = load(
        mods, sheet(None, *tags, tag("twice", repeat="2"), tag("thrice", direction="pingpong", repeat="3"))
    )
    assert {name: (found.frames, found.loop) for name, found in sprite.animations.items()} == {
        "forward": ((0, 1, 2), True),
        "reverse": ((2, 1, 0), True),
        "pingpong": ((0, 1, 2, 1), True),
        "pingpong_reverse": ((2, 1, 0, 1), True),
        "twice": ((0, 1, 2, 0, 1, 2), False),
        "thrice": ((0, 1, 2, 1, 0, 1, 2), False),
    }
    assert sprite.animations["twice"].at(60) == 2


def test_no_tags_and_a_pivot(mods):
    pivot = {"name": "origin", "keys": [{"bounds": {"x": 1, "y": 2}, "pivot": {"x": 2, "y": 8}}]}
    sprite, problems = load(mods, sheet(slices=[pivot]))
    assert (problems, sprite.animations["idle"].frames, sprite.cel(0)[1:]) == ([], (0, 1, 2), (0, 0))


@pytest.mark.parametrize("written", ["C:/Art/new/a.png", r"C:\\Art\\new\\a.png", r"C:\Art\new\a.png"])
def test_a_path_of_the_artists_machine_means_the_image_beside_the_sheet(mods, written):
    sprite, (problem,) = load(mods, sheet().replace("a.png", written))
    assert (tuple(sprite.cel(0).pixels[0, 0]), problem.severity) == (COLOURS[0], "warning")
    assert problem.message.endswith('beside this file is used. Write "a.png".')


@pytest.mark.parametrize(("name", "words"), [("a.png", 'Write "a.png".'), ("b.png", 'Put "b.png" beside this file.')])
def test_an_image_outside_the_mod_is_not_read_even_if_it_exists(mods, tmp_path, name, words):
    (tmp_path / name).write_bytes(b"no image")
    (problem,) = load(mods, sheet(image=str(tmp_path / name)))[1]
    assert problem.message.endswith(words)


def test_a_patch_replaces_a_sheet_with_a_png(mods):
    write_mod(mods, "skin", patch("m:a", "sprites", set={"image": "b.png"}), None, "", files={"b.png": strip()})
    assert load(mods, sheet())[0].cel(0).pixels.shape == (4, 12, 4)


@pytest.mark.parametrize(
    ("text", "on_line", "words"),
    [
        (sheet(None, tag(direction="revers")), '"direction"', 'Did you mean "reverse"?'),
        (sheet(None, tag(to=3)), '   {\n    "name"', "only 0 to 2"),
        (sheet(None, tag(repeat=10**9)), '   {\n    "name"', "the limit"),
        (sheet(None, tag(), tag(to=1)), '   {\n    "name": "walk",\n    "from": 0,\n    "to": 1', "two tags"),
        (sheet({"a": frames(duration="long")[0]}), '"duration"', "must be a number"),
        (sheet(frames(frame={"x": 9, "y": 0, "w": 4, "h": 4})), '"frame"', "lies outside sprites/a.png"),
        (sheet(image="b.png"), '"image"', 'no file "sprites/b.png"'),
        ('{\n"frames": [}', '"frames"', "not valid JSON"),
        ("[]", "[", "Export Sprite Sheet"),
    ],
    ids=range(9),
)
def test_a_bad_sheet_gets_its_file_line_and_cause(mods, text, on_line, words):
    (problem,) = load(mods, text)[1]
    assert (problem.file, problem.line) == ("sprites/a.json", text[: text.index(on_line)].count("\n") + 1)
    assert words in problem.message


def test_a_damaged_or_huge_image_is_named(mods):
    huge = io.BytesIO()
    Image.new("1", (8193, 1)).save(huge, "PNG")
    found = [load(mods, sheet(), image)[1][0] for image in (strip()[:50], huge.getvalue())]
    assert [(problem.file, problem.code) for problem in found] == [
        ("sprites/a.png", "syntax"),
        ("sprites/a.png", "limit"),
    ]


def test_what_aseprite_would_show_otherwise_is_named(mods):
    tags = tag(), tag("plain", to=1), tag("again", to=1, repeat="3"), tag("same", direction="reverse")
    _, problems = load(mods, sheet(None, *tags, slices=[{"name": "Origin", "keys": [{"bounds": {"x": 1, "y": 2}}]}]))
    assert sorted((one.severity, *one.message.split('"')[1:4:2]) for one in problems) == [
        ("warning", "Origin", "Pivot"),
        ("warning", "again", "walk"),
    ]
