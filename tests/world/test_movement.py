import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import Play, build, status, write_mod
from threehearts_world import current_grid, enter_map, move

LAYOUT = ["#########", "#.......#", "#..#..~.#", "#S....O.#", "#########"]


@pytest.fixture
def play(mods):
    write_mod(mods, "lab", {"maps": [{"id": "m", "tileset": "hub:room", "layout": LAYOUT}]})
    play = Play(None, mods)
    enter_map(play.game, "lab:m")
    return play


def test_diagonal_walking_is_no_faster():
    straight, diagonal = Play(), Play()
    start = straight.game.player.position
    distances = [
        math.dist(start, play.step(10, x=1, y=y).game.player.position) for play, y in ((straight, 0), (diagonal, 1))
    ]
    assert distances == pytest.approx([118 / 6] * 2)


@pytest.mark.parametrize(("overlap", "passes"), [(4, True), (6, False)])
def test_a_clipped_corner_is_slid_round(play, overlap, passes):
    play.game.player.position = (30, 32 - 5 + overlap)
    assert (play.step(30, x=1).game.player.x > 64) == passes


@given(st.lists(st.tuples(st.floats(-80, 80), st.floats(-80, 80)), max_size=12))
def test_no_move_ends_in_a_wall_water_or_a_pit(play, moves):
    grid, player = current_grid(play.game), play.game.player
    for dx, dy in moves:
        move(grid, player, dx, dy, 5)
        assert grid.fits(player.x, player.y, 5)


def test_an_unknown_letter_is_placed_in_the_maps_own_file(mods):
    write_mod(
        mods,
        "lab",
        {"maps": [{"id": "m", "tileset": "hub:room", "file": "maps/m.txt"}]},
        files={"maps/m.txt": "###\n#.%"},
    )
    assert status(build(mods), "lab").reason.startswith(
        'lab/maps/m.txt:2: maps "lab:m": "%" (column 3) is not in the legend'
    )
