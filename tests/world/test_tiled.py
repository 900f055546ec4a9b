import base64
import gzip
import io
import json
import shutil
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from support import Play, build, status, write_mod
from threehearts import Frame, Layer
from threehearts_world import current_grid

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

RED, GREEN, BLUE, WHITE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4, (0,) * 4
GIDS = [1, 2, 3, 0, 2, 1]
REALMS = ("arcana", "edengo", "alchemy", "endings", "music", "display")
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def png(side=16, colours=(RED, GREEN, BLUE)):
    """Tiles with a margin of 1 and a spacing of 2. The first has a white pixel in its top row."""
    image, file = Image.new("RGBA", (3 * side + 6, side + 2), "black"), io.BytesIO()
    for index, colour in enumerate(colours):
        image.paste(colour, (1 + index * (side + 2), 1, (index + 1) * (side + 2) - 1, side + 1))
    image.putpixel((2, 1), WHITE)
    image.save(file, "PNG")
    return file.getvalue()


def tsx(body="", side=16, image='source="../art/t.png"'):
    return (
        f'<tileset tilewidth="{side}" tileheight="{side}" margin="1" spacing="2">\n<image {image}/>\n{body}</tileset>'
    )


def tmx(body, side=16, width=3, height=2, more=""):
    size = f'width="{width}" height="{height}" tilewidth="{side}" tileheight="{side}"'
    return f'<?xml version="1.0"?>\n<map {size} {more}>\n<tileset firstgid="1" source="t.tsx"/>\n{body}\n</map>'


def layer(gids=GIDS, more="", inner=""):
    return f'<layer name="L" {more}>{inner}<data encoding="csv">{",".join(map(str, gids))}</data></layer>'


def packed(gids, compression="", pack=bytes):
    text = base64.b64encode(pack(struct.pack(f"<{len(gids)}I", *gids))).decode()
    return f'<layer><data encoding="base64" compression="{compression}">\n {text}\n</data></layer>'


def properties(**given):
    return "<properties>" + "".join(f'<property name="{k}" value="{v}"/>' for k, v in given.items()) + "</properties>"


def objects(*listed):
    return "<objectgroup>" + "".join(listed) + "</objectgroup>"


def thing(fields, inner="", **given):
    return f"<object {fields}>{properties(**given)}{inner}</object>"


def write(mods, text, files=None, side=16, maps=(), **data):
    files = {"maps/cave.tmx": text, "maps/t.tsx": tsx(side=side), "art/t.png": png(side), **(files or {})}
    data["maps"] = [{"id": "cave", "tiled": "maps/cave.tmx"}, *maps]
    return write_mod(mods, "m", data, manifest='[requires]\nhub = "*"', files=files)


def enter(mods, *arguments, **more):
    write(mods, *arguments, **more)
    return Play("m:cave", mods, without=REALMS)


def problems(mods, *arguments, **more):
    write(mods, *arguments, **more)
    return status(build(mods, without=REALMS), "m").problems


def pictures(play, layer):
    return [item for item in play.game.draw().layers[layer] if isinstance(item, Frame.Picture)]


def pixel(play, x, y, layer=Layer.GROUND):
    for picture in pictures(play, layer):
        pixels = picture.paint()
        if 0 <= x - picture.x < pixels.shape[1] and 0 <= y - picture.y < pixels.shape[0]:
            return tuple(pixels[int(y - picture.y), int(x - picture.x)])
    return CLEAR


OLD_JSON = {
    "width": 3,
    "height": 2,
    "tilewidth": 16,
    "tileheight": 16,
    "properties": {"music": "../../none.ogg"},
    "layers": [{"type": "tilelayer", "data": GIDS}],
    "tilesets": [
        {"firstgid": 1, "image": "../art/t.png", "tilewidth": 16, "tileheight": 16, "margin": 1, "spacing": 2}
        | {"tiles": {"0": {"terrain": [0]}}, "tileproperties": {"1": {"solid": "true"}}}
    ],
}
CHUNKS = '<chunk x="-4" y="-1" width="4" height="2">0,0,1,2,0,0,0,2</chunk>'
CHUNKS += '<chunk x="0" y="-1" width="2" height="3">3,0,1,0,0,0</chunk>'
FORMS = {
    "csv": tmx(layer()),
    "base64": tmx(packed(GIDS)),
    "gzip": tmx(packed(GIDS, "gzip", gzip.compress)),
    "zlib": tmx(packed(GIDS, "zlib", zlib.compress)),
    "zstd": tmx(packed(GIDS, "zstd", zstd.compress)),
    "elements": tmx("<layer><data>" + "".join(f'<tile gid="{gid}"/>' for gid in GIDS) + "</data></layer>"),
    "infinite": tmx(f'<layer><data encoding="csv">{CHUNKS}</data></layer>', width=30, more='infinite="1"'),
    "utf16": tmx(layer()).replace("\n", "\r\n").encode("utf-16"),
    "bom": tmx(layer()).encode("utf-8-sig"),
    "utf16_json": json.dumps(OLD_JSON | {"tilesets": [{"firstgid": 1, "source": "t.tsx"}]}).encode("utf-16"),
    "doctype": tmx(layer()).replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map'),
    "old_json": json.dumps(OLD_JSON),
}


def test_every_form_gives_the_same_picture_from_a_zip(mods, tmp_path):
    maps = [{"id": name, "tiled": f"maps/{name}"} for name in FORMS]
    folder = write(tmp_path, tmx(""), {f"maps/{name}": text for name, text in FORMS.items()}, maps=maps)
    shutil.make_archive(mods / "m", "zip", folder)
    play = Play(None, mods, without=REALMS)
    assert status(play.build, "m").problems == []
    for name in FORMS:
        play.game.go(f"m:{name}")
        grid = current_grid(play.step().game)
        corners = [pixel(play, x, y) for y in (0, 31) for x in (0, 16, 47)]
        assert (name, grid.map.width, grid.map.height, corners) == (name, 3, 2, [RED, GREEN, BLUE, CLEAR, GREEN, RED])
        assert grid.is_wall(24, 8) == (name == "old_json")


def test_flips_animation_groups_and_a_transparent_colour(mods):
    frames = '<frame tileid="1" duration="100"/><frame tileid="0" duration="400"/>'
    tileset = tsx(f'<tile id="1"><animation>{frames}</animation></tile>', image='source="../art/t.png" trans="0000ff"')
    roof = layer([1, 0, 0, 0, 0, 0], 'offsetx="3" tintcolor="#800000"')
    body = layer([1 | FLIP_X, 1 | FLIP_Y, 1 | FLIP_DIAGONAL | FLIP_X, 2, 3, 0]) + layer([1] * 6, 'visible="0"')
    body += f'<group offsetx="2" opacity="0.5">{properties(above="true")}{roof}</group>'
    play = enter(mods, tmx(body), {"maps/t.tsx": tileset})
    assert [pixel(play, *at) for at in ((14, 0), (17, 15), (47, 1), (8, 24), (24, 24))] == [*[WHITE] * 3, GREEN, CLEAR]
    assert [pixel(play, x, 8, Layer.ACTORS) for x in (4, 5)] == [CLEAR, (128, 0, 0, 128)]
    assert [pixel(play.step(ticks), 8, 24) for ticks in (6, 24)] == [RED, GREEN]


def test_templates_collections_and_image_layers(mods):
    files = {
        "parts/c.tsx": '<tileset><tile id="7" x="19" y="1" width="8" height="8">'
        '<image source="../art/t.png"/></tile></tileset>',
        "parts/o.tx": '<template><tileset firstgid="1" source="c.tsx"/>'
        + thing('gid="8" width="16" height="8" type="door"', label="Up", solid="true")
        + "</template>",
    }
    body = '<imagelayer offsety="40" repeatx="1"><image source="../art/t.png"/></imagelayer>'
    body += objects(thing('template="../parts/o.tx" x="20" y="10" rotation="90"', label="Down"))
    play = enter(mods, tmx(body, width=9, height=9), files)
    grid = current_grid(play.game)
    assert [(one.type, one.label, one.area) for one in grid.map.things] == [("door", "Down", (20, 10, 28, 26))]
    assert [(one.x, one.y, one.paint().shape) for one in pictures(play, Layer.ACTORS)] == [(20, 10, (16, 8, 4))]
    assert (pixel(play, 24, 20, Layer.ACTORS), grid.is_wall(24, 20), grid.is_wall(30, 20)) == (GREEN, True, False)
    assert [pixel(play, 54 + 8, y) for y in (39, 48, 58)] == [CLEAR, RED, CLEAR]


def tile_object(gid, x, y, width=16, height=16, more="", **given):
    return thing(f'gid="{gid}" x="{x}" y="{y}" width="{width}" height="{height}" {more}', **given)


def seen(play, *points):
    """The colour in front at each point, and whether it stands among the characters or covers them."""
    painted = [(one, one.paint(), False) for one in pictures(play, Layer.GROUND)]
    painted += [(one, one.paint(), True) for one in sorted(pictures(play, Layer.ACTORS), key=lambda one: one.depth)]
    found = []
    for x, y in points:
        hits = [
            (tuple(pixels[y - one.y, x - one.x]), up)
            for one, pixels, up in painted
            if 0 <= x - one.x < pixels.shape[1] and 0 <= y - one.y < pixels.shape[0]
        ]
        found.append(next((hit for hit in reversed(hits) if hit[0][3]), None))
    return found


def visit(mods, texts, files=None):
    maps = [{"id": name, "tiled": f"maps/{name}"} for name in texts]
    write(mods, tmx(""), {f"maps/{name}": text for name, text in texts.items()} | (files or {}), maps=maps)
    play = Play(None, mods, without=REALMS)
    for name in texts:
        play.game.go(f"m:{name}")
        yield name, play.step()


def test_tile_objects_keep_tileds_order_and_stand_where_nothing_covers_them(mods):
    floor, corner = layer([1] * 6), layer([2, 0, 0, 0, 0, 0])
    pair = objects(tile_object(3, 0, 32, 16, 32), tile_object(3, 32, 32, 16, 32))
    stacked = tile_object(3, 0, 32, 48, 32), tile_object(2, 0, 16)
    by_index = f'<objectgroup draworder="index">{"".join(stacked)}</objectgroup>'
    cases = {
        "beneath_the_ground": (pair + corner, [(GREEN, False), (BLUE, False)]),
        "between_layers": (floor + pair + corner, [(GREEN, False), (BLUE, True)]),
        "under_a_hidden_layer": (floor + pair + layer([2] * 6, 'visible="0"'), [(BLUE, True)] * 2),
        "under_a_roof": (floor + pair + layer([2, *[0] * 5], "", properties(above=1)), [(GREEN, True), (BLUE, True)]),
        "told_to_stand": (objects(tile_object(3, 0, 16, 48, flat="false")) + floor, [(BLUE, True)] * 2),
        "cup_on_table": (floor + objects(stacked[0]) + objects(stacked[1]), [(GREEN, True), (BLUE, True)]),
        "by_index": (floor + by_index, [(GREEN, True), (BLUE, True)]),
        "top_down": (floor + objects(*stacked), [(BLUE, True)] * 2),
        "objects_alone": (objects(stacked[0]) + objects(stacked[1]), [(GREEN, True), (BLUE, False)]),
    }
    for name, play in visit(mods, {name: tmx(body) for name, (body, _) in cases.items()}):
        assert (name, seen(play, (8, 8), (40, 8))) == (name, cases[name][1])


def test_an_object_of_any_size_is_painted_only_where_it_is_seen(mods):
    texts = {
        "standing": tmx(objects(tile_object(1, -100_000, 20, 1_600_000, 16))),
        "flat": tmx(objects(tile_object(1, -100_000, 20, 1_600_000, 16, flat="true"))),
        "turned": tmx(objects(tile_object(1 | FLIP_Y, 0, -100_000, 1_600_000, 16, 'rotation="90"'))),
    }
    # The white pixel, second in the top row, is stretched over the 100,000 pixels from the origin.
    points = {"turned": [(0, 8), (1, 8), (0, -1), (16, 8)]}
    for name, play in visit(mods, texts):
        found = seen(play, *points.get(name, [(8, 4), (8, 5), (-1, 4), (8, 20)]))
        assert (name, found) == (name, [*((colour, name != "flat") for colour in (WHITE, RED, RED)), None])
        assert (
            max(one.paint().size for one in pictures(play, Layer.ACTORS) + pictures(play, Layer.GROUND)) <= 128**2 * 4
        )


def test_parallax_shifts_a_layer_by_the_views_distance_from_the_origin(mods):
    def dot(gid, more):
        return layer([gid * (at == 60 * 20 + 30) for at in range(60 * 40)], more)

    inner = dot(1, 'parallaxx="0.5"')
    far = f'<group parallaxx="0.5">{inner}</group>'
    body = far + dot(2, "") + dot(3, 'parallaxy="1.5"') + objects(thing('type="spawn" x="480" y="320"'))
    play = enter(mods, tmx(body, width=60, height=40, more='parallaxoriginx="400" parallaxoriginy="200"'))
    assert play.game.draw().camera == (160, 140)
    found = seen(play, (540, 320), (539, 320), (480, 320), (480, 260), (480, 259))
    assert found == [(RED, False), None, (GREEN, False), (BLUE, True), None]


def test_a_tile_that_keeps_its_aspect_lies_in_the_middle_of_its_room(mods):
    part = '<tile id="0" x="19" y="1" width="8" height="4"><image source="../art/t.png"/></tile>'
    files = {"maps/t.tsx": f'<tileset tilerendersize="grid" fillmode="preserve-aspect-fit">{part}</tileset>'}
    body = layer([1, 1 | FLIP_DIAGONAL, 0, 0, 0, 0]) + objects(tile_object(1, 0, 32, 48, 8))
    play = enter(mods, tmx(body), files)
    inside = seen(play, (0, 4), (15, 11), (20, 0), (27, 15), (16, 24), (31, 31))
    outside = seen(play, (0, 3), (15, 12), (19, 0), (28, 15), (15, 24), (32, 31))
    assert ([colour for colour, _ in inside], outside) == ([GREEN] * 6, [None] * 6)


def test_fractional_offsets_round_and_a_negative_size_mirrors(mods):
    cases = {
        "fraction": (layer([1, 0, 0, 0, 0, 0], 'offsetx="2.7" offsety="3.2"'), (4, 3)),
        "backwards": (objects(tile_object(1, 32, 16, -16, 16)), (30, 0)),
        "downwards": (objects(tile_object(1, 16, 8, 16, -16)), (17, 23)),
    }
    for name, play in visit(mods, {name: tmx(body) for name, (body, _) in cases.items()}):
        assert (name, seen(play, cases[name][1])) == (name, [(WHITE, name != "fraction")])


def test_a_capsule_has_straight_sides_and_round_ends(mods):
    play = enter(mods, tmx(objects(thing('type="wall" x="0" y="0" width="96" height="20"', "<capsule/>")), width=6))
    walls = [current_grid(play.game).is_wall(*at) for at in ((11, 1), (85, 19), (1, 10), (2, 2), (94, 18))]
    assert walls == [True, True, True, False, False]


HALF = '<tile id="0"><objectgroup><object x="0" y="0" width="8" height="16"/></objectgroup></tile>'
FOURTH = [0, 0, 0, 1, 0, 0] * 3
WALLS = {
    "tile property": (layer(FOURTH), f'<tile id="0">{properties(collides="true")}</tile>', 48),
    "tile class": (layer(FOURTH), '<tile id="0" class="Water"/>', 48),
    "flipped tile shape": (layer([gid and gid | FLIP_X for gid in FOURTH]), HALF, 56),
    "hidden layer": (layer(FOURTH, 'visible="0" offsetx="3"', properties(solid="true")), "", 51),
    "layer that lets through": (layer(FOURTH, "", properties(solid="false")), HALF, 96),
    "rectangle": (objects(thing('type="wall" x="41" y="0" width="2" height="48"')), "", 41),
    "line": (objects(thing('x="64" y="0"', '<polyline points="0,0 0,48"/>', solid="true")), "", 64),
    "ellipse": (objects(thing('type="pit" x="50" y="-176" width="30" height="400"', "<ellipse/>")), "", 50),
}


@pytest.mark.parametrize("name", WALLS)
def test_what_stops_a_walk(mods, name):
    body, tiles, edge = WALLS[name]
    body += objects(thing('type="spawn" x="10" y="24"'))
    play = enter(mods, tmx(body, width=6, height=3), {"maps/t.tsx": tsx(tiles)})
    assert play.step(50, x=1).game.player.x == pytest.approx(edge - 5, abs=0.7)


@pytest.mark.parametrize(("side", "shown"), [(8, 16), (24, 24), (33, 33), (256, 64)])
def test_walls_lie_where_they_are_drawn_at_any_tile_size(mods, side, shown):
    body = layer([0, 0, 2, 0], "", properties(solid="1")) + objects(
        thing(f'type="spawn" x="{side / 2}" y="{side / 2}"')
    )
    play = enter(mods, tmx(body, side, 4, 1), side=side)
    assert play.step(60, x=1).game.player.x == pytest.approx(2 * shown - 5, abs=0.7)
    assert [pixel(play, x, 4) for x in (2 * shown - 1, 2 * shown, 3 * shown - 1)] == [CLEAR, GREEN, GREEN]


def test_doors_people_and_the_way_home(mods):
    cave = objects(
        thing('type="spawn" x="10" y="16"'),
        thing('type="door" x="90" y="0" width="6" height="32"', to="deep", spawn="stairs", auto="true"),
    )
    deep = objects(thing('type="spawn" x="10" y="16"'), thing('type="spawn" name="stairs" x="120" y="16"'))
    deep += objects(thing('type="npc" x="140" y="16"', dialogue="hello"), thing('name="owl" x="70" y="16"'))
    data = {
        "maps": [{"id": "deep", "tiled": "maps/deep.tmx"}],
        "doors": [{"id": "hole", "name": "Hole", "scene": "cave", "position": [19.5, 18]}],
        "dialogues": [{"id": id, "lines": [{"text": id}]} for id in ("hello", "hoot")],
        "residents": [{"id": "owl", "map": "deep", "topics": [{"dialogue": "hoot"}]}],
    }
    write(mods, tmx(cave, width=6), {"maps/deep.tmx": tmx(deep, width=10)}, **data)
    play = Play(None, mods, without=REALMS)
    assert "Hole" in play.texts()
    assert play.tap().game.scene == "m:cave"
    assert play.until(lambda: play.game.scene == "m:deep", 60, x=1).game.player.position == (120, 16)
    assert "hello" in play.tap().texts()
    assert "hoot" in play.step(30).tap().step(25, x=-1).tap().texts()
    assert (play.step(30).tap().step(40, x=-1).tap().game.scene, play.faults) == ("hub:room", {})


def test_an_edit_to_any_of_its_files_reloads_and_a_broken_one_does_not(mods):
    def template(x):
        return f'<template><object type="wall" width="{x}" height="32"/></template>'

    play = enter(mods, tmx(layer() + objects(thing('template="o.tx"'))), {"maps/o.tx": template(2)})

    def save(name, content):
        (mods / "m" / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return play.reload(edited=True)

    assert (save("art/t.png", png(colours=(BLUE, RED, GREEN))), pixel(play, 8, 8)) == (True, BLUE)
    assert (save("maps/t.tsx", tsx(image='source="../art/t.png" trans="0000ff"')), pixel(play, 8, 8)) == (True, CLEAR)
    assert (save("maps/o.tx", template(30)), play.game.player.x >= 35) == (True, True)
    assert (save("maps/cave.tmx", "<map"), play.shell.load.errors[0].startswith("m/maps/cave.tmx:1")) == (False, True)
    assert (save("maps/cave.tmx", tmx(layer([2] * 6))), pixel(play, 8, 8), play.shell.load.errors) == (True, RED, [])


FAR_APART = "".join(f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in (0, 9_000_000))
BAD = {
    "hexagonal": (tmx("", more='orientation="hexagonal"'), 2, "hexagonal"),
    "isometric": (tmx("", more='orientation="isometric"'), 2, "isometric"),
    "unclosed": (tmx("<layer>"), 5, "not valid XML"),
    "entity": ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', 1, "entity"),
    "tileset": (tsx(), 1, "not a Tiled map"),
    "word": (tmx(objects(thing('x="left"'))), 4, '"x" must be a number'),
    "short": (tmx(layer([1, 2])), 4, "only 2 for 3 by 2"),
    "bomb": (tmx(packed([0] * 100_000, "zlib", zlib.compress)), 4, "too many"),
    "damaged": (tmx(packed(GIDS, "zstd")), 4, "zstd data is damaged"),
    "gid": (tmx(layer([1, 1, 1, 1, 4, 1])), 4, "tile 4 at 1, 1"),
    "wide": (tmx("", width=1025), 2, "1,024 each way is the limit"),
    "far": (tmx(f"<layer><data>{FAR_APART}</data></layer>", more='infinite="1"'), 4, "the limit"),
    "deep": (tmx("<group>" * 70 + "</group>" * 70), 4, "64 levels"),
    "parallax": (tmx("".join(layer(more=f'parallaxx="{n}"') for n in range(17))), 4, "changes over 15 times"),
    "huge": (tmx(objects(tile_object(1, 0, 0, 3000) * 257)), 4, "over 256 tile objects"),
    "scale": (tmx(properties(scale=20)), 2, '"scale" to 1.'),
    "outside": (tmx("").replace("t.tsx", "../../t.tsx"), 3, 'leads outside the mod. Write "t.tsx".'),
    "windows": (tmx("").replace("t.tsx", "C:\\maps\\t.tsx"), 3, "leads outside the mod"),
    "missing": (tmx("").replace("t.tsx", "tt.tsx"), 3, 'Did you mean "maps/t.tsx"?'),
    "door": (tmx(objects(thing('type="door"', to="caev"))), 4, 'Did you mean "m:cave"?'),
    "spawn": (tmx(objects(thing('type="door"', to="cave", spawn="top"))), 4, 'no spawn named "top"'),
    "json": (json.dumps(OLD_JSON | {"layers": [{"type": "tilelayer", "data": "x"}]}, indent=1), 12, '"x", is not a'),
}


def test_a_bad_map_gets_its_file_line_and_cause(mods):
    maps = [{"id": name, "tiled": f"maps/{name}"} for name in BAD]
    found = problems(mods, tmx(""), {f"maps/{name}": text for name, (text, _, _) in BAD.items()}, maps=maps)
    by_name = {problem.file.removeprefix("maps/"): problem for problem in found if problem.severity == "error"}
    for name, (_, line, words) in BAD.items():
        assert (name, by_name[name].line, words in by_name[name].message) == (name, line, True), by_name[name]


def test_strange_classes_and_stale_paths_are_warnings_that_outlast_a_reload(mods):
    text = tmx(properties(ambient="0.5") + objects(thing('type="Dor"'), thing('type="Dor"')))
    write(mods, text, {"maps/t.tsx": tsx(image='source="old\\T.png"')})
    for _ in range(2):
        mod = status(build(mods, without=REALMS), "m")
        assert mod.loaded
        assert [(problem.file, problem.line, problem.message.split(". ")[-1]) for problem in mod.problems] == [
            ("maps/cave.tmx", 2, 'Write one like "#ffd700".'),
            ("maps/t.tsx", 2, "Write that."),
            ("maps/cave.tmx", 4, 'Did you mean "door"?'),
        ]


def test_mod_check_warns_of_doors_to_no_scene_unless_their_plugin_is_absent(cli, mods):
    leads = ("m:caev", "hub:rom", "unused", "m:cave", "m:coded", "arcana:chapter_1")
    text = tmx(objects("\n".join(thing('type="door"', to=to) for to in leads), thing('type="spawn"')))
    code = "from threehearts import Scene, hookimpl\n@hookimpl\ndef add_scenes():\n"
    code += "    return [Scene('coded', id, id, print)]"
    hole = {"id": "hole", "name": "Hole", "scene": "codde", "position": [19, 18]}
    unused = {"id": "unused", "tiled": "maps/bare.tmx", "scene": False}
    folder = write(mods, text, {"plugin.py": code, "maps/bare.tmx": tmx("")}, maps=[unused], doors=[hole])
    result = cli("mod", "check", folder, "--json", *(word for id in REALMS for word in ("--without", id)))
    assert [(found["file"], found["line"], found["message"].split('"')[1]) for found in result.json] == [
        ("data/main.json", 6, "m:codde"),
        ("maps/cave.tmx", 4, "m:caev"),
        ("maps/cave.tmx", 5, "hub:rom"),
        ("maps/cave.tmx", 6, "m:unused"),
    ]
    assert (result.status, result.json[1]["message"].endswith('Did you mean "m:cave"?')) == (0, True)


def test_a_misspelt_property_is_a_warning_and_a_foreign_one_is_not(mods):
    (problem,) = problems(mods, tmx(objects(thing('type="npc"', dialog="hello", mood="calm"))))
    assert (problem.severity, problem.file, problem.line) == ("warning", "maps/cave.tmx", 4)
    assert problem.message == 'a person has no property "dialog". Did you mean "dialogue"?'


@pytest.mark.long
def test_a_game_without_such_files_imports_no_reader():
    code = (
        "import sys; from threehearts.cli import main; main(['sim', '--bot', 'idle', '--ticks', '1']);"
        "print([n for n in sys.modules if n in ('pyexpat', 'numpy') or '.tiled.' in n or 'aseprite' in n])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1] == "[]"
