"""A lion wakes at once on its trigger. Its scene waits for a quiet moment, and for a while after the last one."""

from threehearts import Game, ticks
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.tasks import activities, open_tasks
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import lion_riding
from threehearts_edengo.rules.discovering import is_free_to_explore
from threehearts_edengo.rules.lion_companions import greet
from threehearts_edengo.state import garden
from threehearts_story import stage


def _is_quiet(game: Game) -> bool:
    state = garden(game)
    return (
        is_free_to_explore(game)
        and not (state.exploring.effort or state.reckoners or lion_riding.is_afloat(game))
        and all(bubble.idle for bubble in state.bubbles)
        and all(progress.stage == "doing" and not (task.camera or task.ring) for task, progress in open_tasks(game))
        and not any(game.guarded(activity.pose, game, progress) for activity, progress in activities(game))
    )


def play_when_due(game: Game) -> None:
    state, rules, lions = garden(game), tuning(game).exploring, game.content.of(Lion)
    exploring = state.exploring
    waiting = [id for id in exploring.to_wake if id in lions and id in state.lions]
    if not (waiting and _is_quiet(game)):
        exploring.calm_since = state.clock
        return
    called = state.lion.name if state.lion and state.lion.name in waiting else None  # The player has asked for it.
    rested = exploring.woke_at is None or state.clock - exploring.woke_at >= ticks(rules.between_wakings)
    if (called or rested) and state.clock - exploring.calm_since >= ticks(rules.calm_before_waking):
        lion = lions[called or waiting[0]]
        exploring.to_wake.remove(lion.id)
        exploring.woke_at = exploring.calm_since = state.clock
        lion_riding.set_down(game)
        if lion.wakes:
            stage(game, lion.wakes)
        greet(game, lion)


def note_interruption(game: Game) -> None:
    """The quiet is counted afresh after every dialogue."""
    garden(game).exploring.calm_since = garden(game).clock
