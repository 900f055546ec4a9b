"""Entering a map, and finding the grid of the one that was entered."""

from functools import lru_cache

from threehearts import Content, Game
from threehearts_world.grid import Grid
from threehearts_world.maps import Map
from threehearts_world.measures import TileType
from threehearts_world.state import WorldState


def current_grid(game: Game, *, shut: bool = False) -> Grid:
    """The grid of the map that `enter_map` last entered. With `shut`, it is as it would be with its doors shut."""
    world = game.state(WorldState)
    key = (world.map, tuple(world.stamps), shut or world.doors_shut)
    grid = game.cached(key, lambda: _make_grid(game.content, world, key[2]))
    return _with_changes(grid, tuple(world.changed)) if world.changed else grid


@lru_cache(maxsize=4)  # Tiles change too often for the game's cache, which they would empty of all else.
def _with_changes(grid: Grid, changed: tuple[tuple[int, int, TileType], ...]) -> Grid:
    return grid.with_tiles(changed)


def _make_grid(content: Content, world: WorldState, doors_shut: bool) -> Grid:
    maps = content.of(Map)
    stamps = tuple(stamp for stamp in world.stamps if stamp[0] in maps)  # The others wait for their mod.
    if maps[world.map].tiled:
        from threehearts_world.tiled_grid import TiledGrid  # Only a game with such a map pays for the import.

        return TiledGrid(content, world.map, stamps, doors_shut)
    return Grid(content, world.map, stamps, doors_shut)


def enter_map(game: Game, id: str, stamps: list[tuple[str, int, int]] | None = None) -> Grid:
    """Make a map current, and put the player on its spawn tile."""
    world = game.state(WorldState)
    fresh = WorldState(scene=game.scene, map=id, stamps=stamps or [])
    for name in WorldState.__slots__:
        setattr(world, name, getattr(fresh, name))
    grid = current_grid(game)
    game.player.position = grid.start()
    world.camera_x, world.camera_y = game.player.position
    return grid
