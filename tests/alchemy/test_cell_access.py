import pytest

from alchemy.lab import OTHER_REALMS
from support import Play
from threehearts_alchemy import CELL, METRE, SCENE, count_material, in_cave, material_at, set_material, throw_material

OIL = "alchemy:oil"


def test_a_cell_that_is_set_is_read_counted_and_then_falls(lab):
    game, (x, y) = lab.game, (lab.x + 4 * METRE, lab.floor - 3 * METRE)
    before = count_material(game, OIL)
    set_material(game, x, y, OIL)
    assert [material_at(game, x + step * CELL, y) for step in (-1, 0, 1)] == [None, OIL, None]
    assert count_material(game, OIL) == before + 1
    lab.step(30)
    assert (material_at(game, x, y), lab.count("oil")) == (None, 1)


def test_thrown_cells_are_counted_in_flight_and_land_where_they_were_aimed(lab):
    before = count_material(lab.game, OIL)
    throw_material(lab.game, lab.x, lab.floor - METRE, OIL, 40, (200, -200), spread=10)
    assert (count_material(lab.game, OIL) - before, len(lab.step(20).matter.aloft)) == (40, 40)
    lab.until(lambda: not len(lab.matter.aloft), most=120)
    found = [material_at(lab.game, lab.x + far, lab.floor - 1) == OIL for far in range(0, 23 * METRE, CELL)]
    assert (any(found[:16]), sum(found) > 25, lab.count("oil")) == (False, True, 40)


def test_setting_air_digs_one_cell(lab):
    set_material(lab.game, lab.x, lab.floor + METRE, None)
    column = [material_at(lab.game, lab.x, lab.floor + METRE + step * CELL) for step in (-1, 0, 1)]
    assert column == ["alchemy:rock", None, "alchemy:rock"]


def test_the_rim_and_what_is_beyond_it_cannot_be_set(lab):
    before = lab.matter.cells.copy()
    for x, y in ((0, 50), (-40, -40), (50, lab.matter.height * CELL - 1), (1e9, 50)):
        set_material(lab.game, x, y, OIL)
        assert material_at(lab.game, x, y) is None
    assert (lab.matter.cells == before).all()


def test_an_unknown_material_is_named_with_the_one_that_was_meant(lab):
    with pytest.raises(KeyError, match=r'no material "alchemy:oyl".*alchemy:oil'):
        set_material(lab.game, lab.x, lab.floor, "alchemy:oyl")


@pytest.mark.parametrize(("scene", "why"), [(None, 'the scene is "hub:room"'), (SCENE, "first tick")])
def test_each_call_says_why_there_is_no_cave(scene, why):
    game = Play(scene, without=OTHER_REALMS).game
    assert not in_cave(game)
    for call, *arguments in ((count_material, OIL), (material_at, 9, 9), (set_material, 9, 9, OIL)):
        with pytest.raises(ValueError, match=why):
            call(game, *arguments)
