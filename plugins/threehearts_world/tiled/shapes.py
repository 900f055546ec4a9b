"""The outlines that block the way."""

import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple

from threehearts import maths

Pair = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
TILE_BITS = (1 << 28) - 1


class Shape(NamedTuple):
    type: str  # "wall", "water", "lava" or "pit"
    points: tuple[Pair, ...]
    closed: bool
    box: Box

    @classmethod
    def of(cls, type: str, points: Iterable[Pair], closed: bool = True) -> "Shape":
        points = tuple(points)
        return cls(type, points, closed, box_round(points))

    def moved(self, x: float, y: float) -> "Shape":
        return Shape.of(self.type, ((a + x, b + y) for a, b in self.points), self.closed)

    def meets(self, box: Box) -> bool:
        if not overlap(self.box, box):
            return False
        edges = list(itertools.pairwise(self.points + self.points[:1] if self.closed else self.points))
        if any(_crosses(start, end, box) for start, end in edges):
            return True
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        passed = sum((ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges)
        return self.closed and passed % 2 == 1


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def box_round(points: Iterable[Pair]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def rectangle(width: float, height: float) -> list[Pair]:
    return [(0, 0), (width, 0), (width, height), (0, height)]


def ellipse(width: float, height: float) -> list[Pair]:
    angles = (step * math.tau / 16 for step in range(16))
    return [((1 + maths.cos(angle)) * width / 2, (1 + maths.sin(angle)) * height / 2) for angle in angles]


def capsule(width: float, height: float) -> list[Pair]:
    """A rectangle whose two short sides are half circles."""
    radius, points = min(abs(width), abs(height)) / 2, []
    xs, ys = (max(0, width) - radius, min(0, width) + radius), (max(0, height) - radius, min(0, height) + radius)
    for quarter, (x, y) in enumerate(((xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1]))):
        for angle in ((4 * quarter + step) * math.tau / 16 for step in range(5)):
            points.append((x + maths.cos(angle) * radius, y + maths.sin(angle) * radius))
    return points


def placed(points: Iterable[Pair], x: float, y: float, degrees: float, scale: float = 1) -> list[Pair]:
    """Turned clockwise about 0, 0, moved by x, y, and then scaled."""
    cos, sin = round(maths.cos(math.radians(degrees)), 12), round(maths.sin(math.radians(degrees)), 12)
    return [((x + a * cos - b * sin) * scale, (y + a * sin + b * cos) * scale) for a, b in points]


def flipped(points: Iterable[Pair], gid: int, width: float, height: float) -> list[Pair]:
    """Points of the unit square, flipped as `gid` says and stretched to a size."""
    turned = ((y, x) if gid & FLIP_DIAGONAL else (x, y) for x, y in points)
    return [((1 - x if gid & FLIP_X else x) * width, (1 - y if gid & FLIP_Y else y) * height) for x, y in turned]


def _crosses(start: Pair, end: Pair, box: Box) -> bool:
    first, last = 0.0, 1.0
    for at, to, low, high in zip(start, end, box[:2], box[2:], strict=True):
        if at != to:
            near, far = sorted(((low - at) / (to - at), (high - at) / (to - at)))
            first, last = max(first, near), min(last, far)
        elif not low < at < high:
            return False
    return first < last
