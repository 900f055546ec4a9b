"""Where the rooms of the chapter under way lie."""

from threehearts import Game, Point
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.rooms import Room, bounds_on, is_inside, tiles_on
from threehearts_ui import Rect
from threehearts_world import TILE, Enclosure, Grid, Map, enclose, tile_middle


def bounds_of(game: Game, room: Room) -> Rect:
    map = game.content.of(Map)[chapter_of(game).map]
    if not map.tiled:
        return room.bounds
    return game.cached(("arcana:bounds", map.id, room.id, room.area), lambda: bounds_on(map, room))


def _survey(game: Game, grid: Grid, room: Room) -> tuple[Enclosure | None, dict[Point, None]]:
    def survey() -> tuple[Enclosure | None, dict[Point, None]]:
        tiles = tiles_on(game.content.of(Map)[chapter_of(game).map], room)
        ground = enclose(game.content, grid.map, tiles, grid.key[1])
        return ground, dict.fromkeys(tile for tile in tiles if ground and ground.holds(*tile))

    return game.cached(("arcana:floor", grid.key, room.id, room.area), survey)


def floor_of(game: Game, grid: Grid, room: Room) -> list[Point]:
    """The middles of the tiles that its shut doors close in, row by row."""
    return list(_survey(game, grid, room)[1])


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
