"""A Tiled map as a chapter, and rooms that hold the player in."""

import math
import shutil
import subprocess

import pytest

from honesty import by_input_alone
from support import CHAPTER, NOT_THE_KINGDOM, ROOT, Play, build, status, write_mod
from threehearts import Button
from threehearts_arcana import ArcanaState
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.puddles import puddles
from threehearts_world import WorldState, current_grid

EXAMPLE = ROOT / "mods/tiled_chapter"
WITHOUT = (*NOT_THE_KINGDOM, "endings", "display")


def box(type, x, y, width=0, height=0, name="", inner=""):
    """In tiles."""
    place = f'x="{x * 16}" y="{y * 16}" width="{width * 16}" height="{height * 16}"'
    return f'<object type="{type}" name="{name}" {place}>{inner}</object>'


# A yard, and east of its wall a hall. The edge of the map is their other walls.
PARTS = {
    "room": box("room", 11, 0, 13, 12, "hall"),
    "north": box("wall", 10, 0, 1, 5),
    "door": box("door", 10, 5, 1, 2),
    "south": box("wall", 10, 7, 1, 5),
    "spawn": box("spawn", 3, 6),
    "boss": box("boss_spawn", 20, 6),
    "exit": box("exit", 17, 1),
}
HALL = {"id": "hall", "type": "boss"}
TO_THE_HUB = '<properties><property name="to" value="hub:room"/></properties>'
STATUE = {"id": "statue", "name": "Statue", "type": "boss", "base_stats": {"hp": 9999}, "decision_tree": []}


def tmx(side=16, **changed):
    size = f'width="{24 * 16 // side}" height="{12 * 16 // side}" tilewidth="{side}" tileheight="{side}"'
    return f"<map {size}><objectgroup>\n" + "\n".join((PARTS | changed).values()) + "\n</objectgroup></map>"


def write(mods, **chapters):
    """Each is the text of its map, and its fields."""
    usual = {"number": 0.5, "name": "Hall", "boss": "statue", "rooms": [HALL]}
    data = {
        "monsters": [STATUE],
        "maps": [{"id": id, "tiled": f"{id}.tmx"} for id in chapters],
        "chapters": [{"id": id, "map": id, **usual, **fields} for id, (_, fields) in chapters.items()],
    }
    return write_mod(mods, "m", data, files={f"{id}.tmx": text for id, (text, _) in chapters.items()})


def start(mods, text, **fields):
    write(mods, hall=(text, fields))
    return Play("m:hall", mods, without=WITHOUT)


def into_the_fight(play):
    return play.until(lambda: play.game.state(ArcanaState).run.stage == "fight", 300, x=1)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (tmx(), {}),
        (tmx(room=box("room", 7, 0, 17, 12, "hall")), {}),  # It is drawn over the door and some of the yard.
        (tmx(room=box("room", 11, 0, 13, 12, "hall", "<ellipse/>"), door=box("door", 10.4, 5, 0.1, 2)), {}),
        (tmx(32, room=""), {"rooms": [HALL | {"area": [5, 0, 7, 6]}]}),
    ],
)
def test_no_walk_or_dash_leaves_a_fight_and_the_doors_open_after_it(mods, text, fields):
    play = start(mods, text, **fields)
    game, run = play.game, play.game.state(ArcanaState).run
    assert not status(play.shell.load, "m").problems
    into_the_fight(play)
    for y in (0, 0, -0.2, 0.2):
        play.step(30, x=-1, y=y).step(1, x=-1, buttons=Button.DASH)
        assert 164 < game.player.x < 200
    assert [(foe.entity.position, run.stage) for foe in foes_of(game)] == [((320, 96), "fight")]
    foes_of(game)[0].entity.hp = 0
    play.until(lambda: run.stage == "done", 300)
    game.player.position = (190, 96)
    assert play.step(40, x=-1).game.player.x < 150


def test_one_who_is_knocked_into_water_cannot_wade_through_a_thin_wall(mods):
    fence = box("wall", 11, 0, inner='<polyline points="0,0 0,80"/>')
    play = into_the_fight(start(mods, tmx(north=fence, door=box("door", 10, 5, 2, 2), pond=box("water", 9, 0, 4, 4))))
    play.game.player.position = (190, 30)
    assert play.step(60, x=-1).game.player.x == pytest.approx(181, abs=1)


FAULTS = {
    "no_door": (tmx(door=""), {}, "no_door.tmx:2", "leave its fight at tile 10, 5"),
    "short_door": (tmx(door=box("door", 10, 5, 1, 1.3)), {}, "short_door.tmx:2", "at tile 10, 6"),
    "moat": (tmx(south=box("water", 10, 7, 1, 5)), {}, "moat.tmx:2", "at tile 10, 7"),
    "big_tiles": (tmx(32, door=""), {}, "big_tiles.tmx:2", "at tile 5, 2"),
    "filled": (tmx(door=box("wall", 10, 0, 14, 12)), {}, "filled.tmx:2", "has no floor"),
    "boss_outside": (tmx(boss=box("boss_spawn", 5, 6)), {}, "boss_outside.tmx:2", "boss_spawn is not on its floor"),
    "walled_off": (tmx(door=box("wall", 10, 5, 1, 2)), {}, "walled_off.tmx:2", 'room "hall" cannot be reached'),
    "thin_wall": (tmx(bar=box("wall", 6, 0, 0.1, 12)), {}, "thin_wall.tmx:2", 'room "hall" cannot be reached'),
    "far_exit": (
        tmx(exit=box("exit", 1, 11), bar=box("wall", 0, 8, 10, 1)),
        {},
        "far_exit.tmx:8",
        "exit cannot be reached",
    ),
    "point": (tmx(room=box("room", 15, 5, name="hall")), {}, "point.tmx:2", "80 pixels each way"),
    "twice": (tmx(again=PARTS["room"]), {}, "twice.tmx:9", "has two objects"),
    "way_out": (tmx(door=box("door", 10, 5, 1, 2, "", TO_THE_HUB)), {}, "way_out.tmx:4", 'Remove its "to"'),
    "misnamed": (tmx(), {"rooms": [{"id": "hal"}]}, "data/main.json", 'Did you mean "hall"?'),
    "no_start": (tmx(spawn=""), {}, "data/main.json", 'no object of the class "spawn"'),
    "both": (tmx(), {"rooms": [HALL | {"area": [11, 0, 13, 12]}]}, "data/main.json", "Remove one of the two"),
    "laid": (tmx(), {"rooms": [HALL | {"interiors": ["arcana:belfry"]}]}, "data/main.json", "cannot be laid"),
}


def test_each_fault_is_one_error_that_names_its_place(mods):
    write(mods, **{id: fault[:2] for id, fault in FAULTS.items()})
    problems = status(build(mods, without=WITHOUT), "m").problems
    for (_, _, place, words), problem in zip(FAULTS.values(), problems, strict=True):
        assert (problem.severity, place in str(problem), words in problem.message) == ("error", True, True), problem


def test_a_room_of_letters_must_be_sealed_with_each_of_its_interiors(mods):
    rows = ["#" * 16, "#.....##.......#", "#.....##...BE..#", "#..S..DD.......#", *["#.....##.......#"] * 2, "#" * 16]
    maps = {
        "shut": rows,
        "open": [row.replace("DD", "..") for row in rows],
        "pit": [row.replace("DD", "O?") for row in rows],
        "walled": [row.replace("DD", "D#") for row in rows],
    }
    maps["breach"] = ["", "", "", "", "", "." * 7]
    rooms = {id: {"area": [8, 1, 7, 5]} for id in ("shut", "open", "pit", "walled")}
    rooms["laid"] = {"area": [1, 1, 5, 5], "interiors": ["breach"]}
    usual = {"extends": CHAPTER, "number": 1.5}
    data = {
        "maps": [{"id": id, "tileset": "arcana:ashen_gate", "layout": layout} for id, layout in maps.items()],
        "chapters": [
            {"id": id, **usual, "map": id if id in maps else "shut", "rooms": [HALL | room]}
            for id, room in rooms.items()
        ],
    }
    write_mod(mods, "m", data)
    found = [problem.message for problem in status(build(mods, without=WITHOUT), "m").problems]
    wanted = [
        "at tile 7, 3",
        "at tile 7, 3",
        "cannot be reached",
        'interior "m:breach": the player can leave its fight at tile 6, 5',
    ]
    assert [words in message for words, message in zip(wanted, found, strict=True)] == [True] * 4, found


def test_objects_that_nothing_uses_are_warnings(mods):
    write(mods, hall=(tmx(more=box("room", 0, 0, 10, 12, "yard")), {}))
    (mods / "m/walk.tmx").write_text(tmx(boss="", exit=""))
    (mods / "m/data/walk.json").write_text('{"maps": [{"id": "walk", "tiled": "walk.tmx"}]}')
    problems = status(build(mods, without=WITHOUT), "m").problems
    assert [(one.file, one.line, one.severity) for one in problems] == [
        ("walk.tmx", 2, "warning"),
        ("hall.tmx", 9, "warning"),
    ]


def test_a_marker_is_a_pool_and_a_moved_wall_leaves_nobody_outside_the_fight(mods):
    play = into_the_fight(start(mods, tmx(oil=box("marker", 14, 2, 3, 2, "arcana:oil"))))
    (puddle,) = puddles(play.game, current_grid(play.game))
    assert puddle.cells == tuple((x, y) for x in (14, 15, 16) for y in (2, 3))
    narrower = {"door": box("door", 15, 0, 1, 12), "room": box("room", 16, 0, 8, 12, "hall"), "north": "", "south": ""}
    write(mods, hall=(tmx(**narrower), {}))
    assert play.reload(edited=True)
    assert (play.game.player.x > 16 * 16, play.game.state(WorldState).doors_shut) == (True, True)


@pytest.mark.long
def test_the_examples_rooms_hold_their_monsters_and_a_bots_input_alone_plays_it():
    play = Play("tiled_chapter:observatory", EXAMPLE, without=WITHOUT)
    run = play.game.state(ArcanaState).run
    play.use_bot("arcana:story")
    with by_input_alone(play):
        play.until(lambda: run.room == 1)
    places = [event.entity.position for event in play.heard("on_death")]
    assert len(places) >= 4
    assert all(y > 72 * 16 and (x < 17 * 16 or y > 80 * 16) for x, y in places)  # The corridor is in the L's corner.
    assert math.dist(run.reward_at, (17 * 16, 80.5 * 16)) < 48


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
def test_tiled_opens_the_example(tmp_path, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    subprocess.run(["tmxrasterizer", EXAMPLE / "maps/observatory.tmx", tmp_path / "map.png"], check=True, timeout=60)
