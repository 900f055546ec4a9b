"""A Tiled map once it has been read: groups and templates are gone, and lengths are world pixels."""

import bisect
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from threehearts import Asset, Point
from threehearts_world.lights import Light
from threehearts_world.things import Thing
from threehearts_world.tiled.shapes import FLIP_DIAGONAL, Box, Pair, Shape

Tint = tuple[float, float, float, float]
STILL = (1.0, 1.0)  # The parallax of what moves with the map.


class Art(NamedTuple):
    image: Asset
    box: tuple[int, int, int, int]  # left, top, right, bottom, in the image
    clear: str  # The colour that counts as transparent, if any.


@dataclass(frozen=True)
class TileKind:
    art: Art
    own_size: Pair  # Of its picture.
    size: Pair  # Of the room that it takes in a tile layer.
    keeps_aspect: bool
    offset: Pair  # At its own size.
    anchor: Pair  # The point of its unit square that an object's position means.
    type: str
    properties: Mapping[str, Any]
    shapes: tuple[Shape, ...]  # In its unit square.
    frames: tuple[Art, ...]
    ends: tuple[int, ...]  # When each frame ends, in milliseconds.

    def frame_at(self, milliseconds: int) -> int:
        return bisect.bisect(self.ends, milliseconds % self.ends[-1]) if self.frames else 0

    def fitted(self, room: Pair) -> tuple[Pair, Pair]:
        """The size at which it is drawn in so much room, and how far its middle lies from the room's."""
        across, down = room[0] / self.own_size[0], room[1] / self.own_size[1]
        if self.keeps_aspect:
            across = down = min(across, down)
            room = self.own_size[0] * across, self.own_size[1] * down
        return room, (self.offset[0] * across, self.offset[1] * down)

    def box_in_cell(self, gid: int, cell_height: float) -> Box:
        """From the top left of its cell. A tile of another size stands in the bottom left corner."""
        size, (x, y) = self.fitted(self.size)
        (width, height), room = (size[::-1], self.size[::-1]) if gid & FLIP_DIAGONAL else (size, self.size)
        left, bottom = x + (room[0] - width) / 2, y + cell_height - (room[1] - height) / 2
        return left, bottom - height, left + width, bottom


@dataclass(frozen=True)
class Look:
    """What a layer has from itself and its groups."""

    x: float = 0
    y: float = 0
    tint: Tint = (1, 1, 1, 1)
    visible: bool = True
    above: bool = False
    flat: bool | None = None  # None if the order of the layers decides.
    parallax: Pair = STILL
    index: int = 0  # Which layer it is, from the back.
    blocks: str | None = None  # The type of all that is in it; "" if nothing blocks; None if each decides.


@dataclass(frozen=True)
class TileLayer:
    look: Look
    columns: int
    rows: int
    gids: Sequence[int]
    spill: Box  # Round all of its tiles, from the top left of their cells.
    shapes: Mapping[int, tuple[Shape, ...]]  # For each gid that blocks, from the top left of its cell.

    def near(self, box: Box, cell: Pair) -> Iterator[tuple[int, float, float]]:
        """The tiles that may reach into `box`, with the top left of their cells."""
        (width, height), x, y = cell, self.look.x, self.look.y
        first = max(0, math.floor((box[0] - x - self.spill[2]) / width) + 1)
        last = min(self.columns, math.ceil((box[2] - x - self.spill[0]) / width))
        top = max(0, math.floor((box[1] - y - self.spill[3]) / height) + 1)
        for row in range(top, min(self.rows, math.ceil((box[3] - y - self.spill[1]) / height))):
            for column in range(first, last):
                if gid := self.gids[row * self.columns + column]:
                    yield gid, x + column * width, y + row * height


@dataclass(frozen=True)
class Backdrop:
    """An image layer."""

    look: Look
    art: Art
    repeats: tuple[bool, bool]

    def box(self, scale: float) -> Box:
        (left, right), (top, bottom) = (
            (-math.inf, math.inf) if repeats else (start, start + side * scale)
            for start, side, repeats in zip((self.look.x, self.look.y), self.art.box[2:], self.repeats, strict=True)
        )
        return left, top, right, bottom


@dataclass(frozen=True)
class Figure:
    """A tile object."""

    look: Look
    gid: int
    size: Pair
    degrees: float
    box: Box
    y: float  # Of its position, by which Tiled sorts it.


@dataclass(frozen=True, eq=False)
class Plan:
    columns: int
    rows: int
    cell: Pair
    scale: float  # World pixels for one of Tiled's.
    order: str
    background: Tint | None
    parallax_origin: Pair  # With the middle of the view here, no layer is shifted.
    kinds: Mapping[int, TileKind]  # By gid, without its flips.
    layers: tuple[TileLayer | Backdrop | Figure, ...]  # From back to front.
    shapes: tuple[Shape, ...]
    things: tuple[Thing, ...]
    lights: tuple[tuple[Light, Point], ...]
    looks: Mapping[str, Any]  # Fields of the record that the map's properties give.
