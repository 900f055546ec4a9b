"""`edengo:story` does all that each region offers before it walks on. `edengo:presser` only walks up and presses.

`edengo:follower` walks to where the leaf points, and presses or holds the key.
"""

from threehearts import Button, Game, Input
from threehearts_edengo.bots import chores, circle, friendship, making
from threehearts_edengo.bots.activities import demonstrate
from threehearts_edengo.bots.exploring import walk_out
from threehearts_edengo.bots.moves import HOLD, WAIT, use
from threehearts_edengo.kinds.regions import here, region_here, the_path
from threehearts_edengo.kinds.tasks import is_done, is_told, open_tasks, tasks_of
from threehearts_edengo.rules import bag, goals, unlocking, visits
from threehearts_edengo.rules.activities.errands import Until
from threehearts_edengo.rules.aims import aims
from threehearts_edengo.rules.chores import building, guests
from threehearts_edengo.rules.interacting import offered
from threehearts_edengo.rules.lion_companions import sleeping
from threehearts_edengo.rules.task_flow import holds_player
from threehearts_edengo.state import garden
from threehearts_edengo.view import heart
from threehearts_hub import SCENE, Door, door_position
from threehearts_story import DIALOGUE_PANEL, is_revealed
from threehearts_ui import cursor_of
from threehearts_world import choose_row, nudge, read_on, tap, tile_middle, walk_to

_THINK_EVERY = 3
_HOLD_TICKS = 150
_CARE_ROWS = {"talk": 1, "play": 2, "gift": 3}


class Gardener:
    def __init__(self, *, only_presses: bool = False, holds_key: bool = False) -> None:
        self._only_presses, self._holds_key = only_presses, holds_key
        self._wish = ""
        self._at_home_before: int | None = None
        self._walking = WAIT

    def answer(self, game: Game) -> Input | None:
        if game.paused:
            self._walking = WAIT
            return self._in_panel(game)
        if region_here(game) is None:
            return self._outside(game)
        if leaving := walk_out(game):
            return leaving
        if game.tick % _THINK_EVERY and (self._walking.move_x or self._walking.move_y) and not holds_player(game):
            return self._walking._replace(buttons=0)
        self._wish = ""
        given = self._press_things(game) if self._only_presses else self._in_region(game)
        self._walking = given or WAIT
        return given

    def _outside(self, game: Game) -> Input | None:
        if game.scene != SCENE:  # An ending.
            return Input(buttons=Button.INTERACT.value if game.tick % 90 == 0 else 0)
        door = next((door for door in game.content.of(Door).values() if door.panel == "edengo:path"), None)
        return use(game, door_position(game, door.id)) if door else None

    def _in_panel(self, game: Game) -> Input:
        panel = game.panels[-1]
        if panel == DIALOGUE_PANEL:
            return read_on(game, is_revealed(game))
        if self._wish == friendship.WISH:
            return friendship.in_panel(game)
        if given := making.in_panel(game, thinks=not self._only_presses):
            return given
        if not self._only_presses and (given := circle.choose_friend(game)):
            return given
        if panel == "edengo:wardrobe":
            return choose_row(game, 3)
        if panel in ("edengo:path", "edengo:gift"):
            return choose_row(game, 0)
        if self._wish and panel == "edengo:lion":
            return choose_row(game, _CARE_ROWS[self._wish])
        if self._wish and panel == "edengo:heart":
            awake = (id for id in garden(game).lions if id in game.content["lions"])
            lion = chores.lion_to_talk_to(game) or next(awake, None)
            if lion:
                away = [one.id for one in heart.lions(game)].index(lion) - cursor_of(game)
                step = (away > 0) - (away < 0)
                return tap(game) if not away else nudge(game, y=step) if abs(away) >= 7 else nudge(game, x=step)
        return tap(game, Button.PAUSE)

    def _press_things(self, game: Game) -> Input:
        target = next((aim.target for aim in aims(game) if aim.target), None)
        going = walk_to(game, target, 12) if target and not holds_player(game) else None
        if not self._holds_key:
            return going or (tap(game) if offered(game) or holds_player(game) else WAIT)
        chore, press = garden(game).chore, HOLD if game.tick % _HOLD_TICKS else WAIT
        if chore and chore.kind in ("water", "build", "sit"):
            return HOLD
        return going or (press if offered(game) or holds_player(game) or chore else WAIT)

    def _in_region(self, game: Game) -> Input | None:
        tasks = sorted(open_tasks(game), key=lambda pair: not pair[0].optional)
        if step := visits.step_in_play(game):
            tasks = [pair for pair in tasks if pair[0].id == step]
        playing = [(task.activity, it) for task, it in tasks if task.activity and it.stage == "doing"]
        if holds_player(game):
            shown = (demonstrate(one, game, it) for one, it in playing if one.holds_player(game, it))
            return next(filter(None, shown), WAIT)
        if chore := garden(game).chore:
            return chores.carry_on(game, chore)
        if given := making.keep_beds(game):
            return given
        for activity, progress in playing:
            if not isinstance(activity, Until):
                return demonstrate(activity, game, progress) or WAIT
            for goal in activity.unmet(game):
                if isinstance(goal, goals.GatheredLight) and (given := friendship.seek_company(game)):
                    self._wish = friendship.WISH
                    return given
                given, self._wish = chores.pursue(game, goal)
                if given:
                    return given
        if len(playing) < len(tasks):
            return WAIT
        if self._at_home_before is None:
            self._at_home_before = circle.brought_home(game)
        if circle.brought_home(game) == self._at_home_before and (given := circle.bring_one(game)):
            return given
        return friendship.play_what_waits_here(game) or self._leave_nothing_undone(game) or self._walk_on(game)

    def _leave_nothing_undone(self, game: Game) -> Input | None:
        region = here(game)
        for site in building.unbuilt(game):
            return chores.build(game, site) or WAIT
        if region.mailbox and (guests.expected(game) or guests.next_guest(game)):
            return chores.welcome(game) or WAIT
        for goal in (goal for lion in sleeping(game) for goal in lion.trigger if isinstance(goal, goals.Goal)):
            wants_tidying = isinstance(goal, goals.Deed) and goal.name == "tidy"
            keeper = region.night_garden and region.night_garden.keeper in garden(game).companions
            if wants_tidying and keeper and (bag.times_done(game, "tidy") < region.act or region.gate_on is None):
                return chores.tidy(game) or WAIT
            if isinstance(goal, goals.Decorated) and goal.region == region.id:
                return chores.pursue(game, goal)[0]
        return None

    def _walk_on(self, game: Game) -> Input | None:
        region, furthest = here(game), unlocking.frontier(game)
        if region.gate_back and _is_awaited_behind(game):
            return chores.work_at(game, tile_middle(*region.gate_back))
        if furthest is not region:
            onward = region.gate_on if unlocking.neighbour(game, region, 1) is furthest else None
            way = onward or region.signpost or region.gate_on
            return chores.work_at(game, tile_middle(*way)) if way else None
        unfinished = unlocking.neighbour(game, region, 1) or any(
            not is_done(game, task.id) for task in tasks_of(game, region.id) if not task.optional
        )
        return (chores.tend(game) or WAIT) if unfinished else None


def _is_awaited_behind(game: Game) -> bool:
    """The path has been walked to its end, and the story goes on in an earlier region."""
    regions = the_path(game)
    last = {task.id for task in tasks_of(game, regions[-1].id)}
    if not is_told(game, regions[-1]):
        return False
    behind = (tasks_of(game, region.id) for region in regions if region.act < here(game).act)
    return any(
        any(last.intersection(task.after) for task in tasks) and not all(is_done(game, task.id) for task in tasks)
        for tasks in behind
    )
