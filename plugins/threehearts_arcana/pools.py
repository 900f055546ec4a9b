"""The `pools` kind: oil and water on a room's floor, and where they lie."""

import math
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from threehearts import Color, Data, Game, Point, Record, Ref, Text, ticks
from threehearts_art import SoundRef, SpriteRef
from threehearts_world import TILE, EffectRef, Grid, Light, tile_middle

Element = Literal["fire", "lightning"]
Cell = tuple[int, int]
MOST_TILES, _MOST_PRIMERS = 4096, 256  # of one pool on a map. The rest are plain floor.
_PRIMER_REACH = 2.5 * TILE


class Primer(Data):
    """What stands beside a pool, and sets it off when the player strikes it."""

    marker: str = Field(min_length=1)
    sprite: SpriteRef
    """With the animations "idle" and "spent"."""
    light: Light | None = None
    hint: Text


class Reaction(Data):
    """What `on_reaction` is told. They are plain names, so that no other realm has to be present."""

    a: str
    b: str
    change: str


class Colors(Data):
    rim: Color
    body: Color
    sheen: tuple[Color, ...] = Field(min_length=1)
    alpha: float = Field(default=1, gt=0, le=1)


class Pool(Record):
    """Floor tiles whose marker is its id. It can be walked on, and only ever harms monsters."""

    name: Text
    lesson: Text = ""
    """Shown the first time that the player sets one off."""
    element: Element
    reaction: Reaction
    primer: Primer | None = None
    spread: float = Field(gt=0, le=5)
    """Seconds from a tile to the next."""
    lasts: float = Field(gt=0, le=60)
    """On each tile."""
    returns_after: float = Field(ge=0, le=600)
    pulse_every: float = Field(ge=0.05, le=60)
    multiplier: float = Field(ge=0)
    """Of the player's attack, each pulse."""
    inflicts: Annotated[str, Ref("statuses")] | None = None
    colors: Colors
    spent_colors: Colors
    surge_sprite: SpriteRef
    surge_light: Color
    start_effect: EffectRef
    spread_sound: SoundRef | None = None
    step_sound: SoundRef | None = None


class Puddle(NamedTuple):
    """Tiles of one pool that touch."""

    pool: Pool
    cells: tuple[Cell, ...]
    primers: tuple[Point, ...]
    middle: Point
    radius: float


def cell_of(x: float, y: float) -> Cell:
    return int(x // TILE), int(y // TILE)


def _rings(cells: set[Cell], start: Cell) -> list[list[Cell]]:
    """Those that can be reached from `start`, by the number of steps."""
    rings, left = [[start]], cells - {start}
    while ring := sorted(
        {near for x, y in rings[-1] for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))} & left
    ):
        rings.append(ring)
        left -= set(ring)
    return rings


def puddles(game: Game, grid: Grid) -> list[Puddle]:
    def find() -> list[Puddle]:
        found = []
        for pool in game.content.of(Pool).values():
            left = {cell_of(*place) for place in grid.places.get(pool.id, [])[:MOST_TILES]}
            stands = grid.places.get(pool.primer.marker, [])[:_MOST_PRIMERS] if pool.primer else ()
            while left:
                cells = sorted(cell for ring in _rings(left, min(left)) for cell in ring)
                left -= set(cells)
                places = [tile_middle(*cell) for cell in cells]
                beside = [stand for stand in stands if any(math.dist(stand, at) <= _PRIMER_REACH for at in places)]
                middle = middle_of(cells)
                radius = max(math.dist(middle, at) for at in places) + TILE
                found.append(Puddle(pool, tuple(cells), tuple(beside), middle, radius))
        return found

    return game.cached(("arcana:puddles", grid.key), find)


def middle_of(cells: list[Cell]) -> Point:
    return tile_middle(sum(x for x, _ in cells) / len(cells), sum(y for _, y in cells) / len(cells))


def rings_from(game: Game, puddle: Puddle, start: Cell) -> list[list[Cell]]:
    return game.cached(("arcana:rings", puddle.cells, start), lambda: _rings(set(puddle.cells), start))


def ticks_alive(pool: Pool, rings: list[list[Cell]]) -> float:
    return ticks(pool.spread) * (len(rings) - 1) + ticks(pool.lasts)
