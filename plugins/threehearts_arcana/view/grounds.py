"""Draws the ground that a boss's rule has laid, and the marks that announce it."""

import math
from collections.abc import Iterator
from functools import lru_cache

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer, ticks
from threehearts_arcana.arena_state import Arena, Patch
from threehearts_arcana.kinds.grounds import Ground
from threehearts_arcana.kinds.pools import Cell
from threehearts_arcana.rules.grounds import ENDING_TICKS, ground_of, surface
from threehearts_arcana.rules.halls import beside, hall_at
from threehearts_arcana.state import run_of
from threehearts_art import INK, WHITE, Sprite
from threehearts_ui import assists
from threehearts_world import TILE, noise, tile_middle

Cells = tuple[Cell, ...]
Side = tuple[int, int, int, int, int]  # The x and y of its start, its length, and the way inwards.
_RISE_TICKS = 14
_BEATS = 3  # What stands on the tiles moves in so many groups, out of step.
_LIGHT_EVERY = 8  # tiles


def draw_grounds(game: Game, frame: Frame, arena: Arena) -> None:
    """It lies under the warnings of blows, so that it hides none."""
    top = surface(game, arena)
    sheets: dict[tuple[bool, str, float], list[Cell]] = {}  # Patches that touch share one border.
    for patch in arena.patches:
        if patch.age >= 0 and (ground := ground_of(game, patch)).tile:
            sheets.setdefault((ground.floats, ground.id, _fading(game, patch)), []).extend(patch.cells)
    for (_, id, alpha), cells in sorted(sheets.items()):
        _draw_sheet(game, frame, game.content.of(Ground)[id], tuple(dict.fromkeys(cells)), alpha)
    for index, patch in enumerate(arena.patches):
        if patch.age >= 0 and (ground := ground_of(game, patch)).standing:
            if ground.type == "wall":
                _draw_wall(game, frame, patch, ground)
            else:
                _draw_growth(game, frame, patch, ground, tuple(cell for cell in patch.cells if top[cell] == index))
    afloat = {cell for one in arena.patches if _will_float(game, one) for cell in one.cells}
    for patch in arena.patches:
        if patch.age < 0:
            ground = ground_of(game, patch)
            marked = patch.cells if ground.floats else tuple(cell for cell in patch.cells if cell not in afloat)
            _draw_warning(game, frame, patch, ground, marked)


def _will_float(game: Game, patch: Patch) -> bool:
    return ground_of(game, patch).floats and not (patch.lasts and patch.lasts - patch.age < ENDING_TICKS)


def _fading(game: Game, patch: Patch) -> float:
    """What is about to go pulses, and fades."""
    left = (patch.lasts - patch.age) / ENDING_TICKS if patch.lasts else 1
    pulse = 0.2 * math.sin(patch.age * 0.25) * assists(game).blinks
    return 1 if left >= 1 else round(0.45 + 0.35 * left + pulse, 1)


def _draw_sheet(game: Game, frame: Frame, ground: Ground, cells: Cells, alpha: float) -> None:
    assert ground.tile
    cells, sides = _outline(game, cells)
    layer, tags = Layer.MARKS if ground.glow else Layer.GROUND, list(game.content.of(Sprite)[ground.tile].animations)
    for index, points in enumerate(_variants(cells, len(tags))):
        if points:
            seconds = game.tick / TICKS_PER_SECOND + index * 0.37
            frame.swarm(ground.tile, points, tags[index], seconds, layer=layer, alpha=alpha * ground.alpha)
    for depth, color in reversed(list(enumerate(ground.edge))):
        _draw_border(frame, sides, depth, 1, color, alpha, layer)
    if ground.glow:
        _shine(frame, cells, ground.glow)


def _draw_wall(game: Game, frame: Frame, patch: Patch, ground: Ground) -> None:
    """It drops into place."""
    assert ground.standing
    own, alpha, drop = set(patch.cells), _fading(game, patch), 90 * max(0, 1 - patch.age / 6)
    for column, row in patch.cells:
        (x, y), tag = tile_middle(column, row), "idle" if own.isdisjoint(beside((column, row))[::3]) else "upright"
        frame.sprite(
            ground.standing, x, y + TILE / 2 - drop, tag, patch.age / TICKS_PER_SECOND, alpha=alpha, depth=y + 7
        )


def _draw_growth(game: Game, frame: Frame, patch: Patch, ground: Ground, cells: Cells) -> None:
    """It is low, and so lies behind whoever stands in it."""
    assert ground.standing
    layer, rising, alpha = Layer.MARKS if ground.glow else Layer.GROUND, patch.age < _RISE_TICKS, _fading(game, patch)
    for index, points in enumerate(_variants(cells, _BEATS, strewn=True)):
        if points:
            seconds = patch.age / TICKS_PER_SECOND + (0 if rising else index * 0.37)
            frame.swarm(ground.standing, points, "rise" if rising else "idle", seconds, layer=layer, alpha=alpha)
    if ground.glow and not ground.tile:
        _shine(frame, cells, ground.glow)


def _draw_warning(game: Game, frame: Frame, patch: Patch, ground: Ground, cells: Cells) -> None:
    """Hatching for what will hurt or block, a plain wash for what will not, and a rim round either."""
    (cells, sides), progress = _outline(game, cells), 1 + patch.age / ticks(ground.warning)
    lit = patch.age > -8 or (math.sin(patch.age * 0.28) > 0.3 and assists(game).blinks)
    for x, y, length in _rows(cells):
        frame.rect(x, y, length, TILE, ground.color, 0.08 + 0.2 * progress, Layer.MARKS)
    if cells and (ground.harm or ground.type != "empty"):
        (points,) = _variants(cells, 1)
        frame.swarm("arcana:hatching", points, layer=Layer.MARKS, color=ground.color, alpha=0.2 + 0.4 * progress)
    elif cells and ground.tile:
        (points,) = _variants(cells, 1)
        frame.swarm(ground.tile, points, layer=Layer.MARKS, alpha=0.25 + 0.5 * progress)
    _draw_border(frame, sides, -1, 1, INK, 0.8, Layer.MARKS)
    _draw_border(frame, sides, 0, 1.5, WHITE if lit else ground.color, 1, Layer.MARKS)


def _draw_border(
    frame: Frame, sides: list[Side], depth: int, width: float, color: str, alpha: float, layer: Layer
) -> None:
    for x, y, length, dx, dy in sides:
        inset = depth if dx + dy > 0 else -depth - width
        if dx:
            frame.rect(x + inset, y, width, length, color, alpha, layer)
        else:
            frame.rect(x, y + inset, length, width, color, alpha, layer)


def _shine(frame: Frame, cells: Cells, color: str) -> None:
    for cell in {(column // _LIGHT_EVERY, row // _LIGHT_EVERY): (column, row) for column, row in cells}.values():
        frame.light(*tile_middle(*cell), 100, color, 1.3)


@lru_cache(maxsize=64)
def _variants(cells: Cells, count: int, *, strewn: bool = False) -> list[list[tuple[float, float]]]:
    """Where each variant of a tile's sprite stands."""
    groups: list[list[tuple[float, float]]] = [[] for _ in range(count)]
    for column, row in cells:
        luck = noise(column * 7.13 + row * 131.7)
        dx, dy = (int(luck * 50) % 5 - 2, int(luck * 700) % 5 - 4) if strewn else (0, 0)
        groups[int(luck * count)].append(((column + 0.5) * TILE + dx, (row + 1) * TILE + dy))
    return groups


def _runs(cells: set[Cell], dx: int, dy: int) -> Iterator[tuple[int, int, int]]:
    """The x, y and length of each unbroken run in that direction, in pixels."""
    for column, row in sorted(cells):
        if (column - dx, row - dy) not in cells:
            count = 1
            while (column + dx * count, row + dy * count) in cells:
                count += 1
            yield column * TILE, row * TILE, count * TILE


@lru_cache(maxsize=64)
def _rows(cells: Cells) -> list[tuple[int, int, int]]:
    return list(_runs(set(cells), 1, 0))


def _outline(game: Game, cells: Cells) -> tuple[Cells, list[Side]]:
    return _trace(cells, tuple(hall_at(game, run_of(game).arena.origin)))


@lru_cache(maxsize=64)
def _trace(cells: Cells, hall: Cells) -> tuple[Cells, list[Side]]:
    """The tiles with those under the pillars that they close round, and the borders that they have with open floor."""
    own, sides = set(cells), []
    bare = set(hall) - own
    near = {other for cell in cells for other in beside(cell)} - own - bare
    pillars = sorted(cell for cell in near if own.issuperset(beside(cell)))
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        exposed = {(column, row) for column, row in own if (column - dx, row - dy) in bare}
        for x, y, length in _runs(exposed, abs(dy), abs(dx)):
            sides.append((x + TILE * (dx < 0), y + TILE * (dy < 0), length, dx, dy))
    return (*cells, *pillars), sides
