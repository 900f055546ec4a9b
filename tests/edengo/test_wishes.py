"""Waking people by growing what they loved."""

import random
from collections import Counter

import pytest

from garden import Garden, belongings, old_save, old_saves, rearrange
from honesty import by_input_alone
from threehearts_edengo import is_done
from threehearts_edengo.kinds.tasks import tasks_of
from threehearts_edengo.kinds.wants import Want, Wish
from threehearts_edengo.making_state import Bed, Stored
from threehearts_edengo.rules.activities.grow_beside import GrowBeside
from threehearts_edengo.rules.making import layout, planning, shed, wishes
from threehearts_edengo.rules.waking import clearness

POND = "edengo:village_pond_beds"


def test_the_ground_has_room_for_every_wish_and_none_is_met_by_itself():
    play = Garden("edengo:act_7")
    game, tried = play.game, 0
    for task in game.content["tasks"].values():
        if isinstance(activity := task.activity, GrowBeside):
            if game.scene != task.region:
                game.go(task.region)
                play.step().game.panels.clear()
            for index in range(len(activity.steps)):
                plot, wish = play.state.plots[task.region], activity._wish(index)
                plot.layout, plot.beds, tried = type(plot.layout)(), {}, tried + 1
                for earlier in range(index):
                    planning.grant(game, task.region, activity._wish(earlier))
                before = wishes.is_met(game, wish)
                planning.grant(game, task.region, wish)
                assert (task.id, index, before, wishes.is_met(game, wish)) == (task.id, index, False, True)
    assert tried > 20


def test_hunts_and_fetching_come_at_most_three_times_and_no_two_wishes_are_alike():
    game = Garden().game
    story = [task.activity for region in game.content["regions"] for task in tasks_of(game, region) if task.activity]
    counts = Counter(type(one).__name__ for one in story)
    counts.update(name for one in story for name in {type(goal).__name__ for goal in getattr(one, "goals", ())})
    errands = ("MemoryLights", "HasGood", "Built", "Blooming", "FollowGlimmer", "NamePieces", "GroupPicture")
    assert [name for name in errands if not 0 < counts[name] <= 3] == []
    shapes = [
        tuple(frozenset(want.model_fields_set) for step in one.steps for want in step.wants)
        for one in story
        if isinstance(one, GrowBeside)
    ]
    assert len(set(shapes)) == len(shapes) >= 12


@pytest.mark.parametrize(
    ("want", "wrong", "right"),
    [
        ({"flower": "edengo:daisy"}, [("cosmos", 26, 22), ("daisy", 33, 20)], [("daisy", 23, 20)]),
        ({"crossed": True}, [("daisy", 23, 20)], [("egg_flower", 26, 22)]),
        ({"count": 2, "different": True}, [("daisy", 23, 20), ("daisy", 26, 22)], [("cosmos", 28, 20)]),
        ({"count": 2, "in_line": True}, [("daisy", 23, 20), ("daisy", 26, 22)], [("daisy", 28, 20)]),
        ({"sort": "bench", "side": "left"}, [("bench", 28, 20), ("bench", 24, 23)], [("bench", 23, 20)]),
        ({"beside": "lamp"}, [("daisy", 23, 20), ("lamp", 27, 20)], [("lamp", 25, 21)]),
        ({"away_from": "lamp"}, [("daisy", 23, 20), ("lamp", 24, 22)], [("daisy", 29, 20)]),
        ({"leads_to": (35, 20)}, [("daisy", 28, 20), ("daisy", 34, 20)], [("daisy", 31, 21)]),
        (
            {"sort": "path", "leads_to": (33, 20)},
            [("earth_path", 29, 20), ("earth_path", 31, 20)],
            [("earth_path", 30, 21)],
        ),
    ],
)
def test_a_want_is_met_by_the_right_thing_alone(want, wrong, right):
    game = Garden().game
    wish, met = Wish((26, 20), 5, (Want.model_construct(**want),)), []
    for things in (wrong, right):
        for name, *tile in things:
            piece = game.content["garden_pieces"].get(f"edengo:{name}")
            bed = None if piece else Bed(blossoms=4, flower=f"edengo:{name}")
            place = layout.set_on(tile, piece or layout.plain_bed(game))
            shed.set_down(game, game.scene, place, Stored(place.piece.id, bed))
        met.append(wishes.is_met(game, wish))
    assert met == [False, True]


def test_a_clue_is_put_plainly_on_asking_again_and_a_wrong_flower_is_answered():
    play = Garden().at_task(POND).stand_at(18, 30.4).step(5)
    step, beds = play.game.content["tasks"][POND].activity.steps[0], play.state.plots[play.game.scene].beds
    clear = clearness(play.game, "edengo:on")
    assert (step.plainly in play.tap().read_on().texts(), step.plainly in play.tap().texts()) == (False, True)
    beds["15,29"], play.state.news = Bed(wet=True, growth=1, flower="edengo:cosmos"), []
    assert ("edengo.news.not_that" in [news.key for news in play.step(12).state.news], play.game.paused) == (
        True,
        False,
    )
    beds["21,33"] = Bed(wet=True, growth=1, flower="edengo:daisy")
    play.until(lambda: clearness(play.game, "edengo:on") > clear, 300)
    assert play.game.content["dialogues"][step.memory].lines[0].text in play.texts()


@pytest.mark.parametrize("task", old_saves())
def test_a_save_of_0_1_0_opens_with_all_that_it_had(task):
    had, state = old_saves()[task]["plugins"]["edengo"]["fields"], old_save(task).step().state
    assert (state.mam, state.bag, state.purses, state.misfits) == (had["mam"], had["bag"], had["purses"], {})
    assert ({*state.companions}, {*state.lions}) == ({*had["companions"]}, {*had["lions"]})
    assert all(state.tasks[id].stage == one["stage"] for id, one in had["tasks"].items() if one["stage"] != "new")
    flowering = {(id, key) for id, plot in had["plots"].items() for key, bed in plot["beds"].items() if bed["blossoms"]}
    assert all(state.plots[id].beds[key].blossoms for id, key in flowering)


@pytest.mark.long
@pytest.mark.parametrize("task", [POND, "edengo:hill_clerk_notes"])
def test_a_save_of_0_1_0_finishes_a_task_that_has_become_a_wish(task):
    play = old_save(task)
    play.use_bot("edengo:story")
    with by_input_alone(play):
        play.until(lambda: is_done(play.game, task), 12_000)


@pytest.mark.long
def test_a_wish_is_met_with_no_mam_no_beds_and_the_ring_full_of_clutter():
    play = Garden().at_task(POND).stand_at(18, 30.4).step(40).tap().read_on()
    play.state.mam, play.state.bag["edengo:seed"] = 400, 9
    rearrange(play, random.Random(2), 60)
    for bed in layout.of_sort(play.game, "bed"):
        shed.put_by(play.game, shed.take_up(play.game, play.game.scene, bed))
    play.state.mam, play.state.bag, before = 0, {}, belongings(play)
    play.use_bot("edengo:story")
    play.until(lambda: is_done(play.game, POND), 12_000)
    assert (len(before) > 4, [name for name, count in before.items() if belongings(play)[name] < count]) == (True, [])


@pytest.mark.long
@pytest.mark.parametrize("name", ["fields_han_lights", "alley_choe_lights", "hill_clerk_notes", "ferry_memories"])
def test_the_follower_hears_the_clue_and_gets_no_further(name):
    task = Garden().game.content["tasks"][f"edengo:{name}"]
    play = Garden(task.region).at_task(task.id).stand_at(*task.activity.at)
    play.state.active = [task.id]
    play.use_bot("edengo:follower")
    with by_input_alone(play):
        play.step(1500)
    assert (len(wishes.open_wishes(play.game)), task.activity.clues(play.state.tasks[task.id])) == (1, [])
