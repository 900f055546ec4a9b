"""The map that a region wears, and where the camera looks."""

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Game
from threehearts_edengo.kinds.discoveries import opened_tiles
from threehearts_edengo.kinds.regions import afterwards, here
from threehearts_edengo.kinds.tasks import open_tasks
from threehearts_edengo.rules.light import has_bloomed
from threehearts_edengo.state import garden
from threehearts_story import holds, is_staged
from threehearts_world import TILE, Grid, WorldState, current_grid, follow, tile_middle

BLOOM_TICKS = 50  # The map changes halfway through, under the light.


def dress(game: Game) -> Grid:
    """Put on the map that the story has come to."""
    state, world, region = garden(game), game.state(WorldState), here(game)
    world.map = region.map
    if region.bloomed_map and has_bloomed(game, region.id) and state.clock - state.bloomed_at >= BLOOM_TICKS // 2:
        world.map = region.bloomed_map
    if (later := afterwards(game)) and later.map:
        world.map = later.map
    world.stamps = [(overlay.map, *overlay.at) for overlay in region.overlays if holds(game, overlay.when)]
    world.changed = [(*tile, "empty") for tile in opened_tiles(game)]
    return current_grid(game)


def aim_camera(game: Game, grid: Grid) -> None:
    if is_staged(game):
        return
    at = next((task.camera for task, _ in open_tasks(game) if task.camera), None)
    if at is None:
        follow(game, grid.bounds)
        return
    world, (x, y) = game.state(WorldState), tile_middle(*at)
    world.camera_x += (min(max(x, VIEW_WIDTH / 2), grid.width * TILE - VIEW_WIDTH / 2) - world.camera_x) * 0.04
    world.camera_y += (min(max(y, VIEW_HEIGHT / 2), grid.height * TILE - VIEW_HEIGHT / 2) - world.camera_y) * 0.04
