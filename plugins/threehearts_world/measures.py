"""The size and the types of a tile, and the limits of a map."""

from typing import Literal

from threehearts import Point

TileType = Literal[
    "empty", "wall", "water", "lava", "pit", "door", "chest", "npc", "hidden_path", "spawn", "boss_spawn", "exit"
]
TILE = 16
"""The side of a tile, in pixels."""
MAX_SIDE = 1024
MOST_STAMPED = 4 * MAX_SIDE**2
"""The most tiles that the maps which are laid over one map may have together."""


def tile_middle(column: float, row: float) -> Point:
    """The point of the world at the middle of a tile."""
    return Point((column + 0.5) * TILE, (row + 0.5) * TILE)
