"""The world's console commands, overlays and findings."""

import itertools
from collections.abc import Iterator
from functools import partial

from threehearts import Command, Finding, Frame, Game, Layer, Overlay, Refusal
from threehearts_world.actors import avatar
from threehearts_world.camera import to_view
from threehearts_world.current_map import current_grid
from threehearts_world.grid import GAP, WALL, Grid
from threehearts_world.health import heal
from threehearts_world.measures import TILE, tile_middle
from threehearts_world.state import WorldState

_BLOCK_COLORS = {WALL: "#a5e0fa", GAP: "#ffc84a"}
_FEET, _CHUNK = "#faf8f1", "#df95da"
_PATCH = 16  # tiles each way whose edges are worked out together


def _grid(game: Game) -> Grid | None:
    return current_grid(game) if game.state(WorldState).scene == game.scene else None


def _teleport(game: Game, column: float, row: float) -> str:
    grid, world = _grid(game), game.state(WorldState)
    if grid is None:
        raise Refusal("This scene has no tile map.")
    if not (0 <= column < grid.width and 0 <= row < grid.height):
        raise Refusal(f"The map is {grid.width} by {grid.height} tiles.")
    at = tile_middle(column, row)
    game.player.position = at if grid.fits(*at, avatar(game).radius) else grid.nearest_free(*at)
    world.camera_x, world.camera_y = game.player.position
    return f"{game.player.x // TILE:.0f} {game.player.y // TILE:.0f}"


def _heal(game: Game) -> str:
    heal(game, game.player, game.player.max_hp)
    return f"{game.player.hp} / {game.player.max_hp}"


def _cells_in_view(frame: Frame, size: int) -> Iterator[tuple[int, int]]:
    left, top = frame.camera
    for row in range(int(top // size), int((top + frame.height) // size) + 1):
        for column in range(int(left // size), int((left + frame.width) // size) + 1):
            yield column, row


def _edges(grid: Grid, left: int, top: int) -> list[tuple[tuple[int, int, int, int], str]]:
    edges = []
    for row, column in itertools.product(*(range(at * _PATCH, (at + 1) * _PATCH) for at in (top, left))):
        x, y, block = column * TILE, row * TILE, grid.block_at(*tile_middle(column, row))
        for other, edge in (((column - 1, row), (x, y, 1, TILE)), ((column, row - 1), (x, y, TILE, 1))):
            if (beside := grid.block_at(*tile_middle(*other))) != block:
                edges.append((edge, _BLOCK_COLORS[max(block, beside)]))
    return edges


def _draw_hitboxes(game: Game, frame: Frame) -> None:
    """The edges that stop feet, and the player's own."""
    if (grid := _grid(game)) is None:
        return
    shut = game.state(WorldState).doors_shut
    for patch in _cells_in_view(frame, _PATCH * TILE):
        for edge, color in game.cached(("world:edges", grid.key, shut, patch), partial(_edges, grid, *patch)):
            frame.rect(*edge, color, 0.9, Layer.EFFECTS)
    half = avatar(game).radius
    x, y, side = round(game.player.x - half), round(game.player.y - half), round(2 * half)
    for edge in ((x, y, side, 1), (x, y + side - 1, side, 1), (x, y, 1, side), (x + side - 1, y, 1, side)):
        frame.rect(*edge, _FEET, 0.9, Layer.EFFECTS)


def _draw_chunks(game: Game, frame: Frame) -> None:
    """The pieces in which the ground is painted, each with its first tile."""
    from threehearts_world.terrain import CHUNK  # It needs numpy, as only drawing does.

    size = CHUNK * TILE
    for column, row in _cells_in_view(frame, size) if _grid(game) else ():
        x, y = column * size, row * size
        frame.rect(x, y, size, 1, _CHUNK, 0.6, Layer.EFFECTS)
        frame.rect(x, y, 1, size, _CHUNK, 0.6, Layer.EFFECTS)
        frame.text(f"{column * CHUNK}, {row * CHUNK}", *to_view(frame, x + 4, y + 2), 6.5, _CHUNK, outline=True)


def find_tile(game: Game, x: float, y: float) -> Finding | None:
    if (grid := _grid(game)) is None:
        return None
    column, row = int(x // TILE), int(y // TILE)
    facts = {"tile": [column, row], **grid.tile(column, row).model_dump(mode="json", exclude_none=True)}
    return Finding("maps", grid.map.id, facts, (column * TILE, row * TILE, TILE, TILE))


COMMANDS = (Command("teleport", _teleport, "world.console.teleport"), Command("heal", _heal, "world.console.heal"))
OVERLAYS = (Overlay("hitboxes", _draw_hitboxes), Overlay("chunks", _draw_chunks))
