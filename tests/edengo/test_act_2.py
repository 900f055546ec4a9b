import math
import random

import pytest

from support import Play, build, patch, status, write_mod
from threehearts import Button, Input
from threehearts.sim.snapshot import Snapshot
from threehearts_edengo.bots.activities import demonstrate
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.kinds.tasks import Task, tasks_of
from threehearts_edengo.rules import task_flow
from threehearts_edengo.rules.activities.act_2.hammering import Song
from threehearts_edengo.rules.activities.act_2.hoist import Span
from threehearts_edengo.rules.activities.act_2.stars import Stargazing
from threehearts_edengo.rules.waking import clearness
from threehearts_edengo.state import Progress, garden
from threehearts_world import current_grid, tile_middle

WITHOUT = ("arcana", "alchemy")
BUILDERS = ["edengo:han_gieop", "edengo:i_gisul", "edengo:bak_yeongu"]


class Work:
    """The fields with every earlier task behind, and the gardener at work on this one."""

    def __init__(self, name):
        self.id, self.play = f"edengo:fields_{name}", Play("edengo:act_2", without=WITHOUT).step()
        game = self.play.game
        for task in tasks_of(game, game.scene):
            if task.id == self.id:
                break
            progress = garden(game).tasks[task.id] = Progress("done")
            if task.activity:
                task.activity.begin(game, progress)
                task.activity.skip(game, progress)
        self.activity = game.content.of(Task)[self.id].activity
        task_flow.open_what_is_due(game)
        game.player.position = tile_middle(*self.activity.stand)
        self.play.step(30).tap()
        assert self.held

    @property
    def progress(self):
        return garden(self.play.game).tasks[self.id]

    @property
    def held(self):
        return self.activity.holds_player(self.play.game, self.progress)

    def play_well(self, until, most=6000):
        for _ in range(most):
            if until():
                assert not self.play.faults
                return
            self.play.advance(demonstrate(self.activity, self.play.game, self.progress))
        raise AssertionError("it did not happen")

    def finish(self):
        self.play_well(lambda: self.progress.stage != "doing")

    def strike(self, late):
        """Once, so many ticks after the gardener's next beat but one."""
        game = self.play.step(40).game
        beat = next(
            note for note in self.activity.notes(game, self.progress, None, 0, 400) if note.at > garden(game).clock + 30
        )
        self.play.step(beat.at + late - garden(game).clock - 1).tap()

    def point_at(self, x, y):
        cursor = self.progress.motes[0]
        while (away := math.hypot(x - cursor.x, y - cursor.y)) > 3:
            self.play.advance(Input(round((x - cursor.x) / away * 100), round((y - cursor.y) / away * 100)))


def test_a_strike_near_the_beat_counts_and_a_miss_takes_nothing_away():
    work, counted = Work("han_beat"), []
    for late in (0, -9, 9, 14, -14):
        work.strike(late)
        counted.append(sum(work.progress.own(Song).strikes))
    assert "A little early" in work.play.texts()
    clear = clearness(work.play.game, BUILDERS[0])
    work.play.step(300)
    assert (counted, work.progress.own(Song).strikes) == ([1, 2, 3, 3, 3], [3])
    assert clearness(work.play.game, BUILDERS[0]) == clear > 0


def test_an_unsteady_player_who_often_misses_still_finishes():
    work, chance = Work("gisul_pulse"), random.Random(2)
    for _ in range(60):
        if work.progress.stage == "doing":
            work.strike(chance.randint(-14, 14))
    assert work.progress.stage == "closing"


def test_mashing_and_holding_get_nowhere():
    work = Work("song")
    for period in (2, 7, 12, 20, 25):
        for _ in range(330 // period):
            work.play.step(1, Button.INTERACT).step(period - 1)
    work.play.step(330, Button.INTERACT)
    assert (work.held, work.progress.amount) == (True, 0)


def test_the_bot_that_only_presses_reaches_the_first_rhythm_and_never_lands_a_strike():
    play = Play("edengo:act_2", without=WITHOUT)
    play.use_bot("edengo:presser")
    tasks = garden(play.game).tasks
    play.until(lambda: tasks.get("edengo:fields_han_beat", Progress()).own(Song).swung_at, most=4000)
    play.step(700)  # Every phase of its tapping against the beat comes round, several times.
    assert (tasks["edengo:fields_han_beat"].own(Song).strikes, play.faults) == ([0], {})


def test_stepping_away_or_leaving_the_region_frees_the_gardener_and_keeps_the_strikes():
    work = Work("gisul_beat")
    work.play_well(lambda: sum(work.progress.own(Song).strikes) == 2)
    work.play.step(2, x=-1)
    assert not work.held
    work.play.step().tap()
    assert work.held
    for scene in ("edengo:act_1", "edengo:act_2"):
        work.play.game.go(scene)
        work.play.step(2)
    assert (work.held, work.progress.own(Song).strikes) == (False, [2])


def test_each_builder_starts_at_their_own_tempo_and_ends_on_the_common_one():
    tasks = build(without=WITHOUT).content.of(Task)
    own = {tasks[f"edengo:fields_{name}_beat"].activity.rounds[0].beat for name in ("han", "gisul", "bak")}
    assert len(own - {40}) == 3
    for name in ("han", "gisul", "bak"):
        rounds = tasks[f"edengo:fields_{name}_pulse"].activity.rounds
        gaps = [abs((one.their_beat or one.beat) - 40) for one in rounds]
        assert gaps[0] > gaps[1] > gaps[2] == 0


def test_the_span_takes_a_fresh_grip_for_each_pull_and_only_the_low_rail():
    work = Work("span")
    work.play.step(200, Button.INTERACT)
    assert work.progress.own(Span).pulls == 1
    work.play_well(lambda: work.progress.own(Span).drops == work.activity.drops)
    work.play.step().tap()
    assert (work.progress.amount, garden(work.play.game).bubbles[0].dialogue) == (0, "edengo:fields_rail_high")
    work.play.step(y=1).step().step(y=1).tap()
    assert work.progress.amount == 1


def test_only_the_remembered_window_lights():
    work = Work("lamp")
    wrong, *_, right = work.activity.windows
    work.point_at(*tile_middle(*wrong.at))
    work.play.step(160, Button.INTERACT)
    assert (work.progress.amount, garden(work.play.game).bubbles[0].dialogue) == (0, wrong.objection)
    work.point_at(*tile_middle(*right.at))
    work.play.step(160, Button.INTERACT)
    assert work.progress.amount == 1


def test_only_the_stars_of_the_ladle_count_and_each_once():
    work = Work("stars")
    for star in (work.activity.figure[3], work.activity.figure[3], work.activity.strays[0]):
        work.point_at(*star.at)
        work.play.tap()
    assert work.progress.own(Stargazing).counted == [3]
    assert work.activity.strays[0].remark in work.play.texts()


@pytest.mark.parametrize("name", ["bak_pulse", "span", "lamp", "stars"])
@pytest.mark.long
def test_work_goes_on_from_a_snapshot(name):
    work = Work(name)
    work.play_well(lambda: work.progress.clock > 100)
    before = work.progress
    saved = Snapshot.model_validate_json(work.play.game.snapshot().model_dump_json())
    work.play = Play(snapshot=saved, without=WITHOUT)
    assert (work.progress == before, work.progress is before) == (True, False)
    work.finish()


@pytest.mark.long
def test_the_song_wakes_all_three_at_once_and_leaves_a_bridge_for_good():
    work = Work("song")
    game = work.play.game
    ends = [tile_middle(*at) for at in (here(game).gate_back, here(game).gate_on)]
    assert current_grid(game).walk_between(*ends) is None
    work.finish()
    work.play.step(8)
    woke = [
        (tick, event.subject)
        for tick, event in work.play.events
        if event.hook == "on_awaken" and event.subject in BUILDERS
    ]
    assert woke == [(woke[0][0], id) for id in BUILDERS]
    for scene in ("edengo:act_1", "edengo:act_2"):
        game.go(scene)
        work.play.step(2)
    grid = current_grid(game)
    free = [tile_middle(at % grid.width, at // grid.width) for at, block in enumerate(grid.blocks) if not block]
    assert [at for at in (*free, ends[1]) if grid.next_step(*at, *ends[0]) is None] == []


def test_a_note_without_a_sound_is_explained(mods):
    rounds = [{"beat": 40, "yours": "c.z.", "theirs": [], "strikes": 1}]
    data = patch("edengo:fields_han_beat", "tasks", set={"activity.rounds": rounds})
    write_mod(mods, "tune", data, manifest='[requires]\nedengo = "*"')
    assert '"z" of "c.z." has no sound' in status(build(mods, without=WITHOUT), "tune").reason
