"""Measures how much of a stretch of cave is clear air, solid, liquid or gas. It only reads."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from threehearts_alchemy.kinds.materials import LineKind
from threehearts_alchemy.kinds.units import CELL, METRE, Place
from threehearts_alchemy.rules import kernel as k
from threehearts_alchemy.rules.matter import Matter

Reading = tuple[float, float]  # The shares of what a line predicts, and of its opposite.
_STATES: dict[LineKind, tuple[list[int], list[int]]] = {
    "vent": ([k.EMPTY], [k.GAS]),
    "vein": ([k.SOLID, k.POWDER], [k.LIQUID]),
    "damp": ([k.LIQUID], [k.SOLID, k.POWDER]),
}
_STRIDE = 2  # cells; every other one in each direction is counted


def paced(way: Sequence[Place], metres: int | None = None) -> list[Place]:
    """Points a metre apart along a way, to its end or for so many metres."""
    gone = np.cumsum([0, *(math.dist(a, b) / METRE for a, b in pairwise(way))])
    at = np.arange(min(int(gone[-1]), metres or int(gone[-1])) + 1)
    xs, ys = (np.interp(at, gone, axis).round().tolist() for axis in zip(*way, strict=True))
    return list(zip(xs, ys, strict=True))


def is_plugged(matter: Matter, way: Sequence[Place]) -> bool:
    """Whether ground shuts it anywhere, so that it cannot be walked without digging."""
    return any(all(matter.is_ground(x, y + down) for down in (-METRE, 0, METRE)) for x, y in paced(way))


def read(
    matter: Matter,
    kind: LineKind,
    along: Sequence[Place],
    width: float,
    seen_from: Sequence[Place] = (),
    sight: float = 0,
) -> Reading:
    """The cells within a corridor `width` metres wide that are also within `sight` metres of every viewpoint."""
    bounds, margin = (seen_from, sight * METRE) if seen_from else (along, width / 2 * METRE)
    (left, top), (right, bottom) = np.min(bounds, axis=0) - margin, np.max(bounds, axis=0) + margin
    rows = np.arange(max(0, int(top / CELL)), min(matter.height, int(bottom / CELL) + 1), _STRIDE)[:, None]
    columns = np.arange(max(0, int(left / CELL)), min(matter.width, int(right / CELL) + 1), _STRIDE)

    def within(place: Place, metres: float) -> np.ndarray:
        return np.asarray((columns * CELL - place[0]) ** 2 + (rows * CELL - place[1]) ** 2 <= (metres * METRE) ** 2)

    counted = np.zeros((len(rows), len(columns)), bool)
    for point in along:
        counted |= within(point, width / 2)
    for viewpoint in seen_from:
        counted &= within(viewpoint, sight)
    counts = np.bincount(matter.laws.traits[matter.cells[rows, columns][counted] & k.MATERIAL, k.STATE], minlength=5)
    predicted, opposite = (int(counts[states].sum()) / max(1, int(counts.sum())) for states in _STATES[kind])
    return predicted, opposite
