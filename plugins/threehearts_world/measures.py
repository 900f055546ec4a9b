"""The size of a tile, and the limits of a map."""

from threehearts import Point

TILE = 16
"""The side of a tile, in pixels."""
MAX_SIDE = 1024
MOST_STAMPED = 4 * MAX_SIDE**2
"""The most tiles that the maps which are laid over one map may have together."""


def tile_middle(column: float, row: float) -> Point:
    """The point of the world at the middle of a tile."""
    return Point((column + 0.5) * TILE, (row + 0.5) * TILE)
