"""Entering a map, and finding the grid of the one that was entered."""

from threehearts import Content, Game
from threehearts_world.grid import Grid
from threehearts_world.maps import Map
from threehearts_world.state import WorldState


def current_grid(game: Game) -> Grid:
    """The grid of the map that `enter_map` last entered."""
    world = game.state(WorldState)
    key = (world.map, tuple(world.stamps), world.doors_shut)
    return game.cached(key, lambda: _make_grid(game.content, world))


def _make_grid(content: Content, world: WorldState) -> Grid:
    maps = content.of(Map)
    stamps = tuple(stamp for stamp in world.stamps if stamp[0] in maps)  # The others wait for their mod.
    if maps[world.map].tiled:
        from threehearts_world.tiled_grid import TiledGrid  # Only a game with such a map pays for the import.

        return TiledGrid(content, world.map, stamps, world.doors_shut)
    return Grid(content, world.map, stamps, world.doors_shut)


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
