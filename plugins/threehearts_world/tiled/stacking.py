"""Fits the characters into Tiled's order: what lies beneath them, what stands among them, and what covers them.

Only drawing imports it.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np

from threehearts_world.tiled.plan import STILL, Backdrop, Figure, Plan, TileLayer
from threehearts_world.tiled.shapes import TILE_BITS, Box, Pair

_FINEST, _MOST_SPOTS = 2, 1024  # Overlaps are found on a grid of spots: their side, and how many there are each way.
_FEET = 3  # A figure's depth lies this far above its bottom edge, as a prop's does.

Part = TileLayer | Backdrop | Figure


class Sheet(NamedTuple):
    """Neighbouring parts that move together, and so can be painted into one picture."""

    above: bool
    parallax: Pair
    parts: list[Part]


class Stack(NamedTuple):
    sheets: list[Sheet]  # From back to front. The first lies beneath the characters, even if it is empty.
    standing: list[tuple[Figure, float]]  # Each with its depth. Of two at one depth, the later is in front.


def stack(plan: Plan) -> Stack:
    parts = [part for part in plan.layers if part.look.visible and (not isinstance(part, TileLayer) or any(part.gids))]
    # What moves faster than the map is nearer to the eye, unless the map is drawn over it.
    last_still = max(
        (part.look.index for part in parts if part.look.parallax == STILL and not part.look.above), default=0
    )
    above: list[Part] = []
    below: list[Part] = []
    for part in parts:
        in_front = part.look.index > last_still and max(part.look.parallax) > 1
        (above if part.look.above or in_front else below).append(part)
    upright = _upright(plan, below)
    lying = {id(part): part for part in below}
    for figure in upright:
        del lying[id(figure)]
    ground = _sheets(list(lying.values()), above=False) or [Sheet(False, STILL, [])]
    return Stack(ground + _sheets(above, above=True), _each_with_its_depth(plan, upright))


def _sheets(parts: list[Part], *, above: bool) -> list[Sheet]:
    return [
        Sheet(above, factor, list(run)) for factor, run in itertools.groupby(parts, lambda part: part.look.parallax)
    ]


class _Spots:
    """A value for each spot of the map. What lies beyond an edge counts as on it."""

    def __init__(self, plan: Plan, value: float) -> None:
        size = (plan.columns * plan.cell[0], plan.rows * plan.cell[1])
        # A whole number of spots to a cell, so that neighbouring tiles share none.
        fitting = (_MOST_SPOTS // plan.columns, _MOST_SPOTS // plan.rows)
        self._side = [cell / max(1, min(most, cell // _FINEST)) for cell, most in zip(plan.cell, fitting, strict=True)]
        self._values = np.full((round(size[1] / self._side[1]), round(size[0] / self._side[0])), value, np.float64)

    def under(self, box: Box) -> np.ndarray:
        return self._values[self._span(box, 1), self._span(box, 0)]

    def _span(self, box: Box, axis: int) -> slice:
        count, side = self._values.shape[1 - axis], self._side[axis]
        first = math.floor(min(max(box[axis] / side + 1e-6, 0), count - 1))
        return slice(first, math.ceil(min(max(box[axis + 2] / side - 1e-6, first + 1), count)))

    def mark(self, plan: Plan, layer: TileLayer) -> None:
        """Set the spots that a layer's tiles may reach."""
        (width, height), x, y, (left, top, right, bottom) = plan.cell, layer.look.x, layer.look.y, layer.spill
        filled = (np.asarray(layer.gids).reshape(layer.rows, layer.columns) & TILE_BITS) > 0
        sums = np.pad(filled.cumsum(0, np.int32).cumsum(1, np.int32), ((1, 0), (1, 0)))
        box = (x + left, y + top, x + (layer.columns - 1) * width + right, y + (layer.rows - 1) * height + bottom)
        reaches = []  # For each spot, the first cell whose tile can reach it, and the one after the last.
        for axis, (start, count) in enumerate(((x, layer.columns), (y, layer.rows))):
            span = self._span(box, axis)
            middles = (np.arange(span.start, span.stop) + 0.5) * self._side[axis] - start
            ends = (np.floor((middles - layer.spill[edge]) / plan.cell[axis]) + 1 for edge in (axis + 2, axis))
            reaches.append([end.clip(0, count).astype(int) for end in ends])
        (west, east), (north, south) = reaches
        rows = sums[south] - sums[north]
        self.under(box)[rows[:, east] > rows[:, west]] = 1


def _upright(plan: Plan, parts: list[Part]) -> list[Figure]:
    """The figures that can stand among the characters, because nothing that lies beneath those is drawn over them."""
    first = next((at for at, part in enumerate(parts) if isinstance(part, Figure)), len(parts))
    if first == len(parts):
        return []
    # The ground is the lowest tile layer. A map of objects alone has its lowest layer, if there are more.
    still = [part for part in parts if part.look.parallax == STILL]
    floors = [part for sort in (TileLayer, Backdrop) for part in still if isinstance(part, sort)]
    ground = floors[0].look.index if floors else still[0].look.index if len({p.look.index for p in still}) > 1 else -1
    covered, found = _Spots(plan, 0), []
    for part in reversed(parts[first:]):
        if part.look.parallax != STILL:
            ground = max(ground, part.look.index)
        elif isinstance(part, TileLayer):
            covered.mark(plan, part)
        elif isinstance(part, Backdrop):
            covered.under(part.box(plan.scale)).fill(1)
        elif part.look.flat is None and (part.look.index <= ground or covered.under(part.box).any()):
            covered.under(part.box).fill(1)
        elif not part.look.flat:
            found.append(part)
    return found[::-1]


def _each_with_its_depth(plan: Plan, figures: list[Figure]) -> list[tuple[Figure, float]]:
    """One that Tiled draws over another is never behind it, so a cup stays on its table."""
    bottoms = [figure.box[3] - _FEET for figure in figures]
    if bottoms != sorted(bottoms):
        nearest = _Spots(plan, -math.inf)
        for index, figure in enumerate(figures):
            spots = nearest.under(figure.box)
            bottoms[index] = max(bottoms[index], float(spots.max()))
            spots.fill(bottoms[index])
    return list(zip(figures, bottoms, strict=True))
