"""Bond scenes are offered, played and kept; pairs do their work; and only knowing people opens a gate."""

import functools
import re

import pytest

from garden import VILLAGE, Garden, totals
from honesty import by_input_alone
from support import ROOT, build, status, write_mod
from threehearts import Button, Input, Snapshot
from threehearts.content.document import read_document
from threehearts_edengo.bots.gardener import Gardener
from threehearts_edengo.kinds.bond_scenes import is_played, scenes_of
from threehearts_edengo.kinds.regions import key_of
from threehearts_edengo.kinds.tasks import is_done, tasks_of
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import caring, light, pairing, task_flow, visits
from threehearts_edengo.rules.acquaintance import bond_needed
from threehearts_edengo.rules.aims import aims
from threehearts_edengo.rules.bonds import deepen, gathered_light
from threehearts_edengo.rules.daylight import is_night, skip_to
from threehearts_edengo.rules.goals import GatheredLight
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.state import CARES, Bed, Bond, Progress
from threehearts_edengo.view import album
from threehearts_story import DIALOGUE_PANEL, StoryState, holds
from threehearts_ui import open_menu
from threehearts_world import tap

ON, STEPS = "edengo:on", "edengo:on_twelve_steps"
GATES = {"edengo:forest_first_bank": 4, "edengo:forest_second_bank": 4, "edengo:ferry_muster": 6}
NEEDS_THE_GARDEN = '[requires]\nedengo = "*"'


@functools.cache
def _start(act):
    return Garden(f"edengo:act_{act}").game.snapshot().model_dump_json()


def in_act(act):
    return Garden(None, snapshot=Snapshot.model_validate_json(_start(act)))


def at_gate(gate):
    play = in_act(GATES[gate])
    for task in tasks_of(play.game, play.game.scene):
        if task.id == gate:
            break
        if not task.optional:
            progress = play.state.tasks[task.id] = Progress("done")
            if task.activity:
                task.activity.begin(play.game, progress)
                task.activity.skip(play.game, progress)
            for action in task.then:
                action.run(play.game)
    play.state.lions |= {id: Bond() for id in play.game.content["lions"] if GATES[gate] == 6}
    task_flow.open_what_is_due(play.game)
    is_waiting = lambda: gate in play.state.active and play.state.tasks[gate].stage == "doing" and not play.game.paused  # noqa: E731
    return play.drive(lambda: None, is_waiting)


def light_for(play, gate):
    activity = play.game.content["tasks"][gate].activity
    return max(goal.at_least for goal in activity.goals if isinstance(goal, GatheredLight))


def know_fully(play, person):
    """As far as their scenes can be played by now."""
    deepen(play.game, person, 10_000)
    visits.take_stock(play.game)
    while scene := visits.offer_of(play.game, person):
        play.state.tasks |= {id: Progress("done") for id in scene.steps}
        deepen(play.game, person, 0)
        visits.take_stock(play.game)


def test_each_virtue_has_three_scenes_at_rising_bonds_and_no_two_are_played_alike():
    game = in_act(2).game
    virtues = [id for id, person in game.content["people"].items() if person.role == "virtue"]
    assert [[bond_needed(scene) for scene in scenes_of(game, id)] for id in virtues] == [[2, 4, 6]] * 8
    tasks = [game.content["tasks"][scene.steps[0]] for id in virtues for scene in scenes_of(game, id)]
    assert len({task.activity.type for task in tasks}) == 24


def test_a_scene_is_offered_gone_to_from_the_album_left_and_taken_up_again():
    play = in_act(2).at_leisure().stand_at(20, 22)
    game, stood, scene = play.game, play.game.player.position, play.game.content["bond_scenes"][STEPS]
    play.state.companions[ON] = Bond()
    assert visits.offer_of(play.step(16).game, ON) is None
    deepen(game, ON, 1000)
    assert (play.step(16).state.companions[ON].level, visits.offer_of(game, ON)) == (2, scene)
    play.tap(Button.INVENTORY)
    for _ in range([one.id for one in album.people(game)].index(ON)):
        play.step(1, x=1).step()
    play.tap().choose("Go and see them").step(40)
    assert (game.scene, "Go and see 온 (On)" in [aim.text for aim in aims(game)]) == (VILLAGE, True)
    play.use_bot("edengo:story")
    play.until(lambda: STEPS in play.state.tasks and play.state.tasks[STEPS].amount == 3, 3000)
    play.driver = None
    game.go("edengo:act_2")
    assert (play.step(20).state.friendship.playing, game.player.position) == (None, stood)
    play = Garden(None, snapshot=game.snapshot()).at_scene(STEPS)
    assert play.state.tasks[STEPS].amount == 3
    assert play.play_scene().state.companions[ON].level == 4
    assert [event.scene for event in play.heard("on_bond_scene")] == [STEPS]


@pytest.mark.long
def test_the_story_bot_plays_every_scene_and_each_opens_the_next():
    play = in_act(7).at_leisure()
    game, scenes = play.game, play.game.content["bond_scenes"]
    play.state.tasks.pop("edengo:sky_homeward")
    game.state(StoryState).set_flag("edengo:circle_closed", True)
    for id in play.state.companions:
        play.state.companions[id] = Bond()
        deepen(game, id, 10_000)
    visits.take_stock(game)
    bot = Gardener()
    while offered := visits.on_offer(game):
        play.at_scene(offered[0].id)
        for _ in range(20_000):
            if play.state.friendship.playing is None:
                break
            play.advance((tap(game) if DIALOGUE_PANEL in game.panels else bot.answer(game)) or Input())
        assert play.state.friendship.playing is None
        game.draw()
    assert ([id for id, scene in scenes.items() if not is_played(game, scene)], play.faults) == ([], {})


@pytest.mark.parametrize("gate", GATES)
def test_an_hour_of_standing_still_opens_no_gate_and_raises_nothing(gate):
    """One tick is played in every twelve seconds, at the multiples on which anything timed would fall."""
    play = at_gate(gate).step(30)
    before, state = totals(play), play.state
    for _ in range(300):
        state.clock += 719 - state.clock % 720
        state.days += 12 / tuning(play.game).day_seconds
        play.advance(tap(play.game, every=1) if play.game.paused else Input())
    assert (state.clock >= 60 * 60 * 60, state.tasks[gate].stage, totals(play)) == (True, "doing", before)
    assert any(aim.text.startswith("Go and see") and not aim.optional for aim in aims(play.game))


@pytest.mark.parametrize("gate", GATES)
def test_no_gate_opens_to_two_sorts_of_care_for_everyone_and_all_for_one_but_each_opens_to_a_few_friends(gate):
    play = in_act(GATES[gate])
    game, state, people = play.game, play.state, play.game.content["people"]
    fewest = dict(state.companions), dict(state.lions)
    guests = [id for id, one in people.items() if one.invitable is not None and holds(game, one.invitable)]
    ahead = {"edengo:rudi", "edengo:kkomongi", "edengo:wangi", "edengo:beoti"} if GATES[gate] == 4 else set()
    state.companions = {id: Bond() for id in (*state.companions, *guests)}
    state.lions = {id: Bond() for id in game.content["lions"] if id not in ahead}
    for id, bond in (state.companions | state.lions).items():
        bond.cares = {"talk": 999, "gift": 999}
        deepen(game, id, 10_000)
    state.companions[ON].cares = dict.fromkeys(CARES, 999)
    know_fully(play, ON)
    assert state.companions[ON].level >= 8 and gathered_light(game) < light_for(play, gate)
    state.companions, state.lions = fewest[0], state.lions if GATES[gate] == 6 else fewest[1]
    state.tasks = {id: one for id, one in state.tasks.items() if not id.startswith(f"{ON}_")}
    for name in ("on", "deulkkot", "yeomyeong", "dodum", "jeomul", "meari")[: 5 + (GATES[gate] == 6)]:
        know_fully(play, f"edengo:{name}")
    assert gathered_light(game) >= light_for(play, gate)


@pytest.mark.long
def test_the_story_bot_goes_from_a_gate_to_play_scenes_by_input_alone():
    play = at_gate("edengo:forest_first_bank")
    before = gathered_light(play.game)
    play.use_bot("edengo:story")
    with by_input_alone(play):
        play.until(lambda: len(play.heard("on_bond_scene")) == 2, 8000)
    assert gathered_light(play.game) >= before + 2


def test_a_jump_grants_the_light_of_the_gates_behind_it_and_not_of_the_one_ahead():
    play = in_act(6)
    behind, ahead = (light_for(play, gate) for gate in list(GATES)[1:])
    assert behind <= gathered_light(play.game) < ahead


def test_work_feeds_resting_lions_and_a_talk_does_not():
    play = in_act(2)
    resting = next(bond for id, bond in play.state.lions.items() if id != play.state.lion.name)
    before = resting.points
    caring.care_for(play.game, ON, "talk")
    assert resting.points == before
    light.give_light(play.game, 20, 0, 0)
    assert resting.points == before + 0.4


def test_each_pair_does_something_of_its_own_and_none_touches_cooperation():
    play = in_act(2).at_leisure()
    game, state, works = play.game, play.state, play.game.content["pair_works"]
    plot, region = state.plots[game.scene], game.content["regions"][game.scene]
    named = {frozenset((id, other)) for id, one in game.content["people"].items() for other in one.pairs}
    assert sorted(map(sorted, named)) == sorted(sorted(work.people) for work in works.values())

    def seen():
        dry, ripe = (plot.beds[key_of(at)] for at in region.beds[:2])
        goods = [state.bag.get(f"edengo:{name}", 0) for name in ("twig", "dew_tea")]
        helps = boon(game, "pace"), boon(game, "open_speed")
        return is_night(game), dry.wet, ripe.ripe, *goods, *helps, len(plot.emptied), tuple(game.panels)

    changes = set()
    for work in works.values():
        game.panels.clear()
        skip_to(game, 23)
        plot.beds = {key_of(region.beds[0]): Bed(), key_of(region.beds[1]): Bed(blossoms=4, ripe=True)}
        plot.emptied, state.friendship.asked = {key_of(region.sources[0].at): state.clock}, {}
        state.companions |= {id: Bond() for id in work.people}
        state.escort, before = [work.people[0]], seen()
        pairing.ask(game, work)
        assert seen() == before
        state.escort, state.subject = list(work.people), work.people[0]
        open_menu(game, "edengo:companion")
        play.step().choose(work.name(game.content))
        changes.add(tuple(index for index, (old, new) in enumerate(zip(before, seen(), strict=True)) if old != new))
        assert (light.cooperation(game, 3), pairing.seconds_of_rest(game, work) > 0) == (1.025, work.rest_seconds > 0)
        game.draw()
    assert len(changes - {()}) == 8


def test_the_manuals_scene_is_played_and_waits_while_its_mod_is_away(mods):
    (example,) = re.findall(r"```json\n(.*?)```", (ROOT / "docs/bonds.md").read_text(encoding="utf-8"), re.DOTALL)
    write_mod(mods, "tag", read_document("", "", example.encode()).value, manifest=NEEDS_THE_GARDEN)
    play = Garden("edengo:act_2", mods).at_leisure().at_scene("tag:saebom_counts").step(30)
    without_it = Garden(None, snapshot=play.game.snapshot()).step(30)
    assert (without_it.state.friendship.playing, without_it.faults) == (None, {})
    play = Garden(None, mods, snapshot=without_it.game.snapshot()).at_scene("tag:saebom_counts").play_scene()
    assert is_done(play.game, "tag:saebom_creep")


def test_a_step_that_would_be_played_twice_is_refused(mods):
    write_mod(mods, "twice", {"bond_scenes": [{"id": "again", "extends": STEPS}]}, manifest=NEEDS_THE_GARDEN)
    assert "is already a step" in status(build(mods, without=("arcana", "alchemy")), "twice").reason
