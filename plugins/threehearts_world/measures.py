"""The size of a tile, and the limits of a map."""

from threehearts import Point

TILE = 16
MAX_SIDE = 1024
MOST_STAMPED = 4 * MAX_SIDE**2  # tiles, of the maps that are laid over one


def tile_middle(column: float, row: float) -> Point:
    return Point((column + 0.5) * TILE, (row + 0.5) * TILE)
