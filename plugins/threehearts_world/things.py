"""What the objects of a Tiled map become."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from threehearts import Point, Ref
from threehearts_world.measures import MAX_SIDE, TILE, tile_middle

MapRef = Annotated[str, Ref("maps")]
"""The type of a field that holds the id of a map."""
STAGE_CLASSES = ("room", "chest", "boss_spawn", "exit")  # A `Staged` record gives these their meaning.
_FARTHEST = 8 * MAX_SIDE  # No map has more rows of `TILE` pixels.


@dataclass(frozen=True)
class Thing:
    """An object with a class or a name. Lengths are world pixels, and ids are whole."""

    type: str
    """Its class, in lower case."""
    name: str
    """Its name in Tiled."""
    position: Point
    """Its middle, or the foot of a tile object."""
    area: tuple[float, float, float, float]
    """Its left, top, right and bottom edges."""
    properties: Mapping[str, Any]
    """All of them, with names in lower case."""
    line: int
    """The line of the map's file on which it stands."""
    label: str = ""
    """What its prompt says."""
    to: str | None = None
    """The scene that a door leads to. With None, that is the home scene."""
    spawn: str = ""
    """The name of the spawn at which a door's user arrives."""
    auto: bool = False
    """Whether a door is taken by walking into it, with no press."""
    dialogue: str | None = None
    """The id of the dialogue that it plays."""
    sprite: str | None = None
    """The id of the sprite that it is drawn with."""
    prop: str | None = None
    """The id of the prop that stands there."""
    outline: tuple[tuple[float, float], ...] = ()
    """The corners of its shape. A tile object and a polyline have none."""

    def tiles(self, most: int = MAX_SIDE**2) -> list[Point]:
        """The middles of the first `most` tiles of `TILE` pixels that it covers, row by row.

        A point, or a shape that covers no middle, gives the tile that it stands on.
        """
        edges, (_, top, _, bottom) = list(itertools.pairwise(self.outline + self.outline[:1])), self.area
        found: list[Point] = []
        for row in range(max(0, math.ceil(top / TILE - 0.5)), min(math.ceil(bottom / TILE - 0.5), _FARTHEST)):
            y = (row + 0.5) * TILE
            cuts = sorted(ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges if (ay > y) != (by > y))
            for start, end in zip(cuts[::2], cuts[1::2], strict=True):
                columns = range(max(0, math.ceil(start / TILE - 0.5)), math.ceil(end / TILE - 0.5))
                found += (tile_middle(column, row) for column in columns[: most - len(found)])
            if len(found) >= most:
                break
        return found or [tile_middle(self.position.x // TILE, self.position.y // TILE)]
