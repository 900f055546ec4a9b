"""The shapes of the bosses' great attacks, most of which are laid out by the hall and not only by their maker."""

import math
from collections.abc import Iterator
from dataclasses import replace

from pydantic import Field

from threehearts import maths
from threehearts_arcana.kinds.monsters import Pattern, Situation, Threat
from threehearts_arcana.rules.attack_patterns import Count, Delay, Size, Speed, to_the_wall
from threehearts_arcana.rules.devices import standing
from threehearts_arcana.rules.halls import box_of, floor_round, hall_of
from threehearts_arcana.rules.puddles import cell_of
from threehearts_arcana.state import Zone, run_of
from threehearts_ui import Rect
from threehearts_world import TILE


def _box(situation: Situation) -> Rect:
    return box_of(hall_of(situation.game, *situation.entity.position))


def _run(situation: Situation, x: float, y: float, angle: float, length: float, width: float) -> Zone:
    """A line that passes props, and ends at a wall."""
    gone = to_the_wall(situation.grid, x, y, maths.cos(angle), maths.sin(angle))
    return Zone(x, y, angle, length=max(1, min(length, gone)), width=width)


def _discs(situation: Situation, places: list[tuple[float, float]], radius: float, stagger: float) -> Iterator[Threat]:
    """One after another, leaving out those that would lie off the floor."""
    hall = hall_of(situation.game, *situation.entity.position)
    for index, (x, y) in enumerate(places):
        if cell_of(x, y) in hall:
            yield Threat(Zone(x, y, radius=radius), index * stagger)


class Pen(Pattern):
    """All the floor that walls shut the player in with. With `again`, it is struck once more so many seconds later."""

    again: Delay = 0

    def most_zones(self) -> int:
        return 2

    def lay(self, situation: Situation) -> Iterator[Threat]:
        hall = hall_of(situation.game, *situation.entity.position)
        pen = [cell for cell in floor_round(situation.grid, *situation.game.player.position) if cell in hall]
        if pen:
            box = box_of(pen)
            zone = Zone(box.left + 1, box.middle.y, length=box.width - 2, width=box.height)
            yield from (Threat(zone, delay) for delay in dict.fromkeys((0, self.again)))


class Wave(Pattern):
    """Shots that cross the hall abreast, in `lanes` rows, from the side far from the player. `gap` rows are open."""

    lanes: int = Field(default=10, ge=2, le=32)
    gap: int = Field(default=2, ge=1, le=31)
    speed: Speed = 240

    def most_zones(self) -> int:
        return self.lanes

    def lay(self, situation: Situation) -> Iterator[Threat]:
        box, player, gap = _box(situation), situation.game.player, min(self.gap, self.lanes - 1)
        width, eastward = box.height / self.lanes, player.x > box.middle.x
        own = int((player.y - box.top) // width)
        starts = [first for first in range(self.lanes - gap + 1) if 0 < max(first - own, own - first - gap + 1) <= 2]
        first = situation.game.random("arcana:patterns").choice(starts or [0])
        for lane in (*range(first), *range(first + gap, self.lanes)):
            x, y, way = box.middle.x, box.top + (lane + 0.5) * width, 1 if eastward else -1
            back, forth = (min(box.width / 2, to_the_wall(situation.grid, x, y, side, 0)) for side in (-way, way))
            if back + forth > TILE:  # A short lane starts late, and so keeps abreast.
                zone = Zone(x - way * back, y, 0 if eastward else math.pi, length=back + forth, width=width)
                yield Threat(zone, (box.width / 2 - back) / self.speed, "shot", self.speed)


class Spokes(Pattern):
    """Lines that run out from the monster all round, one of them through the player."""

    count: Count = 6
    length: Size = 320
    width: Size = 24

    def most_zones(self) -> int:
        return self.count

    def lay(self, situation: Situation) -> Iterator[Threat]:
        for index in range(self.count):
            angle = situation.angle + index * math.tau / self.count
            yield Threat(_run(situation, *situation.entity.position, angle, self.length, self.width))


class Procession(Pattern):
    """Discs that land in a row, from the monster through the player, `spacing` apart."""

    count: Count = 6
    radius: Size = 22
    spacing: Size = 44
    stagger: Delay = 0.12

    def most_zones(self) -> int:
        return self.count

    def lay(self, situation: Situation) -> Iterator[Threat]:
        ray = Zone(*situation.entity.position, situation.angle)
        before = min(self.count // 2, int(situation.distance // self.spacing))
        places = [ray.point_at(situation.distance + (index - before) * self.spacing) for index in range(self.count)]
        yield from _discs(situation, places, self.radius, self.stagger)


class Spiral(Pattern):
    """Discs that open outwards from the monster along `arms` curves, `spacing` apart, one of them by the player.

    Each curve leans `turn` degrees from straight out.
    """

    arms: int = Field(default=3, ge=1, le=8)
    count: Count = 7
    radius: Size = 20
    spacing: Size = 38
    turn: float = Field(default=48, ge=-80, le=80)
    stagger: Delay = 0.14

    def most_zones(self) -> int:
        return self.arms * self.count

    def lay(self, situation: Situation) -> Iterator[Threat]:
        lean, curve = math.radians(self.turn), [(self.spacing, 0.0)]
        for _ in range(self.count - 1):
            out, turned = curve[-1]
            x, y = out + self.spacing * maths.cos(lean), self.spacing * maths.sin(lean)
            curve.append((math.hypot(x, y), turned + maths.atan2(y, x)))
        _, own = min(curve, key=lambda point: abs(point[0] - situation.distance))
        for arm in range(self.arms):
            start = situation.angle - own + arm * math.tau / self.arms
            places = [Zone(*situation.entity.position, start + turned).point_at(out) for out, turned in curve]
            yield from _discs(situation, places, self.radius, self.stagger)


class Reflected(Pattern):
    """A pattern, and its mirror image across the middle of the hall. The image does not carry the monster."""

    pattern: Pattern

    def most_zones(self) -> int:
        return 2 * self.pattern.most_zones()

    def lay(self, situation: Situation) -> Iterator[Threat]:
        middle = _box(situation).middle.x
        for threat in self.pattern.threats(situation):
            yield threat
            zone = threat.zone
            image = replace(zone, x=2 * middle - zone.x, angle=math.pi - zone.angle)
            if threat.motion in ("still", "shot") and (zone.length or abs(image.x - zone.x) > 2 * zone.radius):
                yield threat._replace(zone=image)


class Lighthouse(Pattern):
    """A beam that turns round the monster in `count` steps of `arc` degrees, and reaches the player at the second."""

    count: Count = 5
    arc: float = Field(default=50, gt=0, le=360)
    radius: Size = 320
    stagger: Delay = 0.35

    def most_zones(self) -> int:
        return self.count

    def lay(self, situation: Situation) -> Iterator[Threat]:
        step = math.radians(self.arc) * situation.game.random("arcana:patterns").choice((-1, 1))
        for index in range(self.count):
            zone = Zone(*situation.entity.position, situation.angle + step * (index - 1), self.radius, arc=abs(step))
            yield Threat(zone, index * self.stagger)


class Forks(Pattern):
    """A line towards the player that splits in two at its end, and so on `splits` times."""

    splits: int = Field(default=2, ge=1, le=5)
    length: Size = 70
    width: Size = 22
    spread: float = Field(default=32, gt=0, le=90)
    stagger: Delay = 0.3

    def most_zones(self) -> int:
        return (2 << self.splits) - 1

    def lay(self, situation: Situation) -> Iterator[Threat]:
        tips = [(*situation.entity.position, situation.angle)]
        for level in range(self.splits + 1):
            lines = [_run(situation, x, y, angle, self.length, self.width) for x, y, angle in tips]
            yield from (Threat(line, level * self.stagger) for line in lines if line.length >= TILE or not level)
            turn = math.radians(self.spread) / (level / 2 + 1)
            whole = (line for line in lines if line.length == self.length)
            tips = [(*line.point_at(line.length), line.angle + side) for line in whole for side in (-turn, turn)]


class Indraught(Pattern):
    """Shots that fly in to the monster from all round, one of them through the player."""

    count: Count = 10
    length: Size = 260
    width: Size = 10
    speed: Speed = 200

    def most_zones(self) -> int:
        return self.count

    def lay(self, situation: Situation) -> Iterator[Threat]:
        for spoke in Spokes(count=self.count, length=self.length, width=self.width).lay(situation):
            zone = spoke.zone
            x, y = zone.point_at(zone.length)
            if zone.length > 2 * TILE:
                yield Threat(replace(zone, x=x, y=y, angle=zone.angle + math.pi), motion="shot", speed=self.speed)


class Swoop(Pattern):
    """The monster jumps to a device of its rule, and strikes as it lands. With none there, it does not attack."""

    radius: Size = 44

    def lay(self, situation: Situation) -> Iterator[Threat]:
        for placed in standing(run_of(situation.game).arena)[:1]:
            yield Threat(Zone(placed.x, placed.y, radius=self.radius), motion="leap")


VERBS = (Pen, Wave, Spokes, Procession, Spiral, Reflected, Lighthouse, Forks, Indraught, Swoop)
