"""Finds the ground that a player can get to from the start, with every door open."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from threehearts import Content, Point
from threehearts_world.enclosures import FINE, Stamp, open_shapes, open_tiles
from threehearts_world.maps import Map
from threehearts_world.measures import TILE

_MOST_TILED = 256 * 256  # Shapes are looked over in fine squares, which would take too long on a larger map.
_OPEN, _REACHED = 1, 2


@dataclass(frozen=True)
class Reach:
    """The ground that a body can get to from a map's spawns, on foot or over water and pits."""

    _cells: bytearray
    _side: int
    _width: int

    def holds(self, x: float, y: float, slack: float = 0) -> bool:
        """Whether some of that ground lies within `slack` pixels of a point, along each axis."""

        def span(at: float, count: int) -> range:
            return range(max(0, int((at - slack) // self._side)), min(count, int((at + slack) // self._side) + 1))

        rows, columns = span(y, len(self._cells) // self._width), span(x, self._width)
        return any(self._cells[row * self._width + column] == _REACHED for row in rows for column in columns)


def places_on(content: Content, map: Map, name: str) -> list[Point]:
    """Where the map has a tile or an object of that type or name."""
    if map.tiled:
        return [thing.position for thing in map.things if name in (thing.type, thing.name)]
    letters = [letter for letter, tile in map.full_legend(content).items() if name in (tile.type, tile.marker)]
    rows = ((row, line) for row, line in enumerate(map.layout) if any(letter in line for letter in letters))
    return [map.middle(column, row) for row, line in rows for column, letter in enumerate(line) if letter in letters]


def reach_of(content: Content, map: Map, stamps: Sequence[Stamp] = ()) -> Reach | None:
    """It is None if a spawn lies in a wall, since the game then moves it, or for a Tiled map of over 65,536 tiles."""
    columns, rows = (math.ceil(pixels / TILE) for pixels in map.middle(map.width - 0.5, map.height - 0.5))
    if map.tiled and columns * rows > _MOST_TILED:
        return None
    window, side = (0, 0, columns, rows), FINE if map.tiled else TILE
    is_open = open_shapes(content, map, window, False) if map.tiled else open_tiles(content, map, stamps, window, False)
    cells, width = bytearray(is_open), columns * TILE // side
    pending = [int(y // side) * width + int(x // side) for x, y in places_on(content, map, "spawn")]
    if not (pending and all(0 <= index < len(cells) and cells[index] for index in pending)):
        return None
    while pending:  # A whole stretch of a row at a time.
        if cells[at := pending.pop()] != _OPEN:
            continue
        row = at - at % width
        first, end = max(row, cells.rfind(0, row, at) + 1), _stretch_end(cells, at, row + width)
        cells[first:end] = bytes([_REACHED]) * (end - first)
        for shift in (-width, width) if row else (width,):
            at = first + shift
            while (at := cells.find(_OPEN, at, end + shift)) >= 0:
                pending.append(at)
                at = _stretch_end(cells, at, end + shift)
    return Reach(cells, side, width)


def _stretch_end(cells: bytearray, start: int, limit: int) -> int:
    return limit if (wall := cells.find(0, start, limit)) < 0 else wall
