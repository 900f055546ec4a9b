"""Where each pool lies on the map, as puddles of touching tiles."""

import math
from typing import NamedTuple

from threehearts import Game, Point, ticks
from threehearts_arcana.kinds.pools import MOST_PRIMERS, MOST_TILES, Cell, Pool
from threehearts_world import TILE, Grid, tile_middle

_PRIMER_REACH = 2.5 * TILE


class Puddle(NamedTuple):
    """Tiles of one pool that touch."""

    pool: Pool
    cells: tuple[Cell, ...]
    primers: tuple[Point, ...]
    middle: Point
    radius: float


def cell_of(x: float, y: float) -> Cell:
    return int(x // TILE), int(y // TILE)


def _rings(cells: set[Cell], start: Cell) -> list[list[Cell]]:
    """Those that can be reached from `start`, by the number of steps."""
    rings, left = [[start]], cells - {start}
    while ring := sorted(
        {near for x, y in rings[-1] for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))} & left
    ):
        rings.append(ring)
        left -= set(ring)
    return rings


def puddles(game: Game, grid: Grid) -> list[Puddle]:
    def find() -> list[Puddle]:
        found = []
        for pool in game.content.of(Pool).values():
            left = {cell_of(*place) for place in grid.tiles_of(pool.id, MOST_TILES)}
            stands = grid.places.get(pool.primer.marker, [])[:MOST_PRIMERS] if pool.primer else ()
            while left:
                cells = sorted(cell for ring in _rings(left, min(left)) for cell in ring)
                left -= set(cells)
                places = [tile_middle(*cell) for cell in cells]
                beside = [stand for stand in stands if any(math.dist(stand, at) <= _PRIMER_REACH for at in places)]
                middle = middle_of(cells)
                radius = max(math.dist(middle, at) for at in places) + TILE
                found.append(Puddle(pool, tuple(cells), tuple(beside), middle, radius))
        return found

    return game.cached(("arcana:puddles", grid.key), find)


def middle_of(cells: list[Cell]) -> Point:
    return tile_middle(sum(x for x, _ in cells) / len(cells), sum(y for _, y in cells) / len(cells))


def rings_from(game: Game, puddle: Puddle, start: Cell) -> list[list[Cell]]:
    return game.cached(("arcana:rings", puddle.cells, start), lambda: _rings(set(puddle.cells), start))


def ticks_alive(pool: Pool, rings: list[list[Cell]]) -> float:
    return ticks(pool.spread) * (len(rings) - 1) + ticks(pool.lasts)
