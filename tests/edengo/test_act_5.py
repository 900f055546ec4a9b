import math

import pytest

from support import Play
from threehearts import Button
from threehearts_edengo.bots.activities import demonstrate
from threehearts_edengo.kinds.tasks import Task, tasks_of
from threehearts_edengo.rules.activities.act_5.line_up import Formation, LineUp, is_whole
from threehearts_edengo.rules.activities.act_5.ring_bell import Peal
from threehearts_edengo.rules.light import has_bloomed
from threehearts_edengo.state import Progress, garden
from threehearts_world import Body, tile_middle

ALONE = ("arcana", "alchemy")


@pytest.fixture(scope="module")
def hill():
    play = Play("edengo:act_5", without=ALONE)
    return play, play.game.snapshot()


def begin(name, hill):
    """The hill, with every earlier task behind it."""
    play, id = Play(snapshot=hill[1], without=ALONE), f"edengo:hill_{name}"
    state = garden(play.game)
    for task in tasks_of(play.game, play.game.scene):
        if task.id == id:
            break
        state.tasks[task.id] = Progress("done")
        task.activity.begin(play.game, state.tasks[task.id])
    play.until(lambda: id in state.tasks and state.tasks[id].stage == "doing", 60)
    return play, play.game.content.of(Task)[id].activity, state.tasks[id]


def stand(play, at, ticks, facing=0):
    play.game.player.position = at
    play.game.component(play.game.player, Body).facing = facing
    play.step(ticks)


def test_only_the_gap_joins_the_line_and_leaving_it_costs_nothing(hill):
    play, line, progress = begin("line", hill)
    x, y = tile_middle(*line.at)
    stand(play, (x + 40, y + 20), 170)
    assert progress.amount == 0
    stand(play, (x + 100, y), 30)
    held = progress.amount
    stand(play, (x + 40, y + 20), 30)
    assert progress.amount == held > 0


def test_the_last_one_left_out_is_the_keeper(hill):
    line = hill[0].game.content.of(Task)["edengo:hill_line"].activity
    last = line.formations[-1]
    assert is_whole(last.places)
    assert not is_whole([*last.cells, (10, 0)])
    assert last.gap() == (-1, 0)


def test_a_formation_that_one_person_cannot_close_is_refused(hill):
    line = hill[0].game.content.of(Task)["edengo:hill_line"].activity
    broken = line.model_copy(update={"formations": (Formation.model_construct(rows=("ooooo..ooooo",)),)})
    with pytest.raises(ValueError, match="formation 1 must have a gap"):
        LineUp._can_be_made_whole(broken)


def test_the_watch_is_kept_only_at_his_side_and_facing_his_way(hill):
    play, watch, progress = begin("watch", hill)
    sentry = watch.sentry(progress)
    for offset, facing in [((24, 0), sentry.angle), ((-24, 0), sentry.angle), ((0, 19), sentry.angle + math.pi)]:
        stand(play, sentry.offset(*offset), 10, facing)
    assert progress.amount == 0
    play.game.component(play.game.player, Body).facing = sentry.angle
    play.until(lambda: progress.amount >= 1, 300)
    play.step(90)
    waiting = watch.sentry(progress)
    play.step(30)
    assert waiting.marching
    assert watch.sentry(progress) == waiting, "he waits for a gardener who has fallen behind"


def test_a_call_is_answered_by_finding_them_and_then_giving_up_the_place(hill):
    play, roll, progress = begin("roll", hill)
    rim = roll.rim(play.game)
    stand(play, rim[roll.calls[1].person], 70)
    stand(play, roll.place(0), 70)
    stand(play, rim[roll.calls[0].person], 70)
    stand(play, roll.place(0), 90)
    assert progress.amount == 0
    play.step(20, y=-1)
    assert progress.amount == 1


def test_the_swing_builds_by_leaning_with_it_and_is_never_lost(hill):
    play, bell, progress = begin("bell", hill)
    stand(play, bell.target(play.game, progress), 1)
    play.step(30, Button.INTERACT)
    assert progress.amount == 0
    play.step(30, x=bell.way(progress))
    gained = progress.amount
    play.step(20, x=-bell.way(progress))
    assert progress.amount == gained > 0


def test_the_last_stroke_blooms_the_hill_and_the_far_village_stays(hill):
    play, bell, progress = begin("bell", hill)
    progress.amount, progress.own(Peal).struck = 1, [-999] * (len(bell.strokes) - 1)
    stand(play, bell.target(play.game, progress), 200)
    assert not has_bloomed(play.game, play.game.scene)
    play.until(lambda: has_bloomed(play.game, play.game.scene), 400, x=1)
    progress.stage = "done"
    assert "edengo:hill_sky_village" in [getattr(item, "id", "") for layer in play.game.draw().layers for item in layer]


@pytest.mark.parametrize("name", ["line", "watch", "roll", "bell"])
@pytest.mark.long
def test_it_goes_on_from_a_snapshot(name, hill):
    play, activity, progress = begin(name, hill)
    stand(play, tile_middle(*(activity.posts[0].at if name == "watch" else (activity.at[0], activity.at[1] + 2))), 1)

    def play_well(one, ticks):
        for _ in range(ticks):
            one.advance(demonstrate(activity, one.game, garden(one.game).tasks[f"edengo:hill_{name}"]))

    play_well(play, 200)
    restored = Play(snapshot=play.game.snapshot(), without=ALONE)
    for one in (play, restored):
        play_well(one, 200)
    assert progress.amount > 0
    assert garden(restored.game).tasks[f"edengo:hill_{name}"] == progress
