"""The floor that a boss is fought on, as tiles."""

import math
from collections.abc import Callable, Iterable, Iterator

from threehearts import Game, Point
from threehearts_arcana.kinds.pools import Cell
from threehearts_arcana.rules.puddles import cell_of
from threehearts_arcana.state import Zone, run_of
from threehearts_ui import Rect
from threehearts_world import TILE, Grid, current_grid, tile_middle

MOST_TILES = 1024  # Of a larger floor, those nearest to where the boss began.
FOOTING = 5  # A tile is floor if a body of this radius fits on its middle.


def beside(cell: Cell) -> tuple[Cell, ...]:
    column, row = cell
    return (column, row - 1), (column - 1, row), (column + 1, row), (column, row + 1)


def flood(start: Cell, joins: Callable[[Cell], bool]) -> dict[Cell, None]:
    """The start, and the tiles that are joined to it, nearest first."""
    order, found = [start], {start: None}
    for cell in order:
        for other in beside(cell):
            if other not in found and len(order) < MOST_TILES and joins(other):
                found[other] = None
                order.append(other)
    return found


def floor_round(grid: Grid, x: float, y: float, *, over_gaps: bool = False) -> dict[Cell, None]:
    """The tiles that can be walked to from a point."""
    return flood(cell_of(x, y), lambda cell: grid.fits(*tile_middle(*cell), FOOTING, over_gaps))


def hall_at(game: Game, origin: Cell) -> dict[Cell, None]:
    """The floor round a tile, row by row, as it is with the doors shut and no ground laid."""
    grid = current_grid(game, shut=True).unchanged

    def survey() -> dict[Cell, None]:
        at = tile_middle(*origin)
        start = at if grid.fits(*at, FOOTING) else grid.nearest_free(*at)
        return dict.fromkeys(sorted(floor_round(grid, *start), key=lambda cell: cell[::-1]))

    return game.cached(("arcana:hall", grid.key, origin), survey)


def hall_of(game: Game, x: float, y: float) -> dict[Cell, None]:
    """The hall of the rule that is running, or else the floor round that point."""
    arena = run_of(game).arena
    return hall_at(game, cell_of(x, y) if arena.boss is None else arena.origin)


def box_of(cells: Iterable[Cell]) -> Rect:
    columns, rows = zip(*cells, strict=True)
    left, top = min(columns), min(rows)
    return Rect(left * TILE, top * TILE, (max(columns) + 1 - left) * TILE, (max(rows) + 1 - top) * TILE)


def nearest(cells: Iterable[Cell], x: float, y: float) -> Point:
    """The middle of the nearest of these tiles, or the point itself if there are none."""
    middles = (tile_middle(*cell) for cell in cells)
    return min(middles, key=lambda at: (at.x - x) * (at.x - x) + (at.y - y) * (at.y - y), default=Point(x, y))


def under(zone: Zone, hall: Iterable[Cell], margin: float = 0) -> Iterator[Cell]:
    """The tiles whose middles lie in a zone, or within `margin` of it."""
    x, y = zone.point_at(zone.length / 2)
    most = (zone.length / 2 + zone.width if zone.length else zone.radius) + margin + 1
    left, right, top, bottom = (math.floor(side / TILE) for side in (x - most, x + most, y - most, y + most))
    for cell in hall:
        if left <= cell[0] <= right and top <= cell[1] <= bottom and zone.touches(*tile_middle(*cell), margin):
            yield cell
