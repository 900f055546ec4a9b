"""Where each pool lies on the map, as puddles of touching tiles."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from threehearts import Game, Point, ticks
from threehearts_arcana.build_state import Spilt
from threehearts_arcana.kinds.pools import MOST_PRIMERS, MOST_TILES, Cell, Pool
from threehearts_arcana.state import run_of
from threehearts_world import TILE, Grid, tile_middle

_PRIMER_REACH = 2.5 * TILE


class Puddle(NamedTuple):
    """Tiles of one pool that touch."""

    pool: Pool
    cells: tuple[Cell, ...]
    primers: tuple[Point, ...]
    middle: Point
    radius: float
    spilt: bool = False
    strength: float = 1.0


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


def touching(cells: set[Cell], start: Cell) -> list[Cell]:
    return sorted(cell for ring in _rings(cells, start) for cell in ring)


def _puddle(pool: Pool, cells: list[Cell], stands: Iterable[Point] = ()) -> Puddle:
    places, middle = [tile_middle(*cell) for cell in cells], middle_of(cells)
    beside = [stand for stand in stands if any(math.dist(stand, at) <= _PRIMER_REACH for at in places)]
    return Puddle(pool, tuple(cells), tuple(beside), middle, max(math.dist(middle, at) for at in places) + TILE)


def _spilt(game: Game, spill: Spilt) -> Puddle:
    def shape() -> Puddle:
        return _puddle(game.content.of(Pool)[spill.pool], spill.cells)._replace(spilt=True, strength=spill.strength)

    return game.cached(("arcana:spilt", spill.pool, spill.strength, *spill.cells), shape)


def puddles(game: Game, grid: Grid) -> list[Puddle]:
    def find() -> list[Puddle]:
        found = []
        for pool in game.content.of(Pool).values():
            left = {cell_of(*place) for place in grid.tiles_of(pool.id, MOST_TILES)}
            stands = grid.places.get(pool.primer.marker, [])[:MOST_PRIMERS] if pool.primer else ()
            while left:
                cells = touching(left, min(left))
                left -= set(cells)
                found.append(_puddle(pool, cells, stands))
        return found

    lying, spills = game.cached(("arcana:puddles", grid.key), find), run_of(game).build.spills
    return [*lying, *(_spilt(game, one) for one in spills if one.pool in game.content.of(Pool))] if spills else lying


def middle_of(cells: list[Cell]) -> Point:
    return tile_middle(sum(x for x, _ in cells) / len(cells), sum(y for _, y in cells) / len(cells))


def rings_from(game: Game, puddle: Puddle, start: Cell) -> list[list[Cell]]:
    return game.cached(("arcana:rings", puddle.cells, start), lambda: _rings(set(puddle.cells), start))


def ticks_alive(pool: Pool, rings: list[list[Cell]]) -> float:
    return ticks(pool.spread) * (len(rings) - 1) + ticks(pool.lasts)
