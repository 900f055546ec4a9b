"""The shapes that attacks take. A pattern lays its zones when the warning starts, and they never move."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from threehearts import maths
from threehearts_arcana.kinds.monsters import Pattern, Situation, Threat
from threehearts_arcana.state import Zone
from threehearts_world import Grid

Size = Annotated[float, Field(gt=0, le=2000)]
Count = Annotated[int, Field(ge=1, le=64)]
Delay = Annotated[float, Field(ge=0, le=5)]
Speed = Annotated[float, Field(ge=20, le=3000)]  # pixels a second
_RAIN_APART, _NEAREST_RAIN, _RAIN_TRIES = 1.8, 0.65, 12  # radii, a share of the scatter, and times
_GOLDEN_ANGLE = 2.4


def _line(situation: Situation, angle: float, length: float, width: float) -> Zone:
    """A line from the monster that ends at the first wall."""
    x, y = situation.entity.position
    return Zone(x, y, angle, length=max(1, situation.grid.reach(x, y, angle, length)), width=width)


class Circle(Pattern):
    """A disc round the monster or the player. With `inner`, its middle is safe."""

    radius: Size = 40
    inner: float = Field(default=0, ge=0)
    at: Literal["self", "player"] = "self"

    def lay(self, situation: Situation) -> Iterator[Threat]:
        middle = situation.entity if self.at == "self" else situation.game.player
        yield Threat(Zone(middle.x, middle.y, radius=self.radius, inner=self.inner))


class Cone(Pattern):
    """A sweep towards the player, `arc` degrees wide."""

    radius: Size = 44
    arc: float = Field(default=120, gt=0, le=360)

    def lay(self, situation: Situation) -> Iterator[Threat]:
        yield Threat(Zone(*situation.entity.position, situation.angle, self.radius, arc=math.radians(self.arc)))


class Line(Pattern):
    """A thrust towards the player that strikes its whole length at once."""

    length: Size = 90
    width: Size = 14

    def lay(self, situation: Situation) -> Iterator[Threat]:
        yield Threat(_line(situation, situation.angle, self.length, self.width))


class Charge(Pattern):
    """The monster itself rushes down the line."""

    length: Size = 120
    width: Size = 18
    speed: Speed = 360

    def lay(self, situation: Situation) -> Iterator[Threat]:
        yield Threat(_line(situation, situation.angle, self.length, self.width), motion="charge", speed=self.speed)


class Leap(Pattern):
    """The monster jumps to where the player stood, or to the boss's spawn, and strikes as it lands."""

    radius: Size = 44
    to: Literal["player", "boss_spawn"] = "player"

    def lay(self, situation: Situation) -> Iterator[Threat]:
        goal = situation.game.player.position if self.to == "player" else situation.grid.start(self.to)
        yield Threat(Zone(*goal, radius=self.radius), motion="leap")


class Shots(Pattern):
    """Projectiles, fanned `spacing` degrees apart."""

    count: Count = 1
    spacing: float = 20
    length: Size = 240
    width: Size = 7
    speed: Speed = 200
    stagger: Delay = 0

    def most_zones(self) -> int:
        return self.count

    def lay(self, situation: Situation) -> Iterator[Threat]:
        for index in range(self.count):
            angle = situation.angle + math.radians(self.spacing) * (index - self.count // 2)
            yield Threat(_line(situation, angle, self.length, self.width), index * self.stagger, "shot", self.speed)


class Rain(Pattern):
    """Discs that land one after another: the first on the player, the rest round them, and never in a heap."""

    count: Count = 4
    radius: Size = 26
    scatter: Size = 80
    stagger: Delay = 0.15

    def most_zones(self) -> int:
        return self.count

    def lay(self, situation: Situation) -> Iterator[Threat]:
        chance, (x, y) = situation.game.random("arcana:patterns"), situation.game.player.position
        yield Threat(Zone(x, y, radius=self.radius))
        turn, laid = chance.uniform(0, math.tau), [(x, y)]
        apart = min(self.radius * _RAIN_APART, self.scatter * _NEAREST_RAIN)
        for index in range(1, self.count):
            angle, far = turn + index * math.tau / (self.count - 1), self.scatter * chance.uniform(_NEAREST_RAIN, 1)
            # Beside a wall it tries other ways, and farther. With no room at all, it is left out.
            for attempt in range(_RAIN_TRIES):
                way = Zone(x, y, angle + attempt * _GOLDEN_ANGLE)
                at = way.point_at(situation.grid.reach(x, y, way.angle, far * (1 + attempt / _RAIN_TRIES)))
                if all(math.dist(at, other) >= apart for other in laid):
                    laid.append(at)
                    yield Threat(Zone(*at, radius=self.radius), index * self.stagger)
                    break


class Bars(Pattern):
    """Parallel lines from wall to wall, one of them on the player."""

    count: Count = 5
    width: Size = 22
    spacing: Size = 60
    angle: float = 90
    stagger: Delay = 0

    def most_zones(self) -> int:
        return self.count

    def lay(self, situation: Situation) -> Iterator[Threat]:
        grid, angle, player = situation.grid, math.radians(self.angle), situation.game.player
        cos, sin = maths.cos(angle), maths.sin(angle)
        for index in range(-(self.count // 2), self.count - self.count // 2):
            x, y = player.x - sin * index * self.spacing, player.y + cos * index * self.spacing
            if grid.tile_at(x, y).type != "wall":
                back, forth = (to_the_wall(grid, x, y, sign * cos, sign * sin) for sign in (-1, 1))
                zone = Zone(x - cos * back, y - sin * back, angle, length=max(1, back + forth), width=self.width)
                yield Threat(zone, abs(index) * self.stagger)


def to_the_wall(grid: Grid, x: float, y: float, dx: float, dy: float) -> float:
    """Props do not stop what falls from above."""
    blocked = (gone for gone in range(0, 640, 4) if grid.tile_at(x + dx * gone, y + dy * gone).type in ("wall", "door"))
    return next(blocked, 640) - 2


class Together(Pattern):
    """Several patterns under one warning, each `stagger` seconds after the last."""

    patterns: tuple[Pattern, ...] = Field(min_length=1, max_length=8)
    stagger: Delay = 0

    def most_zones(self) -> int:
        return sum(pattern.most_zones() for pattern in self.patterns)

    def lay(self, situation: Situation) -> Iterator[Threat]:
        for index, pattern in enumerate(self.patterns):
            for threat in pattern.lay(situation):
                yield threat._replace(delay=threat.delay + index * self.stagger)


VERBS = (Circle, Cone, Line, Charge, Leap, Shots, Rain, Bars, Together)
