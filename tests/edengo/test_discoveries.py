"""What is hidden along the path can all be found by input, and only in the way that it asks for."""

import math
from itertools import pairwise

import pytest

from garden import Garden
from threehearts import Button, Input, Snapshot
from threehearts.sim.resuming import resume
from threehearts_edengo.bots.exploring import seek, walk_out
from threehearts_edengo.kinds.discoveries import PHASE_FOR, discoveries_in, is_found, room_here
from threehearts_edengo.kinds.map_places import map_place_of
from threehearts_edengo.rules import discovering, doorways
from threehearts_edengo.rules.chores import sitting
from threehearts_edengo.rules.lion_knacks import ASK
from threehearts_edengo.rules.lion_riding import RIDE, is_afloat, mount
from threehearts_edengo.state import Plot, Progress
from threehearts_edengo.view import path_map
from threehearts_story import StoryState, is_staged
from threehearts_world import current_grid, tile_middle, walk_to

ACTS = range(8)


@pytest.fixture(scope="module")
def path():
    play = Garden("edengo:act_7").step().at_leisure()
    play.game.panels.clear()
    play.with_company()
    return play, play.game.snapshot().model_dump_json()


@pytest.fixture
def visit(path):
    """A region whose story is told, with every lion awake and none out."""
    play, stored = path

    def again(act):
        play.game = resume(play.build._rules, play.shell, Snapshot.model_validate_json(stored))
        play.game.go(f"edengo:act_{act}")
        play.step().at_leisure().game.panels.clear()
        play.state.lion, play.state.days = None, 0.3
        play.events.clear()
        return play

    return again


def thing(play, name):
    return play.game.content["discoveries"][f"edengo:{name}"]


def needs(one, condition):
    return any(type(part).__name__ == condition for part in one.when)


def play_out(play, one):
    game = play.game
    if needs(one, "Night"):
        play.state.days = 0.7
    if needs(one, "Riding"):
        play.drive(
            lambda: walk_out(game) or walk_to(game, tile_middle(*one.start)),
            lambda: not walk_to(game, tile_middle(*one.start)),
        )
        play.with_lion("galbi", 7).step().tap(RIDE)
    play.drive(lambda: seek(game, one), lambda: is_found(game, one), most=4000)
    return play.read_on()


@pytest.mark.long
@pytest.mark.parametrize("act", ACTS)
def test_every_discovery_is_reached_from_the_gate_by_input(visit, act):
    play = visit(act)
    things = discoveries_in(play.game, play.game.scene)
    for one in things:
        play_out(play, one)
    assert [event.discovery for event in play.heard("on_discovery")] == [one.id for one in things]


def test_each_region_hides_five_things_or_more_and_some_are_indoors(visit):
    game = visit(1).game
    for act in ACTS:
        things = discoveries_in(game, f"edengo:act_{act}")
        assert len(things) >= 5 and any(one.room for one in things) and len({one.by for one in things}) >= 4
    things = game.content["discoveries"].values()
    assert sorted(one.lion for one in things if one.lion) == sorted(game.content["lions"])
    assert len({one.icon for one in things}) == len({one.dialogue for one in things}) == len(things)


@pytest.mark.parametrize("name", ["school_kite", "village_cloud_book", "village_wish_star", "village_winter_jar"])
def test_only_a_lion_of_the_right_phase_can_help(visit, name):
    for phase, lion in {"옴": "galbi", "티": "rati", "타": "pani", "음": "dochi"}.items():
        play = visit(0 if name.startswith("school") else 1)
        one, exploring = thing(play, name), play.state.exploring
        play.stand_at(*(one.at if one.by == "dig" else one.start)).with_lion(lion).tap(ASK)
        play.until(lambda exploring=exploring: not exploring.effort)
        assert (one.id in exploring.found + exploring.opened) == (PHASE_FOR[one.by] == phase)


def test_a_bridge_bears_the_gardener_only_once_it_has_grown_and_stays_for_good(visit):
    play = visit(1).stand_at(37, 34)
    assert play.step(50, y=1).game.player.y < tile_middle(37, 35).y
    play.with_lion("rati").tap(ASK).step(120)
    play.state.lion = None
    play.game.go("edengo:act_1")
    assert play.step().stand_at(37, 34).step(50, y=1).game.player.y > tile_middle(37, 37).y


def test_the_end_of_a_trail_holds_nothing_for_one_who_has_not_followed_it(visit):
    play = visit(0)
    kite = thing(play, "school_kite")
    play.stand_at(*kite.start).with_lion("galbi").tap(ASK).step(60)
    assert play.state.exploring.opened == [kite.id]
    assert not is_found(play.stand_at(*kite.at).step(6).tap().game, kite)


def test_water_does_not_settle_beside_one_who_keeps_moving(visit):
    play = visit(1).stand_at(9, 33).with_lion("pani").tap(ASK)
    for turn in range(24):
        play.step(10, x=1 if turn % 2 else -1)
    assert play.state.exploring.found == []
    assert play.step(190).state.exploring.found == ["edengo:village_wish_star"]


def test_digging_in_the_wrong_place_points_the_way_and_pays_nothing(visit):
    play = visit(1).stand_at(42, 12).with_lion("dochi")
    mam = play.state.mam
    exploring = play.tap(ASK).step(60).state.exploring
    assert (exploring.found, exploring.scent.towards, play.state.mam) == ([], tile_middle(46, 13), mam)


def test_a_keepsake_deepens_its_lions_bond_once_even_if_the_lion_wakes_later(visit):
    play = visit(1)
    del play.state.lions["edengo:wangi"]
    for _ in range(2):
        discovering.find(play.game, thing(play, "village_last_spoon"))
    assert len(play.read_on().heard("on_discovery")) == 1
    assert play.step(16).state.lions["edengo:wangi"].points == 40


def test_a_room_is_walked_into_saved_in_and_left_where_it_was_entered(visit):
    play = visit(1).with_company("pum").stand_at(18, 10).step(30, y=-1)
    assert (room_here(play.game).id, list(play.game.entities.values())) == ("edengo:village_hall", [play.game.player])
    play.game = resume(
        play.build._rules, play.shell, Snapshot.model_validate_json(play.game.snapshot().model_dump_json())
    )
    assert not play.tap("edengo:arrange").game.paused
    play.until(lambda: not room_here(play.game), most=200, y=1)
    assert play.game.player.position == tile_middle(18, 9)
    assert "edengo:pum" in [entity.id for entity in play.game.entities.values()]


def test_the_book_gives_a_hint_and_then_keeps_the_story(visit):
    play = visit(0)
    first = thing(play, "school_dictionary")
    assert first.hint in (shown := play.tap("edengo:finds").texts()) and first.name not in shown
    play.state.exploring.found.append(first.id)
    assert first.name in play.texts() and any("stuffed with slips" in text for text in play.texts())


def test_only_a_great_lion_is_ridden_and_it_is_quicker(visit):
    def gone(level):
        play = visit(2).stand_at(14, 22).with_lion("galbi", level).tap(RIDE).step(30, x=1)
        return play.game.player.x - tile_middle(14, 22).x, mount(play.game) is not None

    (walked, early), (ridden, great) = gone(6), gone(7)
    assert (early, great, ridden / walked) == (False, True, pytest.approx(1.8))


def test_every_lion_and_all_that_the_gardener_wears_has_riding_frames(visit):
    content = visit(1).game.content
    for lion in content["lions"].values():
        tags = {f"{stage}_{gait}" for stage in ("guardian", "bloom") for gait in ("ride", "gallop")}
        assert tags <= set(content["sprites"][lion.sprite].animations)
    for id, sprite in content["sprites"].items():
        if (
            id.startswith(("edengo:wear_", "edengo:gardener_hair", "edengo:gardener_clothes"))
            or id == "edengo:gardener"
        ):
            assert {"ride_side", "gallop_side"} <= set(sprite.animations)


def test_a_ridden_lion_crosses_no_river_and_never_leaves_its_rider_in_one(visit):
    play = visit(6).stand_at(27, 22).with_lion("galbi", 7).tap(RIDE).step(120, y=-1)
    assert is_afloat(play.game) and play.game.player.y > tile_middle(0, 17).y
    assert mount(play.tap(RIDE).game)
    play.state.lion = None
    assert current_grid(play.step().game).fits(*play.game.player.position, 4)
    play = visit(6).stand_at(27, 22).with_lion("galbi", 7)
    play.state.plots["edengo:act_6"].phase = "옴"
    assert not is_afloat(play.tap(RIDE).step(60, y=-1).game)


def test_outside_the_garden_a_lion_is_only_company(visit):
    play = visit(1).with_lion("dochi", 10).tap(RIDE)
    play.game.go()
    exploring = play.step(2).tap(ASK).tap(RIDE).tap("edengo:finds").state.exploring
    assert (mount(play.game), exploring.effort, play.game.panels) == (None, None, [])
    assert any(getattr(item, "id", "") == "edengo:lion_dochi" for layer in play.game.draw().layers for item in layer)


def asleep_again(play, *names):
    """Their triggers still hold, so they all wake on the same tick."""
    for name in names:
        del play.state.lions[f"edengo:{name}"]
    play.state.exploring.woke_at = None
    return play


def scene_now(play):
    return play.game.state(StoryState).performance.staging if is_staged(play.game) else None


def test_lions_that_wake_together_have_their_scenes_one_by_one_and_a_minute_apart(visit):
    play = asleep_again(visit(1), "kareungi", "bosongi")
    assert play.step(16).woken("lion") == ["edengo:kareungi", "edengo:bosongi"] and not play.state.news
    assert scene_now(play.until(lambda: play.game.paused, most=240)) == "edengo:kareungi_wakes"
    play.drive(Input, lambda: not play.game.paused).state.clock += 3200
    assert not play.step(300).game.paused
    assert scene_now(play.step(130)) == "edengo:bosongi_wakes"


@pytest.mark.parametrize("busy", ["chore", "set piece", "indoors"])
def test_a_lions_scene_breaks_into_nothing(visit, busy):
    play = asleep_again(visit(1), "kareungi").step(16)
    if busy == "chore":
        sitting.begin_rest(play.game, "edengo:village_shelter", 0, 0)
    elif busy == "indoors":
        doorways.go_in(play.game, play.game.content["interiors"]["edengo:village_hall"])
    else:
        play.stand_at(18, 29).state.tasks["edengo:village_first_sit"] = Progress("doing")
    assert (scene_now(play.step(240)), play.state.exploring.to_wake) == (None, ["edengo:kareungi"])


@pytest.mark.long
def test_every_lion_has_a_scene_of_its_own_that_plays_to_its_end(visit):
    play = visit(1).stand_at(30, 21)
    for lion in play.game.content["lions"].values():
        play.state.exploring.to_wake, play.state.exploring.woke_at = [lion.id], None
        staging = play.game.content["stagings"][scene_now(play.until(lambda: play.game.paused, most=240))]
        play.drive(Input, lambda: not play.game.paused, most=1500)
        assert lion.id in {line.speaker for line in play.game.content["dialogues"][staging.dialogue].lines}
        assert staging.dialogue in play.game.state(StoryState).heard


def test_without_the_leaf_an_aim_says_where_to_go(visit):
    def leaves():
        return sum(getattr(item, "id", "") == "edengo:ui_arrow" for item in play.game.draw().layers[-1])

    play = visit(1)
    play.state.tasks["edengo:village_pond"] = Progress("doing")
    play.stand_at(55, 12).step(16)
    words = "In the south-west, by the lotus pond"
    assert (leaves(), words in play.texts()) == (1, False)
    play.game.open("edengo:path")
    play.choose("Put the guiding leaf away").tap(Button.PAUSE)
    shown = leaves(), words in play.texts()
    play.game.change_setting("edengo:leaf", True)
    assert shown == (0, True)


def test_every_place_that_an_aim_can_lead_to_has_a_landmark_near_it(visit):
    game = visit(1).game
    for task in game.content["tasks"].values():
        if task.aim and isinstance(at := getattr(task.activity, "at", None), tuple):
            marks = map_place_of(game, task.region).landmarks
            assert min(math.dist(mark.at, at) for mark in marks) <= 12, task.id


def test_the_road_on_the_map_lengthens_and_brightens(visit):
    play = visit(1)
    state, seen = play.state, []
    state.plots = {"edengo:act_0": state.plots["edengo:act_0"], "edengo:act_1": Plot("옴")}
    for soil, light, phase in ((0, 0, "옴"), (100, 150, "옴"), (240, 220, "티")):
        state.soil, state.plots["edengo:act_1"] = soil, Plot(phase, light)
        stones = path_map.road(play.game)
        seen.append((len(stones), stones[20].bright))
    assert all(after[0] > before[0] and after[1] > before[1] for before, after in pairwise(seen))
    play.game.open("edengo:path")
    assert play.step().step(1, x=-1).step().tap().game.scene == "edengo:act_0"
