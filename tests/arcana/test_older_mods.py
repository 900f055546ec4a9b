"""Mods that know nothing of groups, ways and shaped rooms, and the slips of those that do."""

import pytest

from road import Road
from support import CHAPTER, NOT_THE_KINGDOM, SPIRIT, build, patch, status, write_mod
from threehearts_arcana.rules.floors import bounds_of
from threehearts_arcana.rules.rooms import current_room

SHORTER = {
    "maps": [{"id": "rug", "tileset": "arcana:ashen_gate", "layout": ["      ", "......", "......", "......"]}],
    "patches": [
        {"kind": "monsters", "id": SPIRIT, "delete": True},
        {"kind": "monsters", "id": "arcana:hollow_sentry", "set": {"type": "elite"}},
        {"kind": "chapters", "id": CHAPTER, "set": {"rooms.outer_ward.interiors": ["rug"]}},
        {"kind": "chapters", "id": CHAPTER, "remove": {"rooms": {"id": {"not": "outer_ward"}}}},
    ],
    "vows": [{"id": "far", "rung": 11, "name": "Far", "chapter": 9}],
    "ways": [{"id": "dear", "extends": "arcana:gold", "options": [{"text": "Pay", "price": 50}]}],
}


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    return Road(write_mod(tmp_path_factory.mktemp("mods"), "old", SHORTER))


def test_a_group_goes_with_a_deleted_member(play):
    members = {one.monster for group in play.game.content["groups"].values() for one in group.members}
    assert (SPIRIT in members, "arcana:postern_warden" in members) == (False, True)


def test_a_small_interior_furnishes_a_room_without_shrinking_it(play):
    play.afresh()
    assert bounds_of(play.game, current_room(play.game, play.run)).width >= 32 * 16


def test_a_room_that_has_become_the_last_opens_the_way_out(play):
    assert play.afresh().win_fight().run.stage == "done"


@pytest.mark.parametrize("words", ["comes in no wave", "this is the last", "cannot be kept", "counted in purses"])
def test_what_can_never_work_is_a_warning_for_the_mod(play, words):
    found = [one for mod in play.shell.load.mods for one in mod.problems if words in one.message]
    assert {(one.mod, one.severity) for one in found} == {("old", "warning")}


def test_deleting_a_family_is_the_mods_error_and_not_the_kingdoms(tmp_path):
    built = build(write_mod(tmp_path, "m", patch("arcana:bells", "families", delete=True)), without=NOT_THE_KINGDOM)
    assert status(built, "arcana").loaded
    assert 'needs it in "family"' in status(built, "m").reason


def test_a_mistyped_family_is_one_plain_error(tmp_path):
    memory = {"id": "a", "name": "A", "type": "passive", "family": "hearth"}
    built = build(write_mod(tmp_path, "m", {"skills": [memory]}), without=NOT_THE_KINGDOM)
    assert status(built, "m").reason.endswith(
        '"family": there is no "m:hearth" in families. Did you mean "arcana:hearth"?'
    )
