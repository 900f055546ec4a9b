"""What the objects of a Tiled map become."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from threehearts import Point, Ref

MapRef = Annotated[str, Ref("maps")]


@dataclass(frozen=True)
class Thing:
    """An object with a class or a name. Lengths are world pixels, and ids are whole."""

    type: str
    """Its class, in lower case."""
    name: str
    position: Point
    """Its middle, or the foot of a tile object."""
    area: tuple[float, float, float, float]
    """left, top, right, bottom."""
    properties: Mapping[str, Any]
    """All of them, with names in lower case."""
    line: int
    label: str = ""
    to: str | None = None
    """A door's scene. None is the home scene."""
    spawn: str = ""
    auto: bool = False
    dialogue: str | None = None
    sprite: str | None = None
    prop: str | None = None
