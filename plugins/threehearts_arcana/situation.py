"""What a monster knows when it decides or aims."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from threehearts import Entity, Game, maths
from threehearts_arcana.state import Mind
from threehearts_world import Grid

if TYPE_CHECKING:
    from threehearts_arcana.monsters import Monster


class Situation:
    __slots__ = ("angle", "distance", "entity", "game", "grid", "mind", "monster")

    def __init__(self, game: Game, grid: Grid, entity: Entity, monster: Monster, mind: Mind) -> None:
        self.game, self.grid, self.entity, self.monster, self.mind = game, grid, entity, monster, mind
        dx, dy = game.player.x - entity.x, game.player.y - entity.y
        self.distance, self.angle = math.hypot(dx, dy), maths.atan2(dy, dx)  # to the player

    def walk(self, heading: float, pace: float = 1.0) -> None:
        """Go that way, at a multiple of its speed, until it next decides."""
        self.mind.heading, self.mind.pace = heading, pace

    def has_room(self, heading: float, distance: float = 14) -> bool:
        x, y = self.entity.x + maths.cos(heading) * distance, self.entity.y + maths.sin(heading) * distance
        return self.grid.fits(x, y, self.monster.foot, self.monster.flying)

    def sees_player(self) -> bool:
        return self.grid.reach(self.entity.x, self.entity.y, self.angle, self.distance) >= self.distance
