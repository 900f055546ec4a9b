"""The living grid, and what the rules may do to it. Its methods take pixels."""

import functools
import math
from collections.abc import Iterator
from typing import Literal, NamedTuple, Self

import numpy as np

from threehearts import TICKS_PER_SECOND
from threehearts_alchemy.kinds.materials import Material, Reaction
from threehearts_alchemy.kinds.units import CELL, CHUNK, Area, Place
from threehearts_alchemy.rules import kernel as k
from threehearts_alchemy.rules.cells import Cells
from threehearts_alchemy.rules.chunks import decode, encode
from threehearts_alchemy.rules.kernel_flight import RUBBLE_ONE_IN, burst, current, fly, scatter
from threehearts_alchemy.rules.kernel_growth import overgrow
from threehearts_alchemy.rules.kernel_pressure import press
from threehearts_alchemy.rules.kernel_slabs import WIDEST
from threehearts_alchemy.rules.kernel_step import step
from threehearts_alchemy.rules.kernel_sweep import sweep
from threehearts_alchemy.rules.kernel_tables import STATES, Laws
from threehearts_alchemy.rules.rockfall import Rockfall
from threehearts_alchemy.state import Falls, Packed
from threehearts_ui import Rect

_NEAR_A_REACTION, _CRUMB = 8, 12  # cells
_COARSE = CELL * TICKS_PER_SECOND / (1 << k.FINE)  # The kernel's unit of speed, in pixels a second.


class Swept(NamedTuple):
    x: float
    y: float
    wall: bool
    roof: bool
    floor: bool
    submerged: float


class Blow(NamedTuple):
    material: str
    cells: int
    speed: float


class Matter(Cells):
    def __init__(self, laws: Laws, cells: k.Ints) -> None:
        super().__init__(laws, cells)
        self.rockfall = Rockfall(self, Falls())
        self.jet: Place | None = None  # Where liquid spurted on the last tick.
        self._tally = np.zeros((len(laws.rules), 3), np.int32)
        self._events = np.zeros((self._changed.size * len(laws.rules), 4), np.int32)

    # Saving.

    @classmethod
    def unpack(cls, laws: Laws, packed: Packed) -> Self:
        """The cells of a material that has gone stay, as a stand-in. Under new laws, everything wakes."""
        matter = cls(laws, np.zeros((packed.rows * CHUNK, packed.columns * CHUNK), np.int32))
        matter.go_back_to(packed)
        if packed.palette != laws.palette:
            matter._take_up(packed.palette)
        if packed.laws != matter.laws.hash:
            k.wake(matter.awake, 0, 0, matter.width, matter.height)
        if not packed.overgrown:
            matter.overgrow()
        return matter

    def _take_up(self, palette: list[str]) -> None:
        """Renumber cells that were saved under another palette."""
        materials, loads = self.cells & k.MATERIAL, self.aloft[:, k.LOAD]
        if gone := {index: id for index, id in enumerate(palette, 1) if id not in self.laws.index}:
            counts = np.bincount(materials.ravel(), minlength=256) + np.bincount(loads, minlength=256)
            self.laws = self.laws.with_stand_ins([id for index, id in gone.items() if counts[index]])
        if palette != self.laws.palette:
            now = np.full(256, k.EDGE, np.int32)
            now[: len(palette) + 1] = [self.laws.index.get(id, 0) for id in (None, *palette)]
            self.cells += now[materials] - materials
            loads[:], self._changed[:] = now[loads], 1

    def can_go_back_to(self, packed: Packed) -> bool:
        """Whether it is a moment of a cave of this shape, under these laws."""
        own = (*self._changed.shape, self.laws.palette, self.laws.hash)
        return packed.overgrown and (packed.rows, packed.columns, packed.palette, packed.laws) == own

    def go_back_to(self, packed: Packed) -> None:
        """It costs as much as differs between the two moments."""
        self._decode(packed.chunks)
        aloft = decode(packed.flying, k.WAITED + 1) if packed.flying else self.flying[:0]
        self.flying[0, 0], self.flying[1 : len(aloft) + 1] = len(aloft), aloft
        self.rockfall, self.stirred, self.awake[:] = Rockfall(self, packed.falls), False, 0
        for area in packed.awake:
            k.wake(self.awake, *area)

    def pack(self) -> Packed:
        rows, columns = self._changed.shape
        return Packed.model_construct(
            columns=columns,
            rows=rows,
            palette=self.laws.palette,
            laws=self.laws.hash,
            awake=[tuple(area) for area in self.awake[self.awake[..., 2] > 0].tolist()],
            chunks=self._encoded(),
            flying=encode(self.aloft) if len(self.aloft) else "",
            falls=self.rockfall.saved(),
            overgrown=True,
        )

    # Time.

    def step(self, tick: int) -> list[tuple[Reaction, Place, int]]:
        """Returns each reaction once for each chunk that it happened in, with a place and a count."""
        laws, cells, tick, self.stirred = self.laws, self.cells, tick & 0x3FFFFFFF, True
        self.rockfall.step(tick)
        x, y = press(cells, self.awake, self._soon, laws.traits, self.flying, self.trail, tick)
        self.jet = (x * CELL, y * CELL) if x else None
        if self.flying.item(0):
            fly(cells, self._soon, laws.traits, self.flying, tick)
        tables = (laws.traits, laws.pairs, laws.rules)
        found = step(cells, self.awake, self._soon, self._changed, *tables, self._tally, self._events, tick)
        if not found:
            return []
        events = self._events[:found].tolist()
        for rule, _, x, y in events:
            if made := laws.solids_made[rule]:  # What is eaten may drop anything, and what sets only its own crumbs.
                self.rockfall.cut(self.clipped((x, y, x + 1, y + 1), _NEAR_A_REACTION), WIDEST if made < 0 else _CRUMB)
        return [(laws.reactions[rule], ((x + 0.5) * CELL, (y + 0.5) * CELL), count) for rule, count, x, y in events]

    @property
    def asleep(self) -> bool:
        return not (self.flying.item(0) or self.rockfall.busy or self.awake.any())

    def wake_all(self) -> None:
        self.edited((0, 0, self.width, self.height))

    def overgrow(self) -> None:
        """Let moss, tufts and roots grow on the rock that is bare now."""
        overgrow(self.cells, self.laws.traits)
        self._changed[:] = 1

    # Looking.

    def _cell(self, x: float, y: float) -> int:
        column, row = int(x // CELL), int(y // CELL)
        return int(self.cells.item(row, column)) if 0 <= column < self.width and 0 <= row < self.height else k.EDGE

    def material_at(self, x: float, y: float) -> Material | None:
        return self.laws.materials[self._cell(x, y) & k.MATERIAL]

    def count(self, material: str) -> int:
        """Those in flight too."""
        index = self.laws.index[material]
        return int(
            np.count_nonzero(self.cells & k.MATERIAL == index) + np.count_nonzero(self.aloft[:, k.LOAD] == index)
        )

    def is_ground(self, x: float, y: float) -> bool:
        return self.laws.states[self._cell(x, y) & k.MATERIAL] in (k.SOLID, k.POWDER)

    def is_liquid(self, x: float, y: float) -> bool:
        return self.laws.states[self._cell(x, y) & k.MATERIAL] == k.LIQUID

    def in_sight(self, start: Place, end: Place) -> bool:
        (ax, ay), (bx, by) = start, end
        steps = int(math.dist(start, end) / (3 * CELL)) + 1
        return not any(self.is_ground(ax + (bx - ax) * at / steps, ay + (by - ay) * at / steps) for at in range(steps))

    def area_of(self, box: Rect) -> Area:
        """The cells that the box touches, with those on its right and bottom edges."""
        return self.clipped(
            (int(box.left // CELL), int(box.top // CELL), int(box.right // CELL) + 1, int(box.bottom // CELL) + 1)
        )

    def is_astir(self, box: Rect) -> bool:
        """Whether any chunk that the box reaches is awake."""
        left, top, right, bottom = self.area_of(box)
        return bool(self.awake[top // CHUNK : bottom // CHUNK + 1, left // CHUNK : right // CHUNK + 1].any())

    def touching(self, box: Rect) -> list[Material]:
        """Each material in the box, and what any live charge there carries."""
        found = set()
        for cell in set(self.within(self.area_of(box)).ravel().tolist()):
            found.add(cell & k.MATERIAL)
            if cell & k.TIMER > k.LIVE << k.TIMER_AT:
                found.add(int(self.laws.traits[cell & k.MATERIAL, k.CONDUCTS]))
        return [material for index in sorted(found) if (material := self.laws.materials[index])]

    def sweep(self, at: Place, size: tuple[int, int], dx: float, dy: float, climb: int) -> Swept:
        half, tall = size[0] // (2 * CELL), size[1] // CELL
        x, y, wall, roof, floor, wet = sweep(
            self.cells, self.laws.traits, at[0] / CELL, at[1] / CELL, half, tall, dx / CELL, dy / CELL, climb
        )
        return Swept(x * CELL, y * CELL, wall, roof, floor, wet)

    # Changing.

    def _fresh(self, material: str | None) -> int:
        index = self.laws.index[material]
        return index if self.laws.states[index] in (k.EMPTY, k.SOLID) else index | k.MOVES

    def fill(self, box: Rect, material: str | None) -> None:
        cells, fresh = self.within(area := self.area_of(box)), self._fresh(material)
        if self.laws.states[fresh & k.MATERIAL] != k.SOLID and (self.states_of(cells) == k.SOLID).any():
            self.rockfall.cut(area)
        cells[:] = fresh
        self.edited(area)

    def put(self, x: float, y: float, material: str | None) -> None:
        if self._cell(x, y) & k.MATERIAL != k.EDGE:
            self.fill(Rect(x, y, 0, 0), material)

    def dig(self, x: float, y: float, radius: float) -> dict[str, int]:
        """Clear the ground from a disc, but for a little rubble. Returns how many cells of each material that took."""
        cells = self.within(area := self.area_of(_around(x, y, radius)))
        ys, xs = np.arange(area[1], area[3])[:, None], np.arange(area[0], area[2])
        grain = (xs * 73 + ys * 151 + xs * ys) % 251
        within = ((xs + 0.5) * CELL - x) ** 2 + ((ys + 0.5) * CELL - y) ** 2 <= (radius - grain % 3 * 0.7) ** 2
        states, materials = self.states_of(cells), cells & k.MATERIAL
        broken = within & ((states == k.SOLID) | (states == k.POWDER))
        cells[broken] = np.where(grain % RUBBLE_ONE_IN, 0, self.laws.traits[materials, k.RUBBLE])[broken]
        self.edited(area)
        if (states[broken] == k.SOLID).any():
            self.rockfall.cut(area)
        counts = np.bincount(materials[broken]).tolist()
        return {self.laws.palette[index - 1]: count for index, count in enumerate(counts) if count}

    def pour(self, x: float, y: float, material: str, count: int, *, forceful: bool = True) -> None:
        """Fill up to `count` of the nearest cells of air or other gas, never through the ground.

        A forceful pour that starts within a liquid takes the place of that too.
        """
        cells, index, states = self.cells, self.laws.index[material], self.laws.states
        column, row = min(max(1, int(x // CELL)), self.width - 2), min(max(1, int(y // CELL)), self.height - 2)
        gives_way = (k.EMPTY, k.GAS, k.LIQUID) if forceful and self.is_liquid(x, y) else (k.EMPTY, k.GAS)
        reach, reached, fresh = math.isqrt(count) + 2, {(0, 0)}, self._fresh(material)
        for dx, dy, inner in _outwards(reach):
            if inner in reached and states[there := cells.item(row + dy, column + dx) & k.MATERIAL] != k.SOLID:
                reached.add((dx, dy))
                if states[there] in gives_way and there != index:
                    cells[row + dy, column + dx] = fresh
                    count -= 1
                    if not count:
                        break
        self.edited((column - reach, row - reach, column + reach + 1, row + reach + 1))

    def take(self, box: Rect, material: str, most: int) -> int:
        """Remove up to so many cells of a material from the box, and say how many there were."""
        cells = self.within(area := self.area_of(box))
        ys, xs = np.nonzero(cells & k.MATERIAL == self.laws.index[material])
        cells[ys[:most], xs[:most]] = k.EMPTY
        self.edited(area)
        if len(ys) and self.laws.states[self.laws.index[material]] == k.SOLID:
            self.rockfall.cut(area)
        return min(most, len(ys))

    # Throwing. Speeds are pixels a second.

    def blast(self, x: float, y: float, radius: float, speed: float) -> None:
        """Break the solids in a disc, and throw their debris with the powder and liquid nearby. No cell is lost."""
        area = self.area_of(_around(x, y, radius * 1.5))
        at = int(x // CELL), int(y // CELL)
        burst(self.cells, self.laws.traits, self.flying, area, *at, round(radius / CELL), _fine(speed), self._salt)
        self.edited(area)
        self.rockfall.cut(self.area_of(_around(x, y, radius)))

    def scatter(self, box: Rect, state: Literal["powder", "liquid"], vx: float, vy: float, outwards: float) -> int:
        """Throw the box's liquid or powder, at up to that speed. Returns how many cells went."""
        area, speeds = self.area_of(box), (_fine(vx), _fine(vy), _fine(outwards))
        if thrown := scatter(self.cells, self.laws.traits, self.flying, area, STATES[state], *speeds, self._salt):
            self.edited(area)
        return thrown

    def break_over(self, box: Rect) -> Blow | None:
        """Shatter the falling rock that has come down on a body, and say what struck it."""
        area = self.area_of(Rect(box.left, box.top, box.width, box.height - CELL))
        cells = self.within(area)
        if not len(loose := cells[cells & k.LOOSE != 0]):
            return None
        cell = int(loose[0])
        slab = next((one for one in self.rockfall.slabs if one.tag == cell & k.SLAB and one.fallen), None)
        if slab is None:
            return None
        scatter(self.cells, self.laws.traits, self.flying, area, k.SOLID, 0, -slab.speed // 2, slab.speed, self._salt)
        self.edited(area)
        return Blow(self.laws.palette[(cell & k.MATERIAL) - 1], slab.mass, slab.speed * _COARSE)

    def throw(self, x: float, y: float, material: str, count: int, vx: float, vy: float, spread: float) -> None:
        """Make cells in flight, whose speeds differ from that one by up to `spread` each way."""
        first, (left, top, _, _) = self.flying.item(0) + 1, self.area_of(Rect(x, y, 0, 0))
        new = self.flying[first : first + max(0, count)]
        new[:] = (
            min(left, self.width - 2) << k.FINE,
            min(top, self.height - 2) << k.FINE,
            0,
            0,
            self.laws.index[material],
            0,
        )
        turns = np.arange(first, first + len(new))[:, None] * (158, 106) % 257 - 128  # Evenly, and in no order.
        new[:, k.VX : k.VY + 1] = (turns * _fine(spread) // 128 + (_fine(vx), _fine(vy))).clip(-k.FASTEST, k.FASTEST)
        self.flying[0, 0], self.stirred = first - 1 + len(new), True

    def current(self, box: Rect) -> tuple[int, float]:
        """How many cells of liquid are flying through the box, and their mean speed to the right."""
        count, total = current(self.laws.traits, self.flying, self.area_of(box))
        return count, total / max(1, count) * _COARSE

    @property
    def _salt(self) -> int:
        return int(self.flying.item(0))

    # Loose rock. A dome stands on the middle of its flat foot.

    def prop(self, x: float, y: float, half: float, tall: float, filling: str | None = None) -> None:
        """Mark the solids in a dome as cracked, but held up. With a `filling`, the air in it becomes that first."""
        cells = self.within(area := self._dome(x, y, half, tall))
        ys, xs = np.ogrid[area[1] : area[3], area[0] : area[2]]
        wide, high = max(1, int(half // CELL)), max(1, int(tall // CELL))
        across, up = abs(xs - int(x // CELL)), area[3] - ys + abs(xs // 3 % 4 - 2)
        dome = across**3 * high**2 + up**2 * wide**3 <= high**2 * wide**3
        if filling:
            cells[dome & np.isin(self.states_of(cells), (k.EMPTY, k.GAS))] = self._fresh(filling)
        load = dome & (self.states_of(cells) == k.SOLID) & (cells & k.LOOSE == 0)
        cells[load] = cells[load] & ~k.OVERGROWN | k.PROPPED
        self.edited(area)

    def unprop(self, x: float, y: float, half: float, tall: float) -> None:
        """What `prop` marked there trembles, and falls."""
        self.rockfall.release(self._dome(x, y, half, tall))

    def loosen(self, x: float, y: float, radius: float) -> None:
        """Bring down a dome of the rock above a place."""
        self.prop(x, y, radius, radius)
        self.unprop(x, y, radius, radius)

    def _dome(self, x: float, y: float, half: float, tall: float) -> Area:
        return self.area_of(Rect.from_edges(x - half, y - tall, x + half, y - 1))


def _around(x: float, y: float, radius: float) -> Rect:
    return Rect.from_edges(x - radius, y - radius, x + radius, y + radius)


def _fine(speed: float) -> int:
    return round(speed / _COARSE)


@functools.cache
def _outwards(reach: int) -> list[tuple[int, int, tuple[int, int]]]:
    """The offsets of a disc from its middle outwards, each with its neighbour towards the middle."""

    def offsets() -> Iterator[tuple[int, int, tuple[int, int]]]:
        for dy in range(-reach, reach + 1):
            for dx in range(-reach, reach + 1):
                inner = (dx - (dx > 0) + (dx < 0), dy) if abs(dx) > abs(dy) else (dx, dy - (dy > 0) + (dy < 0))
                if dx * dx + dy * dy <= reach * reach:
                    yield dx, dy, inner

    return sorted(offsets(), key=lambda offset: offset[0] ** 2 + offset[1] ** 2)
