"""Rock that is cut loose: when it starts to fall, how fast it goes, and where it stops. Lengths are cells."""

import math
import weakref
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from threehearts_alchemy.kinds.units import CHUNK, Area
from threehearts_alchemy.rules import kernel as k
from threehearts_alchemy.rules.cells import Cells
from threehearts_alchemy.rules.kernel_slabs import WIDEST, come_to_rest, find_loose, lower, weigh
from threehearts_alchemy.state import Falls, Slab

_TAGS = [k.LOOSE | number << k.MOVES_AT for number in range(k.MOST_MOVES + 1)]
_BOULDER, _TREMBLES = 40, 24  # A slab of this many cells gives warning, for so many ticks.
_A_CELL = 2 * k.GRAVITY << k.FINE  # What a fall of one cell adds to the square of a speed.
_HARDNESS, _SOFTER = 100, 3  # Crushing a cell of rock takes the fall of this many, and one of powder less.
_CRACKS_AT, _SINKS_AT = 300, 110  # speeds
_JARS = 12  # It strikes what takes one part in so many of its force, and only grazes the rest.
_MOST_CUTS, _MOST_PERCHED, _LOOKS_EVERY = 256, 64, 8


class Tremor(NamedTuple):
    what: Literal["loosened", "landed"]
    area: Area
    mass: int


class Rockfall:
    def __init__(self, cells: Cells, saved: Falls) -> None:
        self._grid: Cells = weakref.proxy(cells)  # A cycle would keep a whole cave until a full collection.
        self.slabs = [replace(slab) for slab in saved.slabs]
        self._cuts, self._perched = list(saved.cuts), list(saved.perched)
        self.tremors: list[Tremor] = []  # of the last tick

    def saved(self) -> Falls:
        return Falls([replace(slab) for slab in self.slabs], list(self._cuts), list(self._perched))

    @property
    def busy(self) -> bool:
        return bool(self.slabs or self._cuts)

    def cut(self, area: Area, span: int = WIDEST, *, by_a_fall: bool = False) -> None:
        """On the next tick, look for pieces up to `span` across that have lost their hold in or beside the area.

        What a fall has broken off goes at once, with no new warning.
        """
        cut = (self._grid.clipped(area, 1), span, by_a_fall)
        if cut not in self._cuts:
            self._cuts.append(cut)
        if len(self._cuts) > _MOST_CUTS:  # A mod that clears cells one by one.
            lefts, tops, rights, bottoms = zip(*(area for area, _, _ in self._cuts), strict=True)
            self._cuts = [((min(lefts), min(tops), max(rights), max(bottoms)), WIDEST, False)]

    def release(self, area: Area) -> None:
        """What is propped there becomes one slab, whatever else it touches."""
        cells, tags = self._grid.within(area), self._free_tags()
        load = (cells & (k.PROPPED | k.LOOSE) == k.PROPPED) & (self._grid.states_of(cells) == k.SOLID)
        cells[load] = cells[load] & ~(k.PROPPED | k.MOVES) | (tags[0] if tags else 0)
        self._grid.edited(area)
        if tags and load.any():
            self.slabs.append(Slab(tags[0], area))
        self.cut(area)

    def step(self, tick: int) -> None:
        self.tremors = []
        if self._perched and tick % _LOOKS_EVERY == 0:
            for x, y in [(x, y) for x, y in self._perched if self._grid.awake[y // CHUNK, x // CHUNK, 2]]:
                self._perched.remove((x, y))
                self.cut((x, y, x + 1, y + 1), by_a_fall=True)
        while self._cuts and (tags := self._free_tags()):
            (area, span, by_a_fall), found = self._cuts[0], np.zeros((len(tags), 5), np.int32)
            found[:, 4] = tags
            count = find_loose(self._grid.cells, self._grid.laws.traits, self._grid.trail, area, span, found)
            for left, top, right, bottom, tag in found[:count].tolist():
                self.slabs.append(Slab(tag, (left, top, right, bottom), by_a_fall))
            if count < len(tags):
                del self._cuts[0]
            elif count > len(_TAGS) // 2:  # So many may all be perched, and would be found again for ever.
                self._cuts[:1] = [(half, span, by_a_fall) for half in _halves(area)]
        if self.slabs:
            self.slabs = [slab for slab in sorted(self.slabs, key=lambda slab: -slab.area[3]) if self._fall(slab, tick)]

    def _free_tags(self) -> list[int]:
        taken = {slab.tag for slab in self.slabs}
        return [tag for tag in _TAGS if tag not in taken]

    def _fall(self, slab: Slab, tick: int) -> bool:
        """Returns whether it is still loose."""
        grid, traits = self._grid, self._grid.laws.traits
        if slab.waits:
            slab.waits -= 1
            return True
        slab.speed = min(slab.speed + k.GRAVITY, k.FASTEST * 3 // 4)
        steps, slab.travel = divmod(slab.travel + slab.speed, 1 << k.FINE)
        for step in range(steps if slab.mass else 1):
            mass, hard, soft, wet, x, y = weigh(grid.cells, traits, slab.area, slab.tag)
            work = (hard * _SOFTER + soft) * (_HARDNESS + mass // 14) * _A_CELL // (_SOFTER * max(1, mass))
            if not mass or work > slab.speed**2 + _A_CELL // 2:
                self._strike(slab, y)
                if step == 0:  # Or bodies that it has just reached would be left inside it.
                    self._land(slab, (x, y) if mass else None)
                return step > 0
            if not slab.mass:
                slab.mass = mass
                grid.edited(slab.area)
                if mass >= _BOULDER and not slab.broken_off:
                    slab.waits = _TREMBLES
                    self.tremors.append(Tremor("loosened", slab.area, mass))
                return True
            if work * _JARS > slab.speed**2:
                self._strike(slab, y)
            lower(grid.cells, traits, grid.flying, slab.area, slab.tag, slab.speed, tick)
            left, top, right, bottom = slab.area
            grid.edited((left, top, right, bottom + 1))
            slab.area, slab.fallen, slab.mass = grid.clipped((left, top + 1, right, bottom + 1)), slab.fallen + 1, mass
            slab.speed = math.isqrt(max(0, slab.speed**2 - work))
            if wet and slab.speed > _SINKS_AT:
                slab.speed -= (slab.speed - _SINKS_AT) * min(wet * 2, mass) // mass // 2
        return True

    def _strike(self, slab: Slab, row: int) -> None:
        if slab.speed >= _SINKS_AT and slab.fallen > 1:
            if row and not slab.blow and slab.mass >= _BOULDER:
                self.tremors.append(Tremor("landed", (*slab.area[:3], row), slab.mass))
            slab.blow = max(slab.blow, slab.speed)

    def _land(self, slab: Slab, borne_at: tuple[int, int] | None) -> None:
        grid = self._grid
        come_to_rest(grid.cells, grid.laws.traits, slab.area, slab.tag, slab.blow > _CRACKS_AT)
        grid.edited(slab.area, wakes=slab.fallen > 0)
        if slab.fallen:  # It may have come apart on the way, or may lie on nothing firm.
            self.cut(slab.area, by_a_fall=True)
        elif borne_at and borne_at not in self._perched:
            self._perched = [*self._perched[1 - _MOST_PERCHED :], borne_at]


def _halves(area: Area) -> tuple[Area, Area]:
    left, top, right, bottom = area
    x, y = (left + right) // 2, (top + bottom) // 2
    if right - left > bottom - top:
        return (left, top, x, bottom), (x, top, right, bottom)
    return (left, y, right, bottom), (left, top, right, y)
