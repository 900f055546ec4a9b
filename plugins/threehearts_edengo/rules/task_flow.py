"""Tasks open, are played, and close."""

import math

from threehearts import Game, ticks
from threehearts_edengo.kinds.regions import Region
from threehearts_edengo.kinds.tasks import Activity, Task, activities, is_done, open_tasks, tasks_of
from threehearts_edengo.rules import visits
from threehearts_edengo.rules.events import TaskEvent
from threehearts_edengo.rules.feedback import emit
from threehearts_edengo.rules.light import give_light, pour
from threehearts_edengo.state import Progress, Stage, Walker, garden
from threehearts_story import holds, talk

_SET_PIECE_REACH = 170
_MOST_MISFITS = 8  # of one task
_GATHERING_TICKS = ticks(3)  # How long an intro waits for people to reach their places.


def open_what_is_due(game: Game) -> None:
    state = garden(game)
    state.active = [
        task.id
        for task in tasks_of(game, game.scene)
        if not is_done(game, task.id)
        and (task.id in state.tasks or (all(is_done(game, id) for id in task.after) and holds(game, task.when)))
    ]
    state.active += filter(None, [visits.step_in_play(game)])
    for id in state.active:
        state.tasks.setdefault(id, Progress())


def holds_player(game: Game) -> bool:
    """A task with no activity is a scene, and the gardener stands still for it."""
    return any(
        game.guarded(task.activity.holds_player, game, progress) and progress.stage == "doing"
        if task.activity
        else task.intro or task.outro
        for task, progress in open_tasks(game)
    )


def in_set_piece(game: Game) -> bool:
    """Whether the player is at something that small talk would get in the way of."""
    if garden(game).friendship.playing:
        return True
    targets = (game.guarded(one.target, game, progress) for one, progress in activities(game) if not one.chatty)
    return any(at is None or math.dist(at, game.player.position) < _SET_PIECE_REACH for at in targets)


def tick(game: Game) -> None:
    for task, progress in open_tasks(game):
        if game.paused:
            return
        progress.clock += 1
        if progress.stage == "new":
            if not task.intro or progress.clock > _GATHERING_TICKS or _all_in_place(game, task):
                _begin(game, task, progress)
        elif progress.stage == "doing":
            if task.activity is None or game.guarded(task.activity.tick, game, progress):
                _set_stage(progress, "closing")
                garden(game).subject = ""
                if task.outro:
                    talk(game, task.outro, dims=False)
        else:
            _close(game, task, progress)


def _all_in_place(game: Game, task: Task) -> bool:
    staged = (entity for entity in game.entities.values() if entity.id in task.stage or task.ring)
    return garden(game).tasks[task.id].clock > 2 and all(
        entity is game.player or game.component(entity, Walker).arrived for entity in staged
    )


def _set_stage(progress: Progress, stage: Stage) -> None:
    progress.stage, progress.clock = stage, 0


def _begin(game: Game, task: Task, progress: Progress) -> None:
    _set_stage(progress, "doing")
    if task.activity:
        game.guarded(task.activity.begin, game, progress)
    garden(game).subject = ""
    if task.intro:
        garden(game).bubbles = []
        talk(game, task.intro, dims=False)


def _close(game: Game, task: Task, progress: Progress) -> None:
    _set_stage(progress, "done")
    if task.aim:
        game.shell.play("edengo:task_done")
    give_light(game, task.light, *game.player.position, task.mam)
    for action in task.then:
        game.guarded(action.run, game)
    emit(game, TaskEvent(task.id))
    visits.close_if_over(game)
    open_what_is_due(game)
    game.shell.save_soon()


def skip(game: Game, region: Region) -> None:
    """Leave the region's story as a player would have."""
    for task in tasks_of(game, region.id):
        if is_done(game, task.id) or not all(is_done(game, id) for id in task.after):
            continue
        if task.optional and not holds(game, task.when):
            continue
        grant(game, task)


def grant(game: Game, task: Task) -> None:
    state = garden(game)
    progress = state.tasks[task.id] = Progress("done")
    if task.activity:
        game.guarded(task.activity.begin, game, progress)
        game.guarded(task.activity.skip, game, progress)
    state.mam += task.mam // 2  # The rest would have gone on building.
    pour(game, game.content.of(Region)[task.region], task.light)
    for action in task.then:
        if not action.fleeting:
            game.guarded(action.run, game)


def fit_to_content(game: Game) -> None:
    """An edit or an absent mod may have removed a task, or changed what its progress means."""
    state, tasks = garden(game), game.content.of(Task)
    state.active = [id for id in state.active if id in tasks]
    for id, progress in state.tasks.items():
        activity = tasks[id].activity if id in tasks else None
        if activity and progress.stage != "new" and (id in state.misfits or not activity.fits(progress)):
            state.tasks[id] = _fitting(game, id, activity, progress)


def _fitting(game: Game, id: str, activity: Activity, progress: Progress) -> Progress:
    """What no longer fits is kept, and goes on when the task has that shape again."""
    state = garden(game)
    kept = [one for one in state.misfits.pop(id, ()) if one.stage == progress.stage] + [progress]
    found = next((one for one in kept if activity.fits(one)), None)
    if misfits := [one for one in kept if not activity.fits(one)]:
        state.misfits[id] = misfits[-_MOST_MISFITS:]
    if found is None:
        found = state.tasks[id] = Progress(progress.stage)
        activity.begin(game, found)
        if found.stage != "doing":
            state.quiet = True
            activity.skip(game, found)
            state.quiet = False
    return found
