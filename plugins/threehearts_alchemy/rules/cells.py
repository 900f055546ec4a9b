"""The grid itself: its cells, those in flight, which are awake, and which must be saved again. Lengths are cells."""

import numpy as np

from threehearts_alchemy.kinds.units import CHUNK, Area
from threehearts_alchemy.rules import kernel as k
from threehearts_alchemy.rules.chunks import decode, encode
from threehearts_alchemy.rules.kernel_tables import Laws

_TRAIL = 1 << 17


class Cells:
    def __init__(self, laws: Laws, cells: k.Ints) -> None:
        """The sides of `cells` are whole chunks. It starts asleep."""
        self.laws, self.cells = laws, cells
        cells[[0, -1], :] = cells[:, [0, -1]] = k.EDGE
        self.height, self.width = cells.shape
        shape = (self.height // CHUNK, self.width // CHUNK)
        self.awake, self._soon = np.zeros((2, *shape, 4), np.int32)
        self.flying = np.zeros((k.MOST_FLYING + 1, k.WAITED + 1), np.int32)
        self.trail = np.zeros((_TRAIL, 4), np.int32)  # The kernel's notes, of no meaning between its calls.
        self.stirred = False  # Whether the rules have touched it. Merely unpacking it to draw must not change state.
        self._changed = np.ones(shape, np.uint8)
        self._chunks = [""] * self._changed.size

    @property
    def aloft(self) -> k.Ints:
        """A row for each cell in flight."""
        return self.flying[1 : self.flying.item(0) + 1]

    def clipped(self, area: Area, margin: int = 0) -> Area:
        """The part of it, grown by a margin, that is inside the rim."""
        left, top = min(max(1, area[0] - margin), self.width - 1), min(max(1, area[1] - margin), self.height - 1)
        return (
            left,
            top,
            max(left, min(area[2] + margin, self.width - 1)),
            max(top, min(area[3] + margin, self.height - 1)),
        )

    def within(self, area: Area) -> k.Ints:
        return self.cells[area[1] : area[3], area[0] : area[2]]

    def states_of(self, cells: k.Ints) -> k.Ints:
        return self.laws.traits[:, k.STATE].take(cells & k.MATERIAL)

    def edited(self, area: Area, *, wakes: bool = True) -> None:
        left, top, right, bottom = area
        self.stirred = True
        if wakes:
            k.wake(self.awake, left - 2, top - 2, right + 2, bottom + 2)
        self._changed[max(0, top) // CHUNK : bottom // CHUNK + 1, max(0, left) // CHUNK : right // CHUNK + 1] = 1

    def _chunk(self, index: int) -> k.Ints:
        row, column = divmod(index, self.width // CHUNK)
        return self.cells[row * CHUNK : (row + 1) * CHUNK, column * CHUNK : (column + 1) * CHUNK]

    def _encoded(self) -> list[str]:
        """Only chunks that have changed are compressed again."""
        for index in np.flatnonzero(self._changed).tolist():
            self._chunks[index] = encode(self._chunk(index))
        self._changed[:] = 0
        return list(self._chunks)

    def _decode(self, chunks: list[str]) -> None:
        """Only chunks that differ are expanded."""
        changed = self._changed.ravel().tolist()
        for index, (old, new) in enumerate(zip(self._chunks, chunks, strict=True)):
            if changed[index] or old != new:
                self._chunk(index)[:] = decode(new, CHUNK)
        self._chunks, self._changed[:] = list(chunks), 0
