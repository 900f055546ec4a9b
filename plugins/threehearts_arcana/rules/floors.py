"""Where the rooms of the chapter under way lie."""

import math
from functools import partial

from threehearts import Game, Point
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.rooms import Room, bounds_on, is_inside, tiles_on
from threehearts_ui import Rect
from threehearts_world import TILE, Enclosure, Grid, Map, WorldState, enclose, tile_middle


def plot_of(game: Game, room: Room) -> Rect:
    """The ground that the chapter gives it, whichever interior it has."""
    map = game.content.of(Map)[chapter_of(game).map]
    if not map.tiled:
        return room.bounds
    return game.cached(("arcana:bounds", map.id, room.id, room.area), lambda: bounds_on(map, room))


def bounds_of(game: Game, room: Room) -> Rect:
    """The rectangle round its floor in this run."""
    plot = plot_of(game, room)
    for stamp in game.state(WorldState).stamps if room.centred else ():
        if stamp[0] in room.interiors and stamp == room.stamp(game.content, stamp[0]):
            return game.cached(("arcana:interior", stamp), partial(_floor_in, game, plot, *stamp)) or plot
    return plot


def _floor_in(game: Game, plot: Rect, interior: str, left: int, top: int) -> Rect | None:
    """None if the interior leaves the map's own floor bare beside it, and so gives the room no shape."""
    laid, beneath = (game.content.of(Map)[id] for id in (interior, chapter_of(game).map))
    beside, row = left + laid.width, top + laid.height // 2
    if is_inside(plot, *tile_middle(beside, row)):
        tile = beneath.full_legend(game.content).get(beneath.layout[row][beside : beside + 1])
        if tile and tile.type != "wall":
            return None
    walls = {letter for letter, tile in laid.full_legend(game.content).items() if tile.type == "wall"}
    cells = [(x, y) for y, row in enumerate(laid.layout, top) for x, one in enumerate(row, left) if one not in walls]
    if not cells:
        return None
    columns, rows = zip(*cells, strict=True)
    return Rect.from_edges(min(columns) * TILE, min(rows) * TILE, (max(columns) + 1) * TILE, (max(rows) + 1) * TILE)


def _survey(game: Game, grid: Grid, room: Room) -> tuple[Enclosure | None, dict[Point, None]]:
    def survey() -> tuple[Enclosure | None, dict[Point, None]]:
        tiles = tiles_on(game.content.of(Map)[chapter_of(game).map], room)
        ground = enclose(game.content, grid.map, tiles, grid.key[1])
        return ground, dict.fromkeys(tile for tile in tiles if ground and ground.holds(*tile))

    return game.cached(("arcana:floor", grid.key, room.id, room.area), survey)


def floor_of(game: Game, grid: Grid, room: Room) -> list[Point]:
    """The middles of the tiles that its shut doors close in, row by row."""
    return list(_survey(game, grid, room)[1])


def heart_of(game: Game, grid: Grid, room: Room) -> Point:
    """The open floor nearest to its middle."""
    middle = bounds_of(game, room).middle
    floor = (tile for tile in floor_of(game, grid, room) if grid.fits(*tile, 7))
    return min(floor, key=partial(math.dist, middle), default=middle)


def is_shut_in(game: Game, grid: Grid, room: Room, x: float, y: float) -> bool:
    ground, _ = _survey(game, grid, room)
    return ground is not None and ground.holds(x, y)


def is_on_floor(game: Game, grid: Grid, room: Room, x: float, y: float, margin: float = 0) -> bool:
    """A room's rectangle may also take in a corridor, or a part of another room."""
    return (
        is_inside(bounds_of(game, room), x, y, margin)
        and tile_middle(x // TILE, y // TILE) in _survey(game, grid, room)[1]
        and is_shut_in(game, grid, room, x, y)
    )
