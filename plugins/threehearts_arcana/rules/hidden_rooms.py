"""Hidden rooms. Each is walled over until the player steps into its passage."""

from threehearts import Game
from threehearts_arcana.kinds.chapters import Chapter, HiddenRoom, chapter_of
from threehearts_arcana.state import ArcanaState
from threehearts_world import TILE, Grid, Map, WorldState, popup, show_effect

_PASSAGE_TILES = 4


def unfound(game: Game, chapter: Chapter) -> list[HiddenRoom]:
    found = game.state(ArcanaState).found_rooms
    return [room for room in chapter.hidden_rooms if room.cover not in found]


def covers(game: Game, chapter: Chapter) -> list[tuple[str, int, int]]:
    return [(room.cover, *room.at) for room in unfound(game, chapter)]


def leads_to(game: Game, room: HiddenRoom, x: float, y: float) -> bool:
    cover, (left, top) = game.content.of(Map)[room.cover], room.at
    near = _PASSAGE_TILES
    return -near <= x / TILE - left <= cover.width + near and -near <= y / TILE - top <= cover.height + near


def find_hidden_rooms(game: Game, grid: Grid) -> None:
    x, y = game.player.position
    if grid.tile_at(x, y).type not in ("hidden_path", "wall"):  # Wall: a save from inside a room that is now covered.
        return
    for room in unfound(game, chapter_of(game)):
        if leads_to(game, room, x, y):
            game.state(ArcanaState).found_rooms.append(room.cover)
            world = game.state(WorldState)
            world.stamps = [stamp for stamp in world.stamps if stamp[0] != room.cover]
            show_effect(game, "arcana:room_found", x, y - 8)
            popup(game, "arcana.room_found", x, y - 30, "#f6e5a4")
