"""Flight, pressure and falling rock, in the cells alone."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alchemy.tank import INERT, SIDE, census, laws, mask, run, scenes, settle, world
from threehearts_alchemy.rules import kernel
from threehearts_alchemy.rules.kernel_slabs import WIDEST
from threehearts_alchemy.rules.matter import Matter
from threehearts_ui import Rect

PLACES = st.integers(-8, 2 * SIDE + 8)
UPSETS = st.lists(
    st.tuples(st.sampled_from(("blast", "loosen", "splash")), PLACES, PLACES, st.integers(4, 60), st.integers(0, 12)),
    min_size=1,
    max_size=5,
)
WITHOUT_ORE = scenes("rock", "rock", "stone_dust", "water", "oil")  # Blasted ore throws sparks, which fade.
PILLAR = (("rock", 60, 60, 68, 127), ("rock", 30, 48, 98, 60))


def upset(matter, upsets):
    for what, x, y, size, ticks in upsets:
        if what == "blast":
            matter.blast(x, y, size, 330)
        elif what == "loosen":
            matter.loosen(x, y, size)
        else:
            matter.scatter(Rect(x, y, size, size), "liquid", size, -300, 200)
        run(matter, ticks)
    return matter


def amounts(matter):
    found = census(matter)
    return found["water"], found["oil"], found["rock"] + found["stone_dust"]


def surface(matter, column):
    return int(mask(matter, "water")[:, column].argmax())


@settings(max_examples=30)
@given(WITHOUT_ORE, UPSETS)
def test_no_cell_is_lost_in_flight_or_in_a_collapse_and_all_comes_to_rest(boxes, upsets):
    matter = world(*boxes)
    before, rock = amounts(matter), census(matter)["rock"]
    assert amounts(upset(matter, upsets)) == before
    assert (amounts(settle(matter)), census(matter)["rock"] <= rock) == (before, True)
    assert not (matter.cells & (kernel.LOOSE | kernel.MOVED | -1 << 31)).any()
    assert (matter.cells[[0, -1]] == kernel.EDGE).all() and (matter.cells[:, [0, -1]] == kernel.EDGE).all()


@settings(max_examples=20)
@given(INERT, UPSETS)
def test_a_grid_saved_in_mid_air_goes_on_exactly_as_the_running_one(boxes, upsets):
    matter = upset(world(*boxes), upsets)
    saved = matter.pack()
    restored = Matter.unpack(laws(), saved)
    assert run(restored, 60) == run(matter, 60)
    end = matter.pack()
    assert restored.pack() == end
    run(matter, 9)
    matter.go_back_to(saved)
    run(matter, 60)
    assert matter.pack() == end


def test_a_blast_throws_rock_as_dust_and_water_as_spray():
    matter = settle(world(("rock", 1, 100, 64, 127), ("water", 64, 104, 127, 127)))
    before = amounts(matter)
    for x in (60, 190):
        matter.blast(x, 208, 20, 330)
    run(matter, 20)
    high = matter.aloft[matter.aloft[:, kernel.Y] >> kernel.FINE < 90, kernel.LOAD]
    assert min((high == laws().index[f"alchemy:{name}"]).sum() for name in ("stone_dust", "water")) > 80
    assert (amounts(settle(matter)), matter.is_ground(60, 208)) == (before, False)


def test_more_than_can_fly_at_once_is_still_not_lost():
    matter = world(("rock", 1, 60, 255, 255), side=256)
    before = amounts(matter)
    matter.blast(256, 256, 140, 400)
    assert (len(matter.aloft), amounts(settle(matter))) == (kernel.MOST_FLYING, before)


def test_a_cell_whose_cavity_has_been_filled_behind_it_finds_room_elsewhere():
    matter = world(("rock", 1, 40, 127, 127), ("water", 50, 80, 60, 90))
    matter.throw(110, 170, "alchemy:oil", 5, 0, 0, 50)
    assert mask(settle(matter), "oil")[:40].sum() == 5


def test_liquid_levels_in_a_u():
    bend = (("rock", 1, 1, 127, 127), (None, 20, 10, 108, 120), ("rock", 32, 10, 96, 112))
    matter = settle(world(*bend, ("water", 20, 14, 32, 120), ("water", 32, 112, 108, 120)), most=400)
    assert (abs(surface(matter, 25) - surface(matter, 100)) <= 1, surface(matter, 100) < 70) == (True, True)


def test_a_breach_spouts_further_the_deeper_it_is():
    def reach(row):
        matter = world(
            ("rock", 190, 1, 196, 255), ("water", 196, 100, 255, 255), (None, 190, row, 196, row + 6), side=256
        )
        run(matter, 24)
        return 190 - (matter.aloft[:, kernel.X].min() >> kernel.FINE)

    assert 15 < reach(112) < reach(190) - 25


def test_a_burst_dam_is_no_wall_after_half_a_second():
    matter = world(("water", 80, 50, 127, 127))
    run(matter, 30)
    heights = mask(matter, "water").sum(axis=0)
    assert (len(matter.aloft) > 500, abs(np.diff(heights[2:-2])).max() < 25, heights[:50].any()) == (True, True, True)


def test_rock_that_is_cut_loose_trembles_falls_and_sheds_its_overhangs():
    matter = settle(world(*PILLAR))
    matter.fill(Rect.from_edges(100, 140, 160, 220), None)
    run(matter, 20)
    assert mask(matter, "rock")[48, 30:98].all()
    rock = mask(settle(matter), "rock")
    assert (rock[:85].any(), rock[122:127, 30:45].any(), rock[122:127, 83:98].any()) == (False, True, True)


@pytest.mark.parametrize("cut", [(124, 150, 6), (60, 96, 10)], ids=["nicked", "chipped"])
def test_rock_that_still_has_a_hold_stays(cut):
    matter = world(*PILLAR)
    assert matter.dig(*cut)["alchemy:rock"] > 10
    rock = mask(matter, "rock")
    assert np.array_equal(mask(settle(matter), "rock"), rock)


@pytest.mark.parametrize(("wide", "falls"), [(WIDEST, True), (WIDEST + 1, False)])
def test_hanging_rock_stays_until_it_is_chipped_and_then_falls_unless_it_is_vast(wide, falls):
    matter = settle(world(("rock", 10, 200, 10 + wide, 210), side=256))
    assert matter.is_ground(100, 404)
    matter.dig(200, 400, 6)
    assert settle(matter).is_ground(100, 404) != falls


def test_acid_that_eats_a_pin_of_ore_drops_what_hung_from_it():
    matter = world(("acid_gas", 1, 1, 127, 12), ("ore", 63, 1, 65, 8), ("rock", 50, 8, 78, 20))
    run(matter, 400)
    assert (mask(matter, "rock")[:90].any(), mask(matter, "rock").sum() > 100) == (False, True)


def test_a_boulder_on_dust_comes_down_when_the_dust_runs_out():
    matter = world(("rock", 1, 60, 127, 70), ("stone_dust", 1, 40, 127, 60), ("rock", 54, 30, 74, 40))
    matter.dig(108, 60, 3)
    assert mask(settle(matter), "rock")[32, 60]
    matter.fill(Rect.from_edges(100, 120, 156, 140), None)
    assert not mask(settle(matter), "rock")[:58].any()


def test_more_pieces_than_can_fall_at_once_all_come_down_or_rest():
    pebbles = [("rock", x, y, x + 1, y + 1) for x in range(2, 126, 3) for y in (20, 30, 99)]
    matter = world(
        ("stone_dust", 1, 100, 127, 127), *pebbles, *[("rock", x, 110, x + 1, 111) for x in range(3, 126, 2)]
    )
    matter.rockfall.cut((1, 1, 127, 127))
    assert not mask(settle(matter), "rock")[:90].any()
