"""Draws the doors of a chapter from Tiled. On a map of letters, the tileset brings them."""

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Frame, Game
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_world import TILE, Grid, Thing, WorldState


def draw_doors(game: Game, frame: Frame, grid: Grid) -> None:
    world, (view_left, view_top) = game.state(WorldState), frame.camera
    state, since = "shut" if world.doors_shut else "open", (world.clock - world.doors_moved) / TICKS_PER_SECOND
    for door in game.cached(("arcana:doors", grid.map.id), lambda: _doors(grid)):
        left, top, right, bottom = door.area
        upright = bottom - top > right - left
        count = max(1, round(max(bottom - top, right - left) / TILE))
        for index in range(count):
            along = (index - (count - 1) / 2) * TILE
            x = (left + right) / 2 + along * (not upright)
            foot = (top + bottom + TILE) / 2 + along if upright else bottom
            if -TILE < x - view_left < VIEW_WIDTH + TILE and 0 < foot - view_top < VIEW_HEIGHT + 4 * TILE:
                tag, depth = f"{state}_side" if upright else state, foot - (1 if world.doors_shut else 24)
                frame.sprite(chapter_of(game).door, x, foot, tag, since, depth=depth)


def _doors(grid: Grid) -> list[Thing]:
    return [thing for thing in grid.map.things if thing.type == "door"]
