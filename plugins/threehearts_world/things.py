"""What the objects of a Tiled map become."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from threehearts import Point, Ref

MapRef = Annotated[str, Ref("maps")]
"""The type of a field that holds the id of a map."""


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
