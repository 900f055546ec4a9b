"""The living grid, and what the rules may do to it. Its methods take pixels."""

import base64
import functools
import math
import zlib
from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from threehearts_alchemy.kinds.materials import Material, Reaction
from threehearts_alchemy.kinds.units import CELL, CHUNK, Place
from threehearts_alchemy.rules import kernel as k
from threehearts_alchemy.rules.kernel_tables import Laws
from threehearts_alchemy.state import Packed
from threehearts_ui import Rect

_RUBBLE_ONE_IN = 22


class Swept(NamedTuple):
    x: float
    y: float
    wall: bool
    roof: bool
    floor: bool
    submerged: float


class Matter:
    def __init__(self, laws: Laws, cells: k.Ints) -> None:
        """The sides of `cells` are whole chunks. It starts asleep."""
        self.laws, self.cells = laws, cells
        cells[[0, -1], :] = cells[:, [0, -1]] = k.EDGE
        self.height, self.width = cells.shape
        shape = (self.height // CHUNK, self.width // CHUNK)
        self.awake, self._soon = np.zeros((2, *shape, 4), np.int32)
        self.stirred = False  # Whether the rules have touched it. Merely unpacking it to draw must not change state.
        self._changed = np.ones(shape, np.uint8)
        self._chunks = [""] * self._changed.size
        self._tally = np.zeros((len(laws.rules), 3), np.int32)
        self._events = np.zeros((self._changed.size * len(laws.rules), 4), np.int32)

    # Saving.

    @classmethod
    def unpack(cls, laws: Laws, packed: Packed) -> Self:
        """The cells of a material that has gone stay, as a stand-in. Under new laws, everything wakes."""
        planes = b"".join(zlib.decompress(base64.b64decode(chunk)) for chunk in packed.chunks)
        split = np.frombuffer(planes, np.uint8).reshape(packed.rows, packed.columns, 4, CHUNK, CHUNK)
        cells = split.transpose(0, 3, 1, 4, 2).copy().view("<i4").reshape(packed.rows * CHUNK, -1)
        if gone := {index: id for index, id in enumerate(packed.palette, 1) if id not in laws.index}:
            counts = np.bincount((cells & k.MATERIAL).ravel(), minlength=256)
            laws = laws.with_stand_ins([id for index, id in gone.items() if counts[index]])
        if packed.palette != laws.palette:
            now = np.zeros(256, np.int32)
            now[1 : len(packed.palette) + 1] = [laws.index.get(id, 0) for id in packed.palette]
            cells = now[cells & k.MATERIAL]
        matter = cls(laws, cells)
        if packed.palette == laws.palette:
            matter._chunks, matter._changed[:] = list(packed.chunks), 0
        for area in packed.awake if packed.laws == laws.hash else [(0, 0, matter.width, matter.height)]:
            k.wake(matter.awake, *area)
        return matter

    def pack(self) -> Packed:
        """Only chunks that have changed are compressed again."""
        rows, columns = self._changed.shape
        for row, column in np.argwhere(self._changed).tolist():
            chunk = self.cells[row * CHUNK : (row + 1) * CHUNK, column * CHUNK : (column + 1) * CHUNK]
            planes = chunk.astype("<i4").view(np.uint8).reshape(-1, 4).T.tobytes()
            packer = zlib.compressobj(strategy=zlib.Z_RLE)
            self._chunks[row * columns + column] = base64.b64encode(packer.compress(planes) + packer.flush()).decode()
        self._changed[:] = 0
        awake = [tuple(area) for area in self.awake[self.awake[..., 2] > 0].tolist()]
        return Packed.model_construct(
            columns=columns, rows=rows, palette=self.laws.palette, laws=self.laws.hash, awake=awake, chunks=self._chunks
        )

    # Time.

    def step(self, tick: int) -> list[tuple[Reaction, Place, int]]:
        """Returns each reaction once for each chunk that it happened in, with a place and a count."""
        laws, self.stirred = self.laws, True
        tables = (laws.traits, laws.pairs, laws.rules)
        found = k.step(
            self.cells, self.awake, self._soon, self._changed, *tables, self._tally, self._events, tick & 0x3FFFFFFF
        )
        if not found:
            return []
        return [
            (laws.reactions[rule], ((x + 0.5) * CELL, (y + 0.5) * CELL), count)
            for rule, count, x, y in self._events[:found].tolist()
        ]

    @property
    def asleep(self) -> bool:
        return not self.awake.any()

    def wake_all(self) -> None:
        self._edited(0, 0, self.width, self.height)

    # Looking.

    def _cell(self, x: float, y: float) -> int:
        column, row = int(x // CELL), int(y // CELL)
        return int(self.cells.item(row, column)) if 0 <= column < self.width and 0 <= row < self.height else k.EDGE

    def material_at(self, x: float, y: float) -> Material | None:
        return self.laws.materials[self._cell(x, y) & k.MATERIAL]

    def count(self, material: str) -> int:
        return int(np.count_nonzero(self.cells & k.MATERIAL == self.laws.index[material]))

    def is_ground(self, x: float, y: float) -> bool:
        return self.laws.states[self._cell(x, y) & k.MATERIAL] in (k.SOLID, k.POWDER)

    def is_liquid(self, x: float, y: float) -> bool:
        return self.laws.states[self._cell(x, y) & k.MATERIAL] == k.LIQUID

    def in_sight(self, start: Place, end: Place) -> bool:
        (ax, ay), (bx, by) = start, end
        steps = int(math.dist(start, end) / (3 * CELL)) + 1
        return not any(self.is_ground(ax + (bx - ax) * at / steps, ay + (by - ay) * at / steps) for at in range(steps))

    def _within(self, box: Rect) -> tuple[slice, slice]:
        """The cells that the box touches, with those on its right and bottom edges."""
        left, top, right, bottom = (max(1, int(side // CELL)) for side in (box.left, box.top, box.right, box.bottom))
        return slice(top, min(bottom + 1, self.height - 1)), slice(left, min(right + 1, self.width - 1))

    def touching(self, box: Rect) -> list[Material]:
        """Each material in the box, and what any live charge there carries."""
        found = set()
        for cell in set(self.cells[self._within(box)].ravel().tolist()):
            found.add(cell & k.MATERIAL)
            if cell >> k.TIMER_AT > k.LIVE:
                found.add(int(self.laws.traits[cell & k.MATERIAL, k.CONDUCTS]))
        return [material for index in sorted(found) if (material := self.laws.materials[index])]

    def sweep(self, at: Place, size: tuple[int, int], dx: float, dy: float, climb: int) -> Swept:
        half, tall = size[0] // (2 * CELL), size[1] // CELL
        x, y, wall, roof, floor, wet = k.sweep(
            self.cells, self.laws.traits, at[0] / CELL, at[1] / CELL, half, tall, dx / CELL, dy / CELL, climb
        )
        return Swept(x * CELL, y * CELL, wall, roof, floor, wet)

    # Changing.

    def _edited(self, left: int, top: int, right: int, bottom: int) -> None:
        self.stirred = True
        k.wake(self.awake, left - 2, top - 2, right + 2, bottom + 2)
        self._changed[max(0, top) // CHUNK : bottom // CHUNK + 1, max(0, left) // CHUNK : right // CHUNK + 1] = 1

    def fill(self, box: Rect, material: str | None) -> None:
        rows, columns = self._within(box)
        self.cells[rows, columns] = self.laws.index[material] | k.MOVES if material else k.EMPTY
        self._edited(columns.start, rows.start, columns.stop, rows.stop)

    def put(self, x: float, y: float, material: str | None) -> None:
        if self._cell(x, y) & k.MATERIAL != k.EDGE:
            self.fill(Rect(x, y, 0, 0), material)

    def dig(self, x: float, y: float, radius: float) -> None:
        """Clear the ground from a disc, but for a little rubble."""
        rows, columns = self._within(Rect.from_edges(x - radius, y - radius, x + radius, y + radius))
        area = self.cells[rows, columns]
        ys, xs = np.arange(area.shape[0])[:, None] + rows.start, np.arange(area.shape[1]) + columns.start
        grain = (xs * 73 + ys * 151 + xs * ys) % 251
        within = ((xs + 0.5) * CELL - x) ** 2 + ((ys + 0.5) * CELL - y) ** 2 <= (radius - grain % 3 * 0.7) ** 2
        states = self.laws.traits[area & k.MATERIAL, k.STATE]
        broken = within & ((states == k.SOLID) | (states == k.POWDER))
        area[broken] = np.where(grain % _RUBBLE_ONE_IN, 0, self.laws.rubble[area & k.MATERIAL])[broken]
        self._edited(columns.start, rows.start, columns.stop, rows.stop)

    def pour(self, x: float, y: float, material: str, count: int, *, forceful: bool = True) -> None:
        """Fill up to `count` of the nearest cells of air or other gas, never through the ground.

        A forceful pour that starts within a liquid takes the place of that too.
        """
        cells, index, states = self.cells, self.laws.index[material], self.laws.states
        column, row = min(max(1, int(x // CELL)), self.width - 2), min(max(1, int(y // CELL)), self.height - 2)
        gives_way = (k.EMPTY, k.GAS, k.LIQUID) if forceful and self.is_liquid(x, y) else (k.EMPTY, k.GAS)
        reach, reached = math.isqrt(count) + 2, {(0, 0)}
        for dx, dy, inner in _outwards(reach):
            if inner in reached and states[there := cells.item(row + dy, column + dx) & k.MATERIAL] != k.SOLID:
                reached.add((dx, dy))
                if states[there] in gives_way and there != index:
                    cells[row + dy, column + dx] = index | k.MOVES
                    count -= 1
                    if not count:
                        break
        self._edited(column - reach, row - reach, column + reach + 1, row + reach + 1)

    def take(self, box: Rect, material: str, most: int) -> int:
        """Remove up to so many cells of a material from the box, and say how many there were."""
        rows, columns = self._within(box)
        area = self.cells[rows, columns]
        ys, xs = np.nonzero(area & k.MATERIAL == self.laws.index[material])
        area[ys[:most], xs[:most]] = k.EMPTY
        self._edited(columns.start, rows.start, columns.stop, rows.stop)
        return min(most, len(ys))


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
