"""Bolts that come back to the hand that threw them."""

import math

from threehearts import Game, maths, ticks
from threehearts_arcana.state import Cut
from threehearts_world import Grid

_GIVES_UP_AT = ticks(6)  # A slow one might follow the player for ever.


def turn_back(game: Game, grid: Grid, cuts: list[Cut], passed: float) -> None:
    """Call it before they fly, so that none ends where it should have turned."""
    for cut in cuts:
        if cut.returns and cut.age + passed >= cut.lasts:
            cut.returns, cut.homing, cut.pierces, cut.knockback, cut.age, cut.struck = False, True, True, 0, 0, []
        if cut.homing:
            zone, (x, y) = cut.zone, game.player.position
            zone.angle = maths.atan2(y - zone.y, x - zone.x)
            way = grid.reach(zone.x, zone.y, zone.angle, math.hypot(x - zone.x, y - zone.y))
            cut.lasts = min(_GIVES_UP_AT, cut.age + way / cut.speed)
