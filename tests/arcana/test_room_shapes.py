"""Rooms of their own size and shape, the dark round them, and runs that began before there were any."""

import json

import pytest

from road import Road, road
from support import CHAPTER, ROOT, write_mod
from threehearts import Frame, Layer
from threehearts.sim.snapshot import Snapshot
from threehearts_arcana.rules.floors import bounds_of, heart_of, plot_of
from threehearts_arcana.rules.way_spots import open_arches
from threehearts_art import INK
from threehearts_ui import Rect
from threehearts_world import TILE, WorldState, current_grid, tile_middle

CHAPTERS = [f"arcana:chapter_{number}" for number in range(1, 7)]


@pytest.mark.parametrize("scene", CHAPTERS)
def test_a_chapters_rooms_differ_in_size_and_outline_and_each_has_two_arches_in_its_wall(scene):
    game = road().afresh(scene).game
    chapter, sizes, outlines = game.content["chapters"][scene], set(), set()
    for room in chapter.rooms[:4]:
        own = set()
        for interior in room.interiors:
            game.state(WorldState).stamps = [room.stamp(game.content, interior)]
            bounds, laid = bounds_of(game, room), game.content["maps"][interior]
            assert plot_of(game, room).overlap(bounds) == bounds.width * bounds.height
            own.add((bounds.width // TILE, bounds.height // TILE))
            assert interior.endswith(f"_{bounds.width // TILE}x{bounds.height // TILE}")
            outlines.add(tuple(len(row.strip("#")) for row in laid.layout))
            marks = [(x, y) for y, row in enumerate(laid.layout) for x, letter in enumerate(row) if letter == "<"]
            assert [laid.layout[y - 1][x - 1 : x + 2] for x, y in marks] == ["###", "###"]
        assert len(own) == len(room.interiors) >= 2
        sizes |= own
    assert len(outlines) == len({id for room in chapter.rooms for id in room.interiors})
    (widths, heights) = zip(*sizes, strict=True)
    assert (max(widths) - min(widths) >= 10, max(heights) - min(heights) >= 4) == (True, True)


def darkness_at(frame, x, y):
    clear, ink = 1.0, tuple(level / 255 for level in bytes.fromhex(INK[1:]))
    for quad in frame.layers[Layer.EFFECTS]:
        if (
            type(quad) is Frame.Quad
            and quad.color[:3] == ink
            and quad.corners[0] <= x < quad.corners[4]
            and quad.corners[1] <= y < quad.corners[5]
        ):
            clear *= 1 - quad.color[3]
    return 1 - clear


@pytest.mark.parametrize("scene", CHAPTERS)
def test_in_a_fight_no_floor_but_its_own_shows_and_none_of_its_own_is_dimmed(scene):
    play = road().afresh(scene)
    game, world = play.game, play.game.state(WorldState)
    world.doors_shut, world.clock = True, 1000
    for room in game.content["chapters"][scene].rooms:
        grid, plot = current_grid(game), plot_of(game, room)
        game.player.position = world.camera_x, world.camera_y = heart_of(game, grid, room)
        frame = game.draw()
        rows = range(int(frame.camera[1]) // TILE, int(frame.camera[1] + frame.height) // TILE + 1)
        ground = [tile_middle(x, y) for y in rows for x in range(grid.width) if grid.tile(x, y).type != "wall"]
        view = Rect(*frame.camera, frame.width, frame.height)
        for at in filter(lambda at: view.contains(*at), ground):
            if plot.contains(*at):
                assert darkness_at(frame, *at) < 0.2, (room.id, at)
            elif abs(at.x - plot.middle.x) > 2 * TILE and at.y > 6 * TILE:  # The passage shows behind its gate.
                assert darkness_at(frame, *at) > 0.95, (room.id, at)


def test_between_fights_a_far_room_is_dark_until_it_is_neared():
    play = road().afresh("arcana:chapter_2")
    plot = plot_of(play.game, play.game.content["chapters"]["arcana:chapter_2"].rooms[0])
    x, y = plot.middle.x, plot.bottom
    assert darkness_at(play.stand((x, y + 130)).game.draw(), x + 60, y - 20) > 0.95
    assert darkness_at(play.stand((x, y + 30)).game.draw(), x + 60, y - 20) < 0.05


def test_the_arches_of_the_tallest_room_are_clear_of_the_hud_from_its_far_end():
    play = road().afresh()
    room = play.game.content["chapters"][CHAPTER].rooms[0]
    play.game.state(WorldState).stamps = [room.stamp(play.game.content, "arcana:colonnade_20x17")]
    frame = play.win_fight().stand((room.bounds.middle.x, room.bounds.bottom - 40)).step(60).game.draw()
    assert [at.y - 8 - 32 - frame.camera[1] >= 36 for at, _ in open_arches(play.game, play.grid, play.run)] == [
        True
    ] * 2


def test_a_first_release_save_in_mid_chapter_keeps_its_rooms_and_its_gains_and_finds_ways_ahead():
    saved = json.loads((ROOT / "tests/release/kept/0.1.0/saves/kingdom.json").read_text(encoding="utf-8"))["state"]
    play = road().reopened(Snapshot.model_validate(saved)).step(30)
    before, world = saved["plugins"]["arcana"]["fields"], play.game.state(WorldState)
    assert [getattr(play.state, name) for name in ("gold", "bag", "passives", "skills", "hearts", "cleared")] == [
        before[name] for name in ("gold", "bag", "passives", "skills", "hearts", "cleared")
    ]
    assert (play.run.room, play.run.gold, len(play.run.opened_chests)) == (3, 404, 1)
    assert play.grid.walk_between(play.game.player.position, play.grid.start("exit"))
    arches = open_arches(play.win_fight().game, play.grid, play.run)
    assert [play.grid.tile_at(at.x, at.y - TILE).type for at, _ in arches] == ["wall", "wall"]
    assert play.through().go_on().win_fight().run.stage == "done"
    assert [list(stamp) for stamp in world.stamps] == saved["plugins"]["world"]["fields"]["stamps"]


@pytest.mark.long
def test_chapters_of_the_first_form_and_from_tiled_play_with_ways_or_without(mods):
    hall = {"id": "hall", "area": [5, 98, 32, 15], "normals": [1, 1], "interiors": ["arcana:gate_yard"]}
    plain = {"id": "plain", "area": [5, 78, 32, 15], "normals": [1, 1]}
    boss = {"id": "boss", "type": "boss", "area": [2, 6, 38, 16]}
    old = {"id": "old", "number": 1.5, "name": "Old", "map": "arcana:ashen_gate", "boss": "arcana:gatekeeper"}
    tiled = {"rooms.0.ways": [["gold"], ["rest"]], "byways": ["arcana:gate_undercroft"]}
    data = {
        "chapters": [old | {"rooms": [hall, plain, boss]}],
        "patches": [
            {"kind": "chapters", "id": "tiled_chapter:observatory", "set": tiled},
            {"kind": "chapters", "id": CHAPTER, "set": {"rooms.0.interiors": ["arcana:flooded_hall"]}},
        ],
    }
    write_mod(mods, "m", data, manifest='[requires]\narcana = "*"\ntiled_chapter = "*"')
    play = Road(mods, ROOT / "mods/tiled_chapter").afresh("m:old")
    assert [play.win_fight().run.stage for _ in range(3)] == ["approach", "approach", "done"]
    assert ("arcana:flooded_hall", 5, 97) in play.afresh().game.state(WorldState).stamps
    for scene in (CHAPTER, "tiled_chapter:observatory"):
        play.afresh(scene).win_fight().texts()
        play.use_bot("arcana:story")
        play.until(lambda: play.run.stage == "fight", 3000).driver = None
        assert (play.run.room, len(play.run.route.taken)) == (1, 1)
