"""The nine who forgot have their scenes, graduate, and welcome others. `test_bond_scenes` plays all 27 by the bot."""

import functools
import math
from itertools import pairwise

import pytest

from garden import Garden
from threehearts import Frame, Input, Layer, Snapshot, ticks
from threehearts_edengo.circle_state import Arrival
from threehearts_edengo.kinds.bond_scenes import region_of, scenes_of
from threehearts_edengo.rules import caring, welcomers
from threehearts_edengo.rules.acquaintance import bond_needed
from threehearts_edengo.rules.waking import position_of, walk_with
from threehearts_edengo.state import Guest, Progress
from threehearts_story import StoryState
from threehearts_world import current_grid, tap, tile_middle

SUHO, WAY_IN = "edengo:sin_suho", "edengo:sin_suho_way_in"


@functools.cache
def _at_the_ferry():
    return Garden("edengo:act_6").at_leisure().game.snapshot().model_dump_json()


@pytest.fixture
def play():
    return Garden(None, snapshot=Snapshot.model_validate_json(_at_the_ferry()))


def graduations(game):
    return [scene for scene in game.content["bond_scenes"].values() if scene.graduation]


def heard(play, name):
    return sum(times for id, times in play.game.state(StoryState).heard.items() if id.startswith(f"{SUHO}_{name}"))


def test_each_of_the_nine_has_three_scenes_that_end_in_a_graduation_and_no_two_are_played_alike(play):
    game = play.game
    own = [scenes_of(game, scene.person) for scene in graduations(game)]
    shapes = [[(bond_needed(scene), bool(scene.graduation)) for scene in scenes] for scenes in own]
    assert shapes == [[(2, False), (4, False), (6, True)]] * 9
    assert {game.content["people"][scenes[0].person].role for scenes in own} == {"forgotten"}
    assert len({game.content["tasks"][scene.steps[0]].activity.type for scenes in own for scene in scenes}) == 27
    assert len({scene.graduation.virtue for scene in graduations(game)}) == 9


def test_every_graduate_stands_at_their_post_and_its_wayfarers_walk_through_nothing(play):
    game, play.state.escort = play.game, []
    for scene in graduations(game):
        play.state.tasks[scene.steps[0]] = Progress("done")
        game.go(region_of(game, scene).id)
        play.step(2).at_leisure().game.panels.clear()
        grid, post = current_grid(game), scene.graduation
        assert welcomers.marks(game)[scene.person][:2] == tile_middle(*post.at)
        assert all(grid.walk_between(tile_middle(*a), tile_middle(*b)) for a, b in pairwise(post.way)), scene.id


@pytest.mark.long
def test_a_graduate_welcomes_a_wayfarer_a_guest_and_a_newcomer_and_still_comes_when_asked(play):
    game, state = play.game, play.state
    state.escort = [SUHO]
    play.at_scene(WAY_IN).play_scene()
    state.exploring.woke_at = 10**9

    def wayfarers():
        shapes = game.draw().layers[Layer.ACTORS]
        return [one for one in shapes if type(one) is Frame.Sprite and one.id.startswith("edengo:quiet_")]

    play.step(round(ticks(6)))
    (dim,) = wayfarers()
    assert (state.escort, heard(play, "welcomes"), dim.animation) == ([], 1, "bowed")
    play.step(round(ticks(11)))
    (clear,) = wayfarers()
    assert sum(clear.color) > sum(dim.color)
    assert any(topic.dialogue == f"{SUHO}_at_post" for topic in caring.topics_of(game, game.content["people"][SUHO]))

    state.companions.pop("edengo:saebom", None)
    state.guest = Guest("edengo:saebom", -(10**6))
    play.until(lambda: heard(play, "to_guest"), 600)
    assert math.dist(position_of(game, SUHO), position_of(game, "edengo:saebom")) < 24

    state.guest, state.friendship.greeted = None, {}
    state.circle.named["edengo:danbi"] = Arrival(leg="climbing")
    play.until(lambda: heard(play, "to_newcomer"), 600)

    walk_with(game, SUHO)
    assert (welcomers.marks(game), wayfarers(), play.faults) == ({}, [], {})


@pytest.mark.long
@pytest.mark.parametrize("name", ["choe_seongchal_mm", "han_gieop_counterweight", "o_pyohyeon_first_colour"])
def test_pressing_the_key_where_one_stands_wins_no_round(play, name):
    play.at_scene(f"edengo:{name}")
    for _ in range(720):
        play.advance(tap(play.game) or Input())
    progress = play.state.tasks[f"edengo:{name}"]
    assert (progress.stage, progress.amount) == ("doing", 0)
