"""Day and night."""

import math

from threehearts import Game, ticks
from threehearts_edengo.kinds.regions import afterwards, here, region_here
from threehearts_edengo.kinds.tasks import open_tasks
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.events import HourEvent
from threehearts_edengo.rules.feedback import emit
from threehearts_edengo.state import garden

DAWN, DUSK = 5.0, 20.0
_JUST_AFTER = 1e-9  # So that rounding never leaves the clock short of the hour.
HURRY = 40  # How much faster time passes for one who waits for it.


def hour(game: Game) -> float:
    fixed = here(game).hour
    if fixed is not None and (later := afterwards(game)) and later.hour is not None:
        return later.hour
    # A day starts at dawn, so that one night has one number.
    return (garden(game).days % 1 * 24 + DAWN) % 24 if fixed is None else fixed


def is_night(game: Game) -> bool:
    return not DAWN <= hour(game) < DUSK


def night_number(game: Game) -> int:
    return math.floor(garden(game).days)


def pass_time(game: Game) -> None:
    state = garden(game)
    step = 1 / ticks(tuning(game).day_seconds)
    wanted = next((task.hour for task, _ in open_tasks(game) if task.hour is not None), None)
    if state.chore and state.chore.kind == "rest":
        step *= HURRY
    elif wanted is not None:
        ahead = ((wanted - DAWN) / 24 - state.days) % 1
        step = 0 if ahead > 0.96 else min(ahead, step * HURRY)  # An hour late is near enough.
    _advance(game, step)


def skip_to(game: Game, hour: float) -> None:
    """Time only runs forwards, and of the hours that are skipped only the last strikes."""
    if (ahead := ((hour - DAWN) / 24 - garden(game).days) % 1) < 1 - 2 * _JUST_AFTER:
        _advance(game, ahead + _JUST_AFTER)


def _advance(game: Game, step: float) -> None:
    state = garden(game)
    before, state.days = state.days, state.days + step
    if (hours := int(state.days * 24)) != int(before * 24) and (region := region_here(game)) and region.hour is None:
        emit(game, HourEvent((hours + int(DAWN)) % 24, hours // 24))
