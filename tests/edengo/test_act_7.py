"""The schoolyard and the sky village: where the story begins, and how it comes back there."""

import random

import pytest

from garden import ALONE, Garden, totals, wander
from threehearts import Button, Input
from threehearts_edengo.bots.activities import demonstrate
from threehearts_edengo.bots.gardener import Gardener
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.kinds.tasks import Task, is_done, tasks_of
from threehearts_edengo.rules import task_flow
from threehearts_edengo.rules.activities.act_7 import desks, group_picture, photograph
from threehearts_edengo.state import Look, Progress
from threehearts_story import StoryState
from threehearts_world import current_grid, tile_middle

SCHOOL, SKY = "edengo:act_0", "edengo:act_7"
HOLD = Button.INTERACT


class AtTask(Garden):
    """With all that the task waits for out of the way."""

    def __init__(self, scene, name, **options):
        super().__init__(scene, **options)
        tasks = self.game.content.of(Task)
        self.task = tasks[f"edengo:{name}"]
        pending = list(self.task.after)
        while pending:
            id = pending.pop()
            self.state.tasks[id] = Progress("done")
            if tasks[id].activity:
                tasks[id].activity.begin(self.game, self.state.tasks[id])
            pending += tasks[id].after
        task_flow.open_what_is_due(self.game)
        self.step(2)

    @property
    def progress(self):
        return self.state.tasks[self.task.id]

    def shown(self, done):
        return self.drive(lambda: demonstrate(self.task.activity, self.game, self.progress), done)

    def finishes_after_a_reload(self):
        again = Garden(None, snapshot=self.game.snapshot())
        progress = again.state.tasks[self.task.id]
        assert progress == self.progress
        again.drive(lambda: demonstrate(self.task.activity, again.game, progress), lambda: progress.stage == "done")
        return again


def flags(play):
    return play.game.state(StoryState).flags


def play_until(play, done, most=12_000):
    bot = Gardener()
    for _ in range(most):
        if done():
            return
        play.advance(bot.answer(play.game) or Input())
    raise AssertionError(f"stuck in {play.game.scene} at {play.state.active}")


@pytest.mark.parametrize("scene", [SCHOOL, SKY])
def test_all_the_ground_is_joined_to_the_spawn(scene):
    game = Garden(scene).game
    grid, region = current_grid(game), here(game)
    free = {(x, y) for x in range(grid.width) for y in range(grid.height) if grid.fits(*tile_middle(x, y), 4)}
    assert {*region.beds, *region.camps, *(source.at for source in region.sources)} <= free
    pending = [(game.player.x // 16, game.player.y // 16)]
    while pending:
        x, y = pending.pop()
        near = free & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        free -= near
        pending += near
    assert free == set()


def test_the_first_night_opens_the_path_and_keeps_the_ending_for_later():
    play = Garden(SCHOOL)
    play_until(play, lambda: "edengo:act_1" in play.state.plots)
    assert (list(play.state.companions), play.state.first_look) == (["edengo:yeomyeong"], Look())
    assert {"edengo:greeted_yeomyeong", "edengo:act_0_bloomed"} <= set(flags(play))
    assert [task.id for task in tasks_of(play.game, SCHOOL) if task.optional and task.id in play.state.tasks] == []


def test_a_desk_needs_dew_and_keeps_what_was_poured():
    play = AtTask(SCHOOL, "school_first_desk").stand_at(13, 20)
    desk = play.progress.motes[0]
    play.step(60, HOLD).step()
    assert desk.dx == 0
    play.state.bag["edengo:dew"] = 1
    play.step(60, HOLD).step(60)
    assert (desk.state, 0.3 < desk.dx < 0.5, play.state.bag["edengo:dew"]) == (desks.DRY, True, 1)
    assert not play.finishes_after_a_reload().state.bag.get("edengo:dew")


def test_a_picture_that_leaves_someone_out_only_widens_the_frame():
    play = AtTask(SKY, "sky_builders").stand_at(18, 23)
    finder, before = play.progress.motes[0], (play.state.mam, dict(play.state.bag))
    play.step(30).tap()
    for _ in range(8):
        play.step(30).tap()
    assert (finder.state, play.progress.amount > 0) == (group_picture.LOOKING, True)
    assert (play.state.mam, play.state.bag) == before
    wall = play.game.content.of(Task)["edengo:sky_album"].activity
    assert not wall.places(play.game)["edengo:deulkkot"]
    hung = wall.places(play.finishes_after_a_reload().game)
    assert (hung["edengo:deulkkot"], hung["edengo:dodum"]) == (True, False)


def test_the_gardener_can_step_back_from_a_camera():
    play = AtTask(SKY, "sky_builders").stand_at(18, 23).step(30).tap()
    assert task_flow.holds_player(play.game)
    assert not task_flow.holds_player(play.step(30, y=1).game)


def test_the_photograph_is_wiped_then_warmed_and_shows_the_first_look():
    play = AtTask(SKY, "sky_photograph")
    play.state.first_look, play.state.look = Look(accessory="edengo:wear_scarf"), Look(accessory="edengo:wear_glasses")
    hand = play.progress.motes[0]

    def worn():
        return {shape.id for shape in play.game.draw().layers[-1] if "wear_" in getattr(shape, "id", "")}

    play.step(60, HOLD)
    assert not any(play.progress.own(photograph.Dust).gone_at)
    play.shown(lambda: hand.state == photograph.WARMING).step(200, x=-1).step(30, HOLD)
    assert (play.progress.amount, worn()) == (0, set())
    play.shown(lambda: play.progress.amount > 0.9)
    assert (worn(), "edengo:album_whole" in flags(play)) == ({"edengo:wear_scarf"}, False)
    assert "edengo:album_whole" in flags(play.finishes_after_a_reload())


def test_the_lantern_crosses_only_to_one_who_stands_near_and_reaches_out():
    play = AtTask(SKY, "sky_lantern").stand_at(32, 26).step(120).step(30, HOLD)
    assert play.progress.amount == 0
    share = play.stand_at(33, 21).step(60, HOLD).progress.amount
    assert play.step(30).progress.amount == share > 0
    play.finishes_after_a_reload()


def test_only_a_full_pull_rings_the_bell():
    play = AtTask(SKY, "sky_bell").stand_at(52, 15)
    rope = play.progress.motes[0]
    assert (play.step(30, HOLD).step(2).progress.amount, rope.state) == (0, 0)
    play.step(100, HOLD).step(2)
    assert rope.state == 1
    assert "edengo:act_7_bloomed" in flags(play.finishes_after_a_reload())


@pytest.mark.parametrize(
    ("task", "at"),
    [("sky_builders", (18, 23)), ("sky_photograph", None), ("sky_lantern", (33, 21)), ("sky_bell", (52, 15))],
)
@pytest.mark.long
def test_aimless_play_at_a_set_piece_lowers_no_total_and_leaves_it_to_be_finished(task, at):
    play = AtTask(SKY, task)
    before = totals(play.stand_at(*at) if at else play)
    wander(play, random.Random(task), 150)
    while play.game.panels:
        play.game.close()
    again = play.finishes_after_a_reload()
    assert ([name for name, value in before.items() if totals(again)[name] < value], play.faults) == ([], {})


def test_the_way_back_leads_to_the_ending_once_and_the_garden_stays_open():
    play = AtTask(SKY, "sky_homeward").stand_at(56, 30)
    play_until(play, lambda: play.game.outcome)
    assert (play.game.outcome, "edengo:circle_closed" in flags(play)) == ("ending:circle", True)
    play.game.go(SCHOOL)
    assert (play.step(30).game.scene, play.state.active) == (SCHOOL, [])
    assert "edengo:on" in {entity.id for entity in play.game.entities.values()}


@pytest.mark.long
def test_without_endings_the_story_closes_in_the_schoolyard():
    play = AtTask(SKY, "sky_homeward", without=(*ALONE, "endings")).stand_at(56, 30)
    play_until(play, lambda: is_done(play.game, "edengo:school_circle"))
    assert (play.step(30).game.scene, "edengo:circle_closed" in flags(play)) == (SCHOOL, True)
    assert "edengo:school_circle" in play.game.state(StoryState).heard
