"""Routes, and the moves that bots are made of."""

import math

import pytest

from support import ONLY_THE_HUB, Play, write_mod
from threehearts import FULL_TILT, Button, Input
from threehearts_world import (
    along_route,
    choose_row,
    current_grid,
    enter_map,
    read_on,
    route_between,
    tap,
    tile_middle,
    walk_to,
)

LAYOUT = ["##########", "#S..#..#.#", "#...#..###", "#......###", "##########"]
START, BEHIND_THE_WALL, SEALED = tile_middle(1, 1), tile_middle(6, 1), tile_middle(8, 1)


@pytest.fixture
def play(mods):
    write_mod(
        mods, "lab", {"maps": [{"id": "m", "tileset": "hub:room", "layout": LAYOUT}]}, manifest='[requires]\nhub = "*"'
    )
    play = Play(None, mods, without=ONLY_THE_HUB).read_on()
    enter_map(play.game, "lab:m")
    return play


def make(play, given):
    play.step(x=given.move_x / FULL_TILT, y=given.move_y / FULL_TILT, buttons=given.buttons)


def test_a_route_goes_round_a_wall_and_is_over_at_its_end(play):
    grid = current_grid(play.game)
    route = route_between(grid, START, BEHIND_THE_WALL)
    places = [way[0] for gone in range(400) if (way := along_route(route, gone))]
    assert (places[0], grid.bounds) == (START, (0, 0, 160, 80))
    assert math.dist(places[-1], BEHIND_THE_WALL) <= 1
    assert all(grid.fits(*place, 4) for place in places)


def test_where_there_is_no_way_a_route_is_straight(play):
    assert route_between(current_grid(play.game), START, SEALED) == [START, SEALED]


def test_a_bot_walks_round_a_wall_and_says_when_it_is_there(play):
    for _ in range(300):
        make(play, walk_to(play.game, BEHIND_THE_WALL) or Input())
    assert walk_to(play.game, BEHIND_THE_WALL) is None


def test_a_bot_taps_a_menu_open_and_chooses_a_row(play):
    for _ in range(40):
        if "ui:controls" not in play.game.panels:
            make(play, choose_row(play.game, 1, every=4) if play.game.paused else tap(play.game, Button.PAUSE, every=4))
    assert play.game.panels == ["ui:pause", "ui:controls"]


def test_a_bot_reads_on_only_once_the_line_is_shown(play):
    presses = [(read_on(play.step().game).buttons, read_on(play.game, shown=False).buttons) for _ in range(96)]
    assert [sum(map(bool, column)) for column in zip(*presses, strict=True)] == [2, 0]
