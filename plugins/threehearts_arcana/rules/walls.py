"""Cutting a zone short at walls. It is done once, as the zone is laid, and both its warning and its hitbox obey it."""

import math
from dataclasses import replace

from threehearts import maths
from threehearts_arcana.state import Zone
from threehearts_world import TILE, Grid

MOST_RAYS = 256
_RAY_SPACING, _FEWEST_RAYS, _MOST_TILED_RAYS = 5, 12, 72  # A Tiled map's walls are shapes, which are slow to ask.
_LANE_WIDTH, _MOST_LANES, _MOST_PROBES = 4, 16, 32
_SOLID = 2  # as `Grid.blocks` has it
_HAIR = 0.5


def stop_at_walls(grid: Grid, zone: Zone, most_rays: int = MOST_RAYS) -> Zone:
    """The part of a zone that walls and shut doors leave. Props give no cover."""
    if not grid.map.tiled and _is_in_the_open(grid, zone):
        return zone
    extent = _lanes(grid, zone) if zone.length else _rays(grid, zone, most_rays)
    return replace(zone, extent=extent) if extent else zone


def _is_in_the_open(grid: Grid, zone: Zone) -> bool:
    (x, y), margin = zone.point_at(zone.length), zone.width / 2 if zone.length else zone.radius
    left, right = int((min(x, zone.x) - margin) // TILE), int((max(x, zone.x) + margin) // TILE)
    top, bottom = int((min(y, zone.y) - margin) // TILE), int((max(y, zone.y) + margin) // TILE)
    if min(left, top) < 0 or right >= grid.width or bottom >= grid.height:
        return False
    starts = range(top * grid.width, bottom * grid.width + 1, grid.width)
    return not any(_SOLID in grid.blocks[start + left : start + right + 1] for start in starts)


def _rays(grid: Grid, zone: Zone, most: int) -> tuple[float, ...]:
    arc, most = min(zone.arc, math.tau), min(most, _MOST_TILED_RAYS) if grid.map.tiled else most
    if arc <= 0 or zone.radius <= 0 or _is_wall(grid, zone.x, zone.y):  # A trap may be set in a wall.
        return ()
    count, first = max(_FEWEST_RAYS, min(most, math.ceil(arc * zone.radius / _RAY_SPACING))), zone.angle - arc / 2
    rays = [_to_wall(grid, zone.x, zone.y, first + arc * ray / count, zone.radius) for ray in range(count + 1)]
    return tuple(max(_HAIR, ray) for ray in rays) if min(rays) < zone.radius else ()


def _lanes(grid: Grid, zone: Zone) -> tuple[float, ...]:
    count = max(1, min(_MOST_LANES, math.ceil(zone.width / _LANE_WIDTH)))
    offsets = (zone.width * ((lane + 0.5) / count - 0.5) for lane in range(count))
    spans = [_lane(grid, zone, offset) for offset in offsets]
    if all(span == (0, zone.length) for span in spans) or all(start >= end for start, end in spans):
        return ()
    return tuple(number for span in spans for number in span)


def _lane(grid: Grid, zone: Zone, offset: float) -> tuple[float, float]:
    """Where a strip of a line starts and ends. It runs both ways from the first place where it joins the middle."""
    aside = zone.angle + math.copysign(math.pi / 2, offset)
    dx, dy = maths.cos(aside) * abs(offset), maths.sin(aside) * abs(offset)
    probes, begun = min(_MOST_PROBES, math.ceil(zone.length / 8)), False
    for probe in range(probes + 1):
        x, y = zone.point_at(along := zone.length * probe / probes)
        if _is_wall(grid, x, y):
            if begun:
                break
        elif _to_wall(grid, x, y, aside, abs(offset)) >= abs(offset):
            back = _to_wall(grid, x + dx, y + dy, zone.angle + math.pi, along)
            ahead = _to_wall(grid, x + dx, y + dy, zone.angle, rest := zone.length - along)
            return along - back, along + ahead if ahead < rest else zone.length
        else:
            begun = True
    return 0.0, 0.0


def _is_wall(grid: Grid, x: float, y: float) -> bool:
    return grid.is_wall(x, y) and (bool(grid.map.tiled) or grid.tile_at(x, y).type in ("wall", "door"))


def _to_wall(grid: Grid, x: float, y: float, angle: float, length: float) -> float:
    """It steps from one edge of a tile to the next, so it ends exactly on the wall."""
    if grid.map.tiled:
        return grid.reach(x, y, angle, length)
    cos, sin, column, row = maths.cos(angle), maths.sin(angle), int(x // TILE), int(y // TILE)
    across, down = (TILE / abs(part) if part else math.inf for part in (cos, sin))
    next_column = ((column + (cos > 0)) * TILE - x) / cos if cos else math.inf
    next_row = ((row + (sin > 0)) * TILE - y) / sin if sin else math.inf
    width, height, blocks = grid.width, grid.height, grid.blocks
    while (gone := min(next_column, next_row)) < length:
        if next_column < next_row:
            column, next_column = column + (1 if cos > 0 else -1), next_column + across
        else:
            row, next_row = row + (1 if sin > 0 else -1), next_row + down
        if not (0 <= column < width and 0 <= row < height):
            return round(gone, 1)
        if blocks[row * width + column] == _SOLID and grid.tile(column, row).type in ("wall", "door"):
            return round(gone, 1)
    return length
