"""What a moving body does to the liquid and powder in its way, and what rushing liquid does to it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from threehearts import TICKS_PER_SECOND, Game
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import CELL
from threehearts_alchemy.state import Flesh
from threehearts_ui import Rect
from threehearts_world import show_effect

if TYPE_CHECKING:
    from threehearts_alchemy.rules.matter import Matter, Swept

_PLUNGES, _LEAPS, _WADES, _THUMPS = 100, 120, 30, 200  # The least speeds, in pixels a second.
_FLANK = 2 * CELL
_A_TORRENT = 0.15  # The share of a body that flying liquid must cover to push with all its force.


def wade(game: Game, matter: Matter, flesh: Flesh, swept: Swept, size: tuple[int, int]) -> None:
    """Call it after a move, while `flesh` still has its speed. It sets how far the body is under."""
    (wide, tall), before, flesh.submerged = size, flesh.submerged, swept.submerged
    left, drop = swept.x - wide / 2, flesh.vy / TICKS_PER_SECOND
    if before or swept.submerged:
        if flesh.vy > _PLUNGES:
            path = Rect(left - _FLANK, swept.y - drop - CELL, wide + 2 * _FLANK - 1, drop + 1)
            if matter.scatter(path, "liquid", flesh.vx / 3, -flesh.vy * 1.1 - 30, flesh.vy * 0.7):
                # It is in the hole that it has made, and no less under for that.
                flesh.submerged = min(1, max(swept.submerged, before + drop / tall))
            if not before:
                show_effect(game, "alchemy:splash", swept.x, swept.y, -math.pi / 2)
        elif 0 < swept.submerged < 1:
            surface = swept.y - swept.submerged * tall
            if flesh.vy < -_LEAPS:
                matter.scatter(Rect(left - _FLANK, surface, wide + 2 * _FLANK, 0), "liquid", flesh.vx, flesh.vy, 50)
            elif abs(flesh.vx) > _WADES:
                bow = Rect(swept.x + math.copysign(wide / 2 + CELL, flesh.vx), surface, 0, CELL)
                matter.scatter(bow, "liquid", flesh.vx * 1.8, -abs(flesh.vx) - 50, 0)
    elif swept.floor and flesh.vy > _THUMPS:
        matter.scatter(Rect(left - CELL, swept.y, wide + 2 * CELL, CELL), "powder", 0, -flesh.vy / 2, flesh.vy / 2)
    if matter.flying.item(0):
        count, speed = matter.current(Rect(left, swept.y - tall, wide, tall))
        covered = min(1, count * CELL * CELL / (wide * tall * _A_TORRENT))
        most = tuning(game).upheaval.current_push * covered * covered / TICKS_PER_SECOND
        flesh.vx += max(-most, min(speed - flesh.vx, most)) if abs(speed) > abs(flesh.vx) else 0
