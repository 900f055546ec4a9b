"""Finds the ground that walls and shut doors close in, or else the way out of it."""

import math
from array import array
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from threehearts import Content, Point
from threehearts_world.grid import WALL, block_of
from threehearts_world.maps import KEEP, Map, Prop, plan_of
from threehearts_world.measures import TILE

_SLACK = 3  # The ground may reach this many tiles beyond its marked area, into doorways and alcoves.
FINE = 4  # A body of over 8 pixels covers the whole square of this side that its middle is in.

Stamp = tuple[str, int, int]
_Window = tuple[int, int, int, int]  # left, top, right and bottom, in tiles
# For each Tiled map, what the check at load has worked out, so that neither a fight nor a reload waits for it.
_surveyed: WeakKeyDictionary[object, dict[object, bytearray]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Enclosure:
    """The ground that a body can reach, on foot or over water and pits, while the doors are shut."""

    leak: Point | None
    """Where a body gets out of the marked area, if it can."""
    _corner: tuple[int, int]
    _side: int
    _width: int
    _reached: frozenset[int]

    def holds(self, x: float, y: float) -> bool:
        """Whether a point of the world is on that ground."""
        column, row = int((x - self._corner[0]) // self._side), int((y - self._corner[1]) // self._side)
        return 0 <= column < self._width and row * self._width + column in self._reached


def enclose(content: Content, map: Map, marked: Collection[Point], stamps: Sequence[Stamp] = ()) -> Enclosure | None:
    """The stretch of ground that has the most of the `marked` middles of tiles, or None if all of them are in walls."""
    if not marked:
        return None
    (columns, rows), margin = zip(*((int(x // TILE), int(y // TILE)) for x, y in marked), strict=True), _SLACK + 1
    window = min(columns) - margin, min(rows) - margin, max(columns) + margin + 1, max(rows) + margin + 1
    side, is_open = (
        (FINE, open_shapes(content, map, window)) if map.tiled else (TILE, open_tiles(content, map, stamps, window))
    )
    corner, width = (window[0] * TILE, window[1] * TILE), (window[2] - window[0]) * TILE // side
    seeds = [int((y - corner[1]) // side) * width + int((x - corner[0]) // side) for x, y in marked]
    came_from, counted = array("i", [-1]) * len(is_open), set(seeds)
    middle = ((min(columns) + max(columns) + 1) * TILE / 2, (min(rows) + max(rows) + 1) * TILE / 2)

    def place(index: int) -> Point:
        return Point(corner[0] + (index % width + 0.5) * side, corner[1] + (index // width + 0.5) * side)

    stretches = (
        _flood(is_open, width, seed, came_from)
        for seed in sorted(seeds, key=lambda seed: math.dist(place(seed), middle))
        if is_open[seed] and came_from[seed] < 0
    )
    if not (ground := max(stretches, key=lambda stretch: len(counted.intersection(stretch)), default=None)):
        return None
    leak, last_row, tiles = None, len(is_open) - width, set(zip(columns, rows, strict=True))
    step = next((at for at in ground if not width <= at < last_row or at % width in (0, width - 1)), None)
    while step is not None and (int((here := place(step)).x // TILE), int(here.y // TILE)) not in tiles:
        leak, step = here, came_from[step]
    return Enclosure(leak, corner, side, width, frozenset(ground))


def is_walled_round(content: Content, map: Map, area: tuple[int, int, int, int], stamps: Iterable[Stamp]) -> bool:
    """A quick answer for a map of letters: walls and doors run all round the area, whichever of the stamps are laid.

    `area` is the left, top, width and height in tiles. If this is false, only `enclose` can tell.
    """
    left, top, width, height = area
    for id, x, y in ((map.id, 0, 0), *stamps):
        laid = content.of(Map)[id]
        first, last, letters = left - 1 - x, left + width - x, set[str]()
        for row in (top - 1 - y, top + height - y):
            letters.update(laid.layout[row][max(0, first) : max(0, last + 1)] if 0 <= row < laid.height else "")
        for column in (first, last):
            if 0 <= column < laid.width:
                letters.update(
                    line[column : column + 1] for line in laid.layout[max(0, top - y) : max(0, top + height - y)]
                )
        if letters and _open_letters(content, laid, letters):
            return False
    return True


def _flood(is_open: bytearray, width: int, start: int, came_from: "array[int]") -> list[int]:
    """The nearest come first."""
    found, size = [start], len(is_open)
    came_from[start] = start
    for index in found:
        column = index % width
        for other in (index - width, index + width, index - (column > 0), index + (column < width - 1)):
            if 0 <= other < size and is_open[other] and came_from[other] < 0:
                came_from[other] = index
                found.append(other)
    return found


def _open_letters(content: Content, map: Map, letters: set[str], shut: bool = True) -> set[str]:
    legend, props = map.full_legend(content), content.of(Prop)
    tiles = {letter: legend[letter] for letter in letters & legend.keys()}
    return {letter for letter, tile in tiles.items() if block_of(tile, props.get(tile.prop or ""), shut) != WALL}


def open_tiles(content: Content, map: Map, stamps: Sequence[Stamp], window: _Window, shut: bool = True) -> bytearray:
    left, top, right, bottom = window
    is_open = bytearray((right - left) * (bottom - top))
    for id, x, y in ((map.id, 0, 0), *stamps):
        laid, first = content.of(Map)[id], max(left, x, 0)
        lines = {
            row: laid.layout[row - y][first - x : max(0, min(right, map.width) - x)]
            for row in range(max(top, y, 0), min(bottom, y + laid.height, map.height))
        }
        passable = _open_letters(content, laid, set("".join(lines.values())), shut)
        table = {ord(letter): int(letter in passable) for line in lines.values() for letter in set(line)}
        for row, line in lines.items():
            if KEEP not in line:
                start = (row - top) * (right - left) + first - left
                is_open[start : start + len(line)] = line.translate(table).encode()
                continue
            for index, letter in enumerate(line, (row - top) * (right - left) + first - left):
                if letter != KEEP:
                    is_open[index] = letter in passable
    return is_open


def open_shapes(content: Content, map: Map, window: _Window, shut: bool = True) -> bytearray:
    from threehearts_world.tiled_grid import TiledGrid  # Only a game with such a map pays for the import.

    known, (left, top, right, bottom) = _surveyed.setdefault(plan_of(map), {}), window
    key = (window, shut, *(content.of(Prop)[thing.prop].solid for thing in map.things if thing.prop))
    if key not in known:
        grid = TiledGrid(content, map.id, (), shut)
        cells = ([grid.openings(column, row, FINE) for column in range(left, right)] for row in range(top, bottom))
        known[key] = bytearray().join(b"".join(line) for row in cells for line in zip(*row, strict=True))
    return known[key]
