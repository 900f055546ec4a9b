"""Act 3: the chain of giving, the supper, the mural and the river of lanterns."""

import math
from functools import cache

import pytest

from support import Play
from threehearts import Button, Input
from threehearts.sim.snapshot import Snapshot
from threehearts_edengo.bots.activities import demonstrate
from threehearts_edengo.kinds.tasks import is_done, tasks_of
from threehearts_edengo.rules.activities.act_3.giving import Errand
from threehearts_edengo.rules.activities.act_3.mural import COLUMNS, Mural
from threehearts_edengo.rules.activities.act_3.supper import Table
from threehearts_edengo.rules.aims import aims
from threehearts_edengo.rules.task_flow import holds_player, open_what_is_due
from threehearts_edengo.state import Progress, garden
from threehearts_story import StoryState
from threehearts_world import TILE, current_grid, tile_middle

REGION = "edengo:act_3"
WITHOUT = ("arcana", "alchemy")


@cache
def arrival():
    return Play(REGION, without=WITHOUT).game.snapshot().model_dump_json()


class Step:
    """The alley with the story brought to the start of one task."""

    def __init__(self, name):
        self.id = f"edengo:alley_{name}"
        self.load(arrival())
        for task in tasks_of(self.game, REGION):
            if task.id == self.id:
                self.activity = task.activity
                break
            if not task.optional:
                garden(self.game).tasks[task.id] = progress = Progress("done")
                task.activity.begin(self.game, progress)
                for action in task.then:
                    action.run(self.game)
        open_what_is_due(self.game)
        self.play.until(lambda: self.progress.stage == "doing")
        self.read()

    def load(self, text):
        self.play = Play(snapshot=Snapshot.model_validate_json(text), without=WITHOUT)
        self.game = self.play.game

    @property
    def progress(self):
        return garden(self.game).tasks[self.id]

    def read(self):
        while self.game.paused:
            self.play.tap()
        self.play.step(2)

    def press_at(self, at, ticks=1):
        self.game.player.position = tile_middle(*at)
        self.play.step(ticks, Button.INTERACT).step(2)
        self.read()

    def heard(self, dialogue):
        return dialogue in self.game.state(StoryState).heard

    def demonstrate(self, until):
        for _ in range(9000):
            if until():
                return
            self.play.advance(demonstrate(self.activity, self.game, self.progress) or Input())
            if self.game.paused:
                self.read()
        raise AssertionError("the demonstration did not get there")


def test_a_wrong_doorstep_or_wrong_words_get_a_reply_and_cost_nothing():
    step = Step("chain")
    doorsteps, tea, mam = step.activity.doorsteps, step.activity.links[0], garden(step.game).mam
    step.press_at(doorsteps["choe"].at)
    assert aims(step.game)[0].target is None
    for name, reply in tea.elsewhere.items():
        step.press_at(doorsteps[name].at)
        assert step.heard(reply)
    for ups, made in ((0, 0), (1, 0), (2, 1)):
        assert (step.progress.amount, step.progress.own(Errand).carrying) == (0, True)
        step.press_at(doorsteps["kim"].at)
        for _ in range(ups):
            step.play.step(y=-1).step()
        step.play.tap()
        step.read()
        assert step.progress.amount == made
    assert step.heard(tea.sayings[2].reply)
    assert "edengo:alley_kim_given" in step.game.state(StoryState).flags
    assert garden(step.game).mam == mam


def test_the_words_for_a_gift_are_pointed_at_and_clicked():
    step = Step("chain")
    doorsteps, tea, play = step.activity.doorsteps, step.activity.links[0], step.play
    step.press_at(doorsteps["choe"].at)
    step.press_at(doorsteps["kim"].at)
    first = next(item for item in step.game.draw().layers[-1] if getattr(item, "text", "") == tea.sayings[0].text)
    at = (round(first.x) + 4, round(first.y) + 4)
    play.step(pointer=at)
    assert step.progress.own(Errand).row == 0
    play.step(y=1, pointer=at).step(pointer=at)
    assert step.progress.own(Errand).row == 1
    play.step(1, Button.CLICK, pointer=(5, 5)).step()
    assert step.progress.own(Errand).row == 1
    play.choose(step.activity.not_yet)
    assert (step.progress.amount, holds_player(step.game), step.game.paused) == (0, False, False)
    step.press_at(doorsteps["kim"].at)
    play.choose(tea.sayings[tea.right].text)
    assert (step.progress.amount, step.game.state(StoryState).current.dialogue) == (1, tea.sayings[tea.right].reply)


def test_every_offer_that_can_be_made_has_its_own_reply():
    links = Step("chain").activity.links
    for index, link in enumerate(links):
        giver = links[index - 1].to
        assert set(link.elsewhere) == {later.to for later in links[index + 1 :]} - {giver}
    replies = [reply for link in links for reply in (*link.elsewhere.values(), *(it.reply for it in link.sayings))]
    assert len(set(replies)) == len(replies)


def test_the_presser_gets_the_tea_and_no_further_even_at_the_right_door():
    step = Step("chain")
    step.play.use_bot("edengo:presser")
    step.play.until(lambda: step.progress.own(Errand).carrying, 2000)
    step.game.player.position = tile_middle(*step.activity.doorsteps["kim"].at)
    step.play.until(lambda: step.progress.own(Errand).row is not None, 100).step(1200)
    assert step.progress.amount == 0


def test_rice_is_served_only_in_the_helping_that_is_wished_for():
    step = Step("supper")
    diner = step.activity.diners[2]
    step.press_at(step.activity.pot)
    for halves, served in ((1, 0), (diner.helping * 2 + 3, 0), (diner.helping * 2 + 1, 1)):
        step.press_at(diner.at, halves * 15)
        assert (step.progress.own(Table).served[2], step.progress.amount) == (served, step.activity.tray - served)


def test_the_last_bowl_is_the_cooks_and_not_the_empty_stools():
    step = Step("supper")
    step.progress.own(Table).served = [True] * len(step.activity.diners)
    step.press_at(step.activity.pot)
    assert aims(step.game)[0].target is None
    step.press_at(step.activity.spare_seat.at)
    assert (step.heard(step.activity.nobody_comes), step.progress.amount) == (True, 1)
    step.press_at(step.activity.cook_waits.at)
    step.press_at(step.activity.own_seat.at)
    assert is_done(step.game, step.id)
    assert current_grid(step.game).fits(*step.game.player.position, 5)


def test_paint_goes_where_the_brush_is_held_and_a_bare_wall_is_not_finished():
    step = Step("mural")
    step.press_at((26, 9.5))
    step.play.step(10, Button.INTERACT)
    assert not any(step.progress.own(Mural).cells)  # The brush is dry.
    step.play.step(40, y=1).tap().step(40, y=-1).step(5, Button.INTERACT)
    painted = [cell for cell, paint in enumerate(step.progress.own(Mural).cells) if paint]
    assert painted
    assert all(abs(cell % COLUMNS - COLUMNS / 2) < 5 for cell in painted)
    step.play.step(110, x=1, y=1).tap()
    assert (holds_player(step.game), step.progress.stage) == (False, "doing")
    assert sum(map(bool, step.progress.own(Mural).cells)) == len(painted)


def test_coming_back_to_the_alley_frees_a_gardener_who_left_with_the_brush():
    step = Step("mural")
    step.press_at((26, 9.5))
    assert holds_player(step.game)
    for region in ("edengo:act_1", REGION):
        step.game.go(region)
        step.play.step(5)
    assert not holds_player(step.game)


def test_the_flame_must_be_held_and_reaches_only_so_far():
    step = Step("river")
    river = step.activity
    far = max(river.wicks, key=lambda wick: math.dist(wick.at, river.source))
    step.press_at(far.at, 70)
    step.press_at(river.wicks[0].at, 10)
    assert not any(mote.state for mote in step.progress.motes)
    step.press_at(river.wicks[0].at, 70)
    assert [mote.state for mote in step.progress.motes[:2]] == [1, 0]


@pytest.mark.parametrize(
    ("name", "midway"),
    [
        ("chain", lambda progress: progress.amount == 1 and progress.own(Errand).row is not None),
        ("supper", lambda progress: sum(progress.own(Table).served) >= 3 and progress.own(Table).diner is not None),
        ("mural", lambda progress: progress.amount > 0.4),
        ("river", lambda progress: sum(mote.state for mote in progress.motes) > 9),
    ],
)
@pytest.mark.long
def test_a_set_piece_is_finished_after_a_reload_midway(name, midway):
    step = Step(name)
    step.demonstrate(lambda: midway(step.progress))
    before = step.progress
    step.load(step.game.snapshot().model_dump_json())
    assert step.progress == before
    step.game.draw()
    step.demonstrate(lambda: is_done(step.game, step.id))
    step.game.draw()
    assert not step.play.faults


def test_every_open_tile_is_joined_to_the_spawn():
    game = Step("arrive").game
    grid = current_grid(game)
    free = {(x, y) for x in range(grid.width) for y in range(grid.height) if grid.fits(*tile_middle(x, y), 5)}
    pending = [(int(game.player.x // TILE), int(game.player.y // TILE))]
    while pending:
        x, y = pending.pop()
        near = free & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        free -= near
        pending += near
    assert not free
