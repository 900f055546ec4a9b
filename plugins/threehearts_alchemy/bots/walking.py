"""How a bot gets along a way, and how it casts as it goes."""

import math
from collections.abc import Sequence
from itertools import pairwise

from threehearts import FULL_TILT, Game, Input
from threehearts_alchemy.kinds.units import Place
from threehearts_alchemy.rules.bodies import middle_of
from threehearts_alchemy.rules.hero import JUMP
from threehearts_alchemy.rules.wand import BUTTONS, button_for
from threehearts_alchemy.state import Flesh, run_of
from threehearts_world import to_view

SHOT, DIG, BARRIER = "alchemy:shot", "alchemy:dig", "alchemy:barrier"
_PACE = 20  # pixels between the points that it walks by
_LOST_AFTER = 50  # ticks


def steer(game: Game, target: Place) -> Input:
    """Run, swim, jump or hover, to bring the player's middle to a place."""
    hero, flesh, (x, y) = run_of(game).hero, game.component(game.player, Flesh), middle_of(game, game.player)
    across = 0 if abs(target[0] - x) < 3 else 1 if target[0] > x else -1
    swimming = flesh.submerged > 0.4
    low = target[1] < y - (6 if swimming else 22 if flesh.grounded else 2)
    rises = low or (hero.blocked > 0 and target[1] < y + 12) or (swimming and flesh.breath_used > 0.6)
    rested = not flesh.grounded or (hero.hover_used < 0.3 and not game.held(JUMP))
    dives = swimming and not rises and target[1] > y + 4
    return Input(across * FULL_TILT, FULL_TILT * dives, int(JUMP) if rises and rested else 0, to_view(game, *target))


def cast(game: Game, given: Input, spell: str, at: Place) -> Input:
    """The same input, which also casts a spell if the wand is ready."""
    button = 0 if run_of(game).hero.recharge else button_for(game, spell) or 0
    return given._replace(buttons=given.buttons | int(button), pointer=to_view(game, *at))


def casts(given: Input) -> bool:
    return any(given.buttons & button for button in BUTTONS)


class Walker:
    """It keeps its place on a way, and knows when it is getting no further."""

    def __init__(self) -> None:
        self._way: list[Place] = []
        self._next = self.stalled = 0
        self._nearest = math.inf

    @property
    def arrived(self) -> bool:
        return self._next >= len(self._way)

    def take(self, game: Game, turns: Sequence[Place]) -> None:
        """Join a new way at its nearest point."""
        self._way = [
            (ax + (bx - ax) * step / steps, ay + (by - ay) * step / steps)
            for (ax, ay), (bx, by) in pairwise(turns)
            for steps in [math.ceil(math.dist((ax, ay), (bx, by)) / _PACE)]
            for step in range(1, steps + 1)
        ] or [*turns[-1:]]
        self.rejoin(game)

    def rejoin(self, game: Game) -> None:
        here = middle_of(game, game.player)
        self._next = min(range(len(self._way)), key=lambda index: math.dist(here, self._way[index]), default=0)
        self._nearest, self.stalled = math.inf, 0

    def target(self, game: Game) -> Place:
        """The point to make for on this tick."""
        x, y = middle_of(game, game.player)
        for index in range(min(self._next + 4, len(self._way) - 1), self._next - 1, -1):
            to_x, to_y = self._way[index]
            next_y = self._way[min(index + 1, len(self._way) - 1)][1]
            level = abs(next_y - to_y) < _PACE / 2
            fallen_past = 0 < y - to_y < 70 and next_y - to_y > _PACE * 0.8 and abs(to_x - x) < 50
            if fallen_past or (abs(to_x - x) < 12 and (abs(to_y - y) < 70 if level else -40 < to_y - y < 30)):
                self._next, self._nearest = index + 1, math.inf
                break
        if self.stalled % _LOST_AFTER == _LOST_AFTER - 1:  # It may have fallen past.
            ahead = range(min(self._next, len(self._way) - 1), len(self._way))
            self._next = min(ahead, key=lambda index: math.dist((x, y), self._way[index]) + _PACE * (index > ahead[0]))
        target = self._way[min(self._next, len(self._way) - 1)]
        far = math.dist((x, y), target)
        self._nearest, self.stalled = (far, 0) if far < self._nearest - 2 else (self._nearest, self.stalled + 1)
        return target

    def must_dig(self, game: Game, target: Place) -> Place | None:
        """Where to dig, if nothing else has got it on."""
        walled_in = run_of(game).hero.blocked > _LOST_AFTER / 2 or self.stalled > 3 * _LOST_AFTER
        if self.stalled <= _LOST_AFTER or not walled_in:
            return None
        if math.dist(target, middle_of(game, game.player)) < _PACE:  # So near a point gives no true direction.
            target = self._way[min(self._next + 1, len(self._way) - 1)]
        return target[0], target[1] + (self.stalled // 120 % 3 - 1) * 8 * (self.stalled > 240)
