import math

import pytest

from support import Play
from threehearts import Button, Input
from threehearts_edengo.bots.activities import demonstrate
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.kinds.tasks import Task, tasks_of
from threehearts_edengo.rules.activities.act_6.driftwood import AFLOAT, CARRIED, STACKED
from threehearts_edengo.rules.activities.act_6.fanning import GUST, Fire
from threehearts_edengo.rules.bonds import gathered_light
from threehearts_edengo.rules.lion_companions import sleeping, wake_those_due
from threehearts_edengo.rules.task_flow import holds_player, open_what_is_due
from threehearts_edengo.rules.waking import clearness, is_awake, position_of
from threehearts_edengo.state import Progress, garden
from threehearts_story import talk
from threehearts_world import Map, current_grid, enter_map, tile_middle

WITHOUT = ("arcana", "alchemy")
YEOUL = "edengo:yeoul"


class Ferry(Play):
    """The landing, with its story told up to one task."""

    def __init__(self, name, snapshot=None):
        super().__init__(None if snapshot else "edengo:act_6", without=WITHOUT, snapshot=snapshot)
        self.task = self.game.content.of(Task)[f"edengo:ferry_{name}"]
        self.activity = self.task.activity
        if snapshot:
            return
        tasks = tasks_of(self.game, "edengo:act_6")
        for task in tasks[: tasks.index(self.task)]:
            progress = self.state.tasks[task.id] = Progress("done")
            task.activity.begin(self.game, progress)
            task.activity.skip(self.game, progress)
            for action in task.then:
                action.run(self.game)
            if task.id == "edengo:ferry_muster":
                self.wake_every_lion()
        open_what_is_due(self.game)
        self.until(lambda: self.progress.stage == "doing").read_on()

    @property
    def state(self):
        return garden(self.game)

    @property
    def progress(self):
        return self.state.tasks[self.task.id]

    def wake_every_lion(self):
        for lion in sleeping(self.game):
            for goal in lion.trigger:
                goal.grant(self.game)
        wake_those_due(self.game)

    def stand(self, at, ticks=2, **held):
        self.game.player.position = at
        return self.step(ticks, **held)

    def play(self, ticks):
        for _ in range(ticks):
            if self.progress.stage == "doing":
                self.advance(demonstrate(self.activity, self.game, self.progress) or Input())
        return self


def test_both_maps_block_alike_and_every_free_tile_is_joined_to_the_spawn():
    game = Play("edengo:act_6", without=WITHOUT).game
    region, spawn, free = here(game), game.player.position, []
    size = game.content.of(Map)[region.map]
    for id in (region.map, region.bloomed_map):
        grid = enter_map(game, id)
        free.append({(x, y) for x in range(size.width) for y in range(size.height) if grid.fits(*tile_middle(x, y), 4)})
    assert free[0] == free[1]
    edge, left = [(spawn.x // 16, spawn.y // 16)], free[0]
    while edge:
        x, y = edge.pop()
        joined = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & left
        left, edge = left - joined, [*edge, *joined]
    assert left == set()
    assert all(current_grid(game).fits(*tile_middle(*at), 4) for at in region.beds)


def test_sitting_alone_does_not_reach_her():
    play = Ferry("first_sit")
    play.stand(tile_middle(40, 11)).play(900)
    assert (play.progress.stage, clearness(play.game, YEOUL)) == ("closing", 0)


def test_wood_is_caught_an_armful_at_a_time_and_stacked_at_the_hearth():
    play = Ferry("wood")
    for log in play.progress.motes[:4]:
        play.stand((log.x, log.y))
    assert [log.state for log in play.progress.motes[:4]] == [CARRIED] * 3 + [AFLOAT]
    play.stand(tile_middle(25, 32), 40)
    assert [log.state for log in play.progress.motes[:4]] == [STACKED] * 3 + [AFLOAT]


def test_a_well_judged_fan_is_a_gust_and_any_other_still_helps():
    play = Ferry("fire").stand(tile_middle(25, 33)).tap()
    play.progress.own(Fire).heats = [0, 0, 0]  # Taking the fan up gave a puff.
    play.step(55, Button.INTERACT).step().step(x=1).step(5, Button.INTERACT).step()
    play.step(x=1).step(100, Button.INTERACT).step(60)
    assert play.progress.own(Fire).heats == [GUST, 1, 3]
    play.stand(tile_middle(6, 34))  # Where one who left and came back would be.
    assert not holds_player(play.game)


def test_stars_are_given_only_when_carried_and_once_each():
    play = Ferry("stars").step(150)
    play.stand(position_of(play.game, "edengo:on"), 30)
    assert play.progress.motes == []
    play.stand(position_of(play.game, "edengo:jeomul")).tap().play(2000)
    assert sorted(star.name for star in play.progress.motes) == sorted({*play.state.companions} - {"edengo:jeomul"})


def test_the_ledger_counts_the_real_totals_and_never_uncounts():
    play = Ferry("reckoning")
    play.state.soil, play.state.deeds["bed"] = 1977.9, 41
    counted = play.step(30, x=1).progress.amount
    assert play.step(30, x=-1).progress.amount == counted > 0
    play.play(800)
    totals = {"1977", "41", str(gathered_light(play.game)), str(len(play.state.lions))}
    assert totals <= set(play.texts())


def test_light_is_given_only_from_the_gap_and_the_gap_moves():
    play = Ferry("surround")
    assert play.step(30, Button.INTERACT).progress.amount == 0
    gap = play.activity.target(play.game, play.progress)
    assert play.stand(gap, 30).progress.amount == 0
    assert play.step(260, Button.INTERACT).progress.amount == 1
    assert math.dist(gap, play.activity.target(play.game, play.progress)) > 60


@pytest.mark.parametrize("lacking", ["light", "lion"])
def test_the_muster_waits_for_both_light_and_lions_and_says_which(lacking):
    play = Ferry("muster")
    light = play.activity.goals[0]
    play.wake_every_lion() if lacking == "light" else light.grant(play.game)
    play.stand(tile_middle(43, 26), 120).tap()
    assert play.game.paused
    play.until(lambda: "story:dialogue" not in play.game.panels or not play.tap()).step(2)
    assert (play.progress.stage, play.game.panels) == ("doing", ["edengo:missing"] * (lacking == "lion"))
    while play.game.panels:
        play.game.close()
    light.grant(play.game)
    play.wake_every_lion()
    assert play.step(2).progress.stage == "closing"


def test_one_who_starts_beyond_the_river_has_every_lion():
    assert sleeping(Play("edengo:act_7", without=WITHOUT).game) == []


@pytest.mark.long
def test_the_lantern_must_be_turned_on_everyone_and_counts_the_real_total():
    play = Ferry("lantern").stand(tile_middle(40, 11)).tap().step(400, Button.INTERACT)
    assert 0 < len(play.progress.motes) < 10
    assert not is_awake(play.game, YEOUL)
    play.play(3000)
    assert is_awake(play.game, YEOUL)
    assert len(play.state.lions) == 27
    assert sorted(mote.name for mote in play.progress.motes) == sorted([*play.state.companions, *play.state.lions])
    assert play.activity.counted(play.progress) == gathered_light(play.game)


def test_strokes_that_agree_carry_further_and_the_boat_never_drifts_back():
    play = Ferry("rowing")
    crossed = {}
    for manner, presses in {"idle": (), "late": (30,), "mashed": range(0, 102, 6), "agreed": (0,)}.items():
        play.progress.clock, play.progress.amount, seen = 1, 0, []
        play.activity.begin(play.game, play.progress)
        play.progress.motes.clear()
        for _ in range(400):
            seen.append(play.step(1, Button.INTERACT if play.progress.clock % 102 in presses else 0).progress.amount)
        assert seen == sorted(seen)
        crossed[manner] = seen[-1]
    assert 0 == crossed["idle"] < crossed["late"] < crossed["agreed"] / 1.5
    assert crossed["mashed"] < crossed["agreed"]


def test_the_boat_lands_in_the_next_act_and_crosses_again():
    play = Ferry("rowing")
    play.progress.amount = play.activity.width - 20
    play.play(300).read_on().step(3)
    assert play.game.scene == "edengo:act_7"
    play.game.go("edengo:act_6")
    play.step(3).read_on()
    assert (play.game.scene, holds_player(play.game)) == ("edengo:act_6", False)
    talk(play.game, "edengo:ferry_again")
    play.until(lambda: play.game.scene == "edengo:act_7" or not play.tap(), 200)


@pytest.mark.parametrize("name", ["wood", "fire", "stars", "reckoning", "surround", "lantern", "rowing"])
@pytest.mark.long
def test_an_activity_goes_on_the_same_from_a_snapshot(name):
    play = Ferry(name)
    if not holds_player(play.game):
        play.stand(current_grid(play.game).nearest_free(*play.activity.target(play.game, play.progress)))
    restored = Ferry(name, play.play(60).game.snapshot())
    restored.game.draw()
    assert restored.play(40).game.digest() == play.play(40).game.digest()
