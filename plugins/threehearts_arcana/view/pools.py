"""Draws oil and water, what runs over them, and what stands beside them."""

from functools import partial

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, Frame, Game, Layer, ticks
from threehearts_arcana.kinds.pools import Cell
from threehearts_arcana.rules.pool_reactions import live_rings, surge_on
from threehearts_arcana.rules.puddles import Puddle, cell_of, puddles, rings_from, ticks_alive
from threehearts_arcana.state import Run, Surge
from threehearts_art import INK
from threehearts_world import TILE, Grid, noise, shine, tile_middle

_PIECE = 32  # tiles
_FLARE_TICKS, _FADE_TICKS = 8, 24


def draw_pools(game: Game, frame: Frame, grid: Grid, run: Run) -> None:
    for puddle in puddles(game, grid):
        if abs(puddle.middle.y - frame.camera[1] - VIEW_HEIGHT / 2) < VIEW_HEIGHT / 2 + puddle.radius + 2 * TILE:
            surge = surge_on(run, puddle)
            _draw_liquid(game, frame, puddle, surge)
            _draw_primers(game, frame, puddle, surge)
            if surge:
                _draw_surge(game, frame, puddle, surge)


def _draw_liquid(game: Game, frame: Frame, puddle: Puddle, surge: Surge | None) -> None:
    from threehearts_arcana.view.puddle_art import paint  # numpy is slow to import, and the rules never need it.

    pool = puddle.pool
    spent = surge and surge.age > ticks_alive(pool, rings_from(game, puddle, surge.start)) - ticks(pool.lasts) / 2
    colors = pool.spent_colors if spent else pool.colors
    for cells in _pieces(puddle, frame):
        left, top = cells[0][0] - 1, min(y for _, y in cells) - 1
        x, y = left * TILE, top * TILE
        if puddle.spilt:  # Spills of one shape share a picture.
            cells, left, top = tuple((column - left, row - top) for column, row in cells), 0, 0
        key = ("arcana:puddle", cells, colors.rim, colors.body, colors.sheen, colors.alpha)
        frame.picture(key, partial(paint, cells, left, top, colors), x, y)


def _pieces(puddle: Puddle, frame: Frame) -> list[tuple[Cell, ...]]:
    """A picture grows with the square of a puddle's length, so a very long one is painted only near the view."""
    if puddle.radius <= _PIECE * TILE:
        return [puddle.cells]
    column, row = (side // _PIECE for side in cell_of(*frame.camera))
    pieces: dict[Cell, list[Cell]] = {}
    for x, y in puddle.cells:
        if -1 < x // _PIECE - column < 3 and -1 < y // _PIECE - row < 2:
            pieces.setdefault((x // _PIECE, y // _PIECE), []).append((x, y))
    return [tuple(cells) for cells in pieces.values()]


def _draw_primers(game: Game, frame: Frame, puddle: Puddle, surge: Surge | None) -> None:
    primer = puddle.pool.primer
    for x, y in puddle.primers if primer else ():
        assert primer
        seconds = (surge.age if surge else game.tick + x) / TICKS_PER_SECOND
        frame.circle(x, y + 5, 8, INK, 0.4, Layer.GROUND, squash=0.42)
        frame.sprite(primer.sprite, x, y + 7, "spent" if surge else "idle", seconds, flip=puddle.middle.x < x, depth=y)
        if primer.light and not surge:
            shine(game, frame, primer.light, x, y, x)


def _draw_surge(game: Game, frame: Frame, puddle: Puddle, surge: Surge) -> None:
    """It lies under the actors and the warnings, so that it hides neither."""
    pool, lit = puddle.pool, 0.0
    for ring, age in live_rings(game, puddle, surge):
        size = min(1, 0.4 + age / _FLARE_TICKS, 0.3 + (ticks(pool.lasts) - age) / _FADE_TICKS)
        lit += len(ring) * size
        for column, row in ring:
            (x, y), own = tile_middle(column, row), noise(column * 3.1 + row * 7.7)
            x, y, seconds = x + int(own * 9) - 4, y + 4 + int(own * 70) % 7, age / TICKS_PER_SECOND + own * 3
            frame.sprite(pool.surge_sprite, x, y, time=seconds, layer=Layer.MARKS, flip=own > 0.5, scale=(size, size))
    if lit:
        frame.light(*puddle.middle, puddle.radius + 50, pool.surge_light, 1.1 + 0.8 * lit / len(puddle.cells))
