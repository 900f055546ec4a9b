"""Moving bodies among walls."""

import math

from threehearts import Entity, maths
from threehearts_world.grid import Grid

CORNER_SLIDE = 4  # A body that clips a corner by this many pixels or fewer is eased round it.
_LONGEST_STEP = 6  # Under half a tile, so that nothing passes through a wall.
_MOST_STEPS = 100


def move(grid: Grid, entity: Entity, dx: float, dy: float, radius: float, over_gaps: bool = False) -> bool:
    """Move as far as the walls allow, sliding along them. Returns whether it moved at all."""
    x, y = entity.x + dx, entity.y + dy
    if abs(dx) <= _LONGEST_STEP >= abs(dy) and grid.fits(x, y, radius, over_gaps):
        entity.x, entity.y = x, y
        return True
    start = entity.x, entity.y
    if grid.map.tiled and not over_gaps and not grid.fits(*start, radius) and grid.fits(*start, radius, True):
        # It wades out at its full size, since a smaller body could slip through a thin wall.
        if grid.fits(*start, 0.5) and not grid.fits(entity.x + dx, entity.y + dy, 0.5):
            return False
        over_gaps = True
    elif not grid.fits(*start, radius, over_gaps):
        # A door has shut on it, or its size has changed: let it walk free.
        radius, over_gaps = min(radius, 0.5), over_gaps or not grid.fits(*start, 0.5)
    steps = math.ceil(max(abs(dx), abs(dy)) / _LONGEST_STEP)
    for _ in range(min(steps, _MOST_STEPS)):
        _along_axis(grid, entity, dx / steps, 0, radius, over_gaps, slide=abs(dy) < abs(dx) / 2)
        _along_axis(grid, entity, 0, dy / steps, radius, over_gaps, slide=abs(dx) < abs(dy) / 2)
    return math.dist(start, (entity.x, entity.y)) > 0.05


def _along_axis(grid: Grid, entity: Entity, dx: float, dy: float, radius: float, over_gaps: bool, slide: bool) -> None:
    if not (dx or dy):
        return
    for share in (1, 0.5, 0.25):
        if grid.fits(entity.x + dx * share, entity.y + dy * share, radius, over_gaps):
            entity.x += dx * share
            entity.y += dy * share
            return
    for distance in range(1, CORNER_SLIDE + 1) if slide else ():
        for side in (-1, 1):
            side_x, side_y = (0, side) if dx else (side, 0)
            clear = grid.fits(entity.x + dx + side_x * distance, entity.y + dy + side_y * distance, radius, over_gaps)
            if clear and grid.fits(entity.x + side_x, entity.y + side_y, radius, over_gaps):
                entity.x += side_x
                entity.y += side_y
                return


def steer(grid: Grid, entity: Entity, x: float, y: float, radius: float, over_gaps: bool = False) -> float:
    """The angle to walk at to reach a point: straight if the way is clear, or else round what is in it."""
    here = entity.x, entity.y
    step = None if grid.has_way(*here, x, y, radius, over_gaps) else grid.next_step(*here, x, y)
    if step is None:
        return maths.atan2(y - entity.y, x - entity.x)
    # Cut the corner to the tile after next where there is room, so that paths do not look like stairs.
    further = grid.next_step(*step, x, y) or step
    if grid.has_way(*here, *further, radius, over_gaps):
        step = further
    return maths.atan2(step.y - entity.y, step.x - entity.x)
