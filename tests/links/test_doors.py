"""Walking into a scene grants nothing. Only a jump does."""

import pytest

from support import Play, write_mod
from threehearts_arcana import ArcanaState
from threehearts_arcana.rules.rooms import _room_won
from threehearts_arcana.rules.run_outcomes import end_run
from threehearts_edengo.rules import task_flow, unlocking
from threehearts_edengo.rules.travel import travel
from threehearts_edengo.state import garden
from threehearts_hub import door_position
from threehearts_story import StoryState
from threehearts_world import current_grid

HOME = "hub:room"
GLADE = {"id": "glade", "extends": "edengo:act_1", "soil_needed": 900, "bond_by_then": 50}
BELL = {"type": "set_flag", "name": "rung"}


def through_a_door(mods, scene, realm, **data):
    door = {"id": "door", "name": "Door", "scene": scene, "position": [12, 12]}
    write_mod(mods, "side", {"doors": [door], **data}, manifest=f'[requires]\n{realm} = "*"\nhub = "*"')
    play = Play(None, mods, without={"arcana", "edengo", "alchemy"} - {realm}, strict=True).read_on()
    play.game.player.position = door_position(play.game, "side:door")
    return play.step().tap()


def win(play):
    game, run = play.game, play.game.state(ArcanaState).run
    _room_won(game, current_grid(game), run, game.content["chapters"][run.chapter].rooms[-1])
    end_run(game, "cleared")
    game.go()
    return play.step(3)


def notices(play):
    return " ".join(notice.text for notice in play.shell.notices)


def test_a_mods_chapter_is_played_through_its_door_and_counts_for_itself_alone(mods):
    chapter = {"id": "annex", "extends": "arcana:chapter_1", "number": 7, "on_clear": [BELL]}
    play = through_a_door(mods, "side:annex", "arcana", chapters=[chapter])
    state = play.game.state(ArcanaState)
    assert (play.game.scene, state.cleared, state.hearts, state.gold, state.bag) == ("side:annex", [], [], 0, {})
    assert (state.passives, state.skills, state.run.picks_owed) == ([], [], 0)
    assert (win(play).game.scene, state.cleared) == (HOME, ["side:annex"])
    assert play.game.state(StoryState).flags == ["side:rung"]


@pytest.mark.parametrize("scene", ["arcana:chapter_2", "arcana:chapter_6", "side:copy_2", "side:copy_6"])
def test_a_win_ahead_of_its_turn_gives_no_heart_and_no_ending(mods, scene):
    copies = [{"id": f"copy_{of}", "extends": f"arcana:chapter_{of}", "number": 7} for of in (2, 6)]
    play = through_a_door(mods, scene, "arcana", chapters=copies)
    own, state = scene.startswith("side:"), play.game.state(ArcanaState)
    assert (play.game.scene, "will not count" in notices(play)) == (scene, not own)
    assert (win(play).game.scene, state.cleared, state.hearts) == (HOME, [scene] * own, [])
    assert play.game.state(StoryState).flags == []


def test_a_jump_still_grants_and_its_win_counts():
    play = Play("arcana:chapter_6", without=("edengo", "alchemy"), strict=True)
    state = play.game.state(ArcanaState)
    assert (len(state.cleared), len(state.hearts) > 0, notices(play)) == (5, True, "")
    assert (win(play).game.scene, len(state.cleared)) == ("endings:ending", 6)


def test_a_door_to_a_later_act_is_not_passed_and_says_why(mods):
    play = through_a_door(mods, "edengo:act_5", "edengo")
    state = garden(play.game)
    assert (play.game.scene, "not open yet" in notices(play)) == (HOME, True)
    play.game.go("edengo:act_7")
    play.step().texts()
    assert play.reload(edited=False) and play.step().game.scene == HOME
    state = garden(play.game)
    assert (state.plots, state.tasks, state.lions, state.companions, state.soil) == ({}, {}, {}, {}, 0)


def test_travel_to_a_later_act_leaves_the_gardener_where_they_are():
    play = Play("edengo:act_1", without=("arcana", "alchemy"), strict=True)
    travel(play.game, "edengo:act_2")
    assert (play.step().game.scene, play.game.outcome, "not open yet" in notices(play)) == ("edengo:act_1", None, True)
    assert list(garden(play.game).plots) == ["edengo:act_0", "edengo:act_1"]


@pytest.mark.parametrize("act", [3, 8])
def test_a_mods_region_is_played_through_its_door_and_the_path_begins_as_ever(mods, act):
    play = through_a_door(mods, "side:glade", "edengo", regions=[GLADE | {"act": act}])
    game, state = play.game, garden(play.game)
    assert (game.scene, state.tasks, state.lions, state.companions, state.soil) == ("side:glade", {}, {}, {}, 0)
    state.soil = 10_000
    assert play.step(60, x=1).texts() and list(state.plots) == ["side:glade"]
    game.go()
    play.step().game.open("edengo:path")
    assert play.step().game.scene == "edengo:act_0"
    task_flow.skip(game, game.content["regions"]["edengo:act_0"])
    unlocking.lead_on(game)
    assert (list(state.plots), unlocking.frontier(game).act) == (["side:glade", "edengo:act_0", "edengo:act_1"], 1)
