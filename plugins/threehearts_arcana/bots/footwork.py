"""The distance at which a bot fights, which it reads off its weapon as a player would."""

import math
from typing import NamedTuple

from threehearts import Game, maths, ticks
from threehearts_arcana.kinds.skills import Move
from threehearts_arcana.rules.hero import current_move
from threehearts_arcana.rules.techniques import Bolt
from threehearts_arcana.rules.weapons import moveset, reach_of
from threehearts_arcana.state import Hero
from threehearts_world import Grid, avatar

_SURE_SHARE = 0.94  # of the reach
_ROOM_BEHIND = 14
_WAYS_BACK = (0, 0.8, -0.8, 1.4, -1.4)


class Measure(NamedTuple):
    """Gaps between the player and a foe's edge."""

    least: float  # Nearer than this, it backs away.
    most: float  # Farther than this, it closes in.
    reach: float  # Within this, it attacks.
    thrown: bool


def measure(game: Game) -> Measure:
    held = moveset(game)
    return game.cached((Measure, held.id), lambda: _measure_of(held.moves[0]))


def _measure_of(move: Move) -> Measure:
    reach, thrown = reach_of(move) * _SURE_SHARE, any(isinstance(one, Bolt) for one in move.techniques)
    least = min(move.sweet_spot.beyond + 6, reach * 0.8) if move.sweet_spot and move.sweet_spot.multiplier > 1 else 0
    return Measure(least, least + (reach - least) * 0.6, reach, thrown)


def can_hit(game: Game, grid: Grid, at: tuple[float, float], radius: float) -> bool:
    """Whether an attack from here would land on a body of that size."""
    wanted, (x, y) = measure(game), game.player.position
    gap = math.dist((x, y), at) - radius
    if gap >= wanted.reach or not wanted.thrown:
        return gap < wanted.reach
    return grid.reach(x, y, maths.atan2(at[1] - y, at[0] - x), gap) >= gap - 4


def ways_back(game: Game, grid: Grid, at: tuple[float, float]) -> list[float]:
    """The open headings that lead away from a place, straightest first."""
    (x, y), radius = game.player.position, avatar(game).radius
    away = maths.atan2(y - at[1], x - at[0])
    headings = (away + turn for turn in _WAYS_BACK)
    return [one for one in headings if grid.reach(x, y, one, _ROOM_BEHIND, radius, over_gaps=False) >= _ROOM_BEHIND]


def ticks_rooted(game: Game, hero: Hero) -> float:
    """How much walking time the present move will still cost."""
    move = current_move(game, hero)
    if move is None:
        return 0
    winding = max(0, ticks(move.windup) - hero.age)
    return winding + (ticks(move.windup + move.recovery) - hero.age - winding) * (1 - move.pace)
