"""The kinds that caves are made of: `depth_bands`, `cave_rooms` and `cave_fixtures`."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from threehearts import Color, Content, Data, Flaw, Record, Ref, Text
from threehearts_alchemy.kinds.materials import MaterialRef
from threehearts_art import SpriteRef
from threehearts_world import EffectRef, Light

BandRef = Annotated[str, Ref("depth_bands")]
FixtureRef = Annotated[str, Ref("cave_fixtures")]
CreatureRef = Annotated[str, Ref("cave_creatures")]
Chance = Annotated[float, Field(ge=0, le=1)]
Ramp = Annotated[tuple[Color, ...], Field(min_length=2)]

ROOM_WIDTH, ROOM_HEIGHT = 27, 23  # metres, a letter each
DOOR_TOP, DOOR_FLOOR = 7, 11
WAY_ROW = 9
ROCK, AIR, VEIN = "#", ".", "*"


class Spill(Data):
    material: MaterialRef
    cells: int = Field(default=1, gt=0, le=2000)


class Fixture(Record):
    sprite: SpriteRef
    hangs: bool = False
    within: MaterialRef | None = None
    """The liquid that it grows in. Without one, it stands in the air."""
    footing: int = Field(default=0, ge=0, le=200)
    """Pixels to each side that must be level."""
    headroom: int = Field(default=0, ge=0, le=400)
    light: Light | None = None
    effect: EffectRef | None = None
    """Repeats for ever, at the spout."""
    spout: int = 0
    """Pixels below its origin: where it emits, and where a spell breaks it."""
    emits: Spill | None = None
    """Only while the player is near."""
    every: float = Field(default=1, ge=0.02)
    spills: tuple[Spill, ...] = Field(default=(), max_length=16)
    """With any, a spell can break it."""


class Band(Record):
    never_empty = True
    total_limit = (48, "forks in their depth bands")  # Each is 3 MB of cells.

    name: Text
    about: Text = ""
    order: float = 0
    """From the top."""
    forks: int = Field(default=4, ge=1, le=8)
    rock: MaterialRef
    vein: MaterialRef
    veins: float = Field(default=0.3, ge=0, le=1)
    themes: dict[str, Annotated[float, Field(gt=0)]] = Field(min_length=1)
    """How often a branch has each."""
    mouths: dict[str, Annotated[float, Field(gt=0)]] = Field(default_factory=dict)
    """The same for its first room."""
    pockets: tuple[MaterialRef | None, ...] = ()
    """What sealed hollows hold."""
    dressing: dict[FixtureRef, Chance] = Field(default_factory=dict, max_length=256)
    """For each metre of floor or roof."""
    creatures: dict[CreatureRef, Chance] = Field(default_factory=dict, max_length=64)
    """For each room."""
    lamp: FixtureRef
    """It lights the forks."""

    ambient: Color
    stone: Literal["cobbles", "columns"]
    stone_colors: Ramp
    growth_colors: Ramp
    backdrop: Literal["scaffolds", "spires"]
    backdrop_colors: Ramp
    motes: Color

    def adds_to_total(self, content: Content) -> int:
        return self.forks

    def check(self, content: Content) -> Iterator[Flaw]:
        for theme in self.themes | self.mouths:
            if not rooms_of(content, self, theme):
                yield Flaw(
                    "themes" if theme in self.themes else "mouths",
                    f'no cave room of this band has the theme "{theme}". Add one, or drop the theme.',
                )


class Placed(Data):
    fixture: FixtureRef
    at: tuple[Annotated[int, Field(ge=0, lt=ROOM_WIDTH)], Annotated[int, Field(ge=0, lt=ROOM_HEIGHT)]]


class Room(Record):
    """One stretch of a branch, with a door on each side. It is also laid mirrored."""

    theme: str
    bands: tuple[BandRef, ...] = ()
    """all, if none."""
    weight: float = Field(default=1, gt=0)
    top: int = Field(default=1, ge=1, le=DOOR_TOP)
    """The row of the first of `rows`. The rest is rock."""
    rows: tuple[str, ...]
    legend: dict[str, MaterialRef] = Field(default_factory=dict)
    way: tuple[tuple[int, int], ...] = Field(default=(), max_length=64)
    """Turns of the way through, between the doors: column and row."""
    fixtures: tuple[Placed, ...] = Field(default=(), max_length=128)

    @property
    def whole_way(self) -> list[tuple[int, int]]:
        return [(0, WAY_ROW), *self.way, (ROOM_WIDTH - 1, WAY_ROW)]

    def letter(self, column: int, row: int) -> str:
        inside = 0 <= row - self.top < len(self.rows) and 0 <= column < ROOM_WIDTH
        return self.rows[row - self.top][column] if inside else ROCK

    def check(self, content: Content) -> Iterator[Flaw]:
        if self.top + len(self.rows) > ROOM_HEIGHT:
            yield Flaw("rows", f"a room ends by row {ROOM_HEIGHT - 1}. Remove some rows.")
        for index, row in enumerate(self.rows):
            if len(row) != ROOM_WIDTH:
                yield Flaw(f"rows.{index}", f"has {len(row)} letters. Make it {ROOM_WIDTH}.")
                return
            if unknown := sorted(set(row) - {ROCK, AIR, VEIN, *self.legend}):
                yield Flaw(f"rows.{index}", f'the letter "{unknown[0]}" means nothing. Add it to "legend".')
        for (ax, ay), (bx, by) in pairwise(self.whole_way):
            steps = min(max(abs(bx - ax), abs(by - ay), 1), ROOM_WIDTH)
            for step in range(steps + 1):
                column, depth = round(ax + (bx - ax) * step / steps), round(ay + (by - ay) * step / steps)
                if self.letter(column, depth) == ROCK:
                    yield Flaw("rows", f'the way meets rock at column {column}, row {depth}. Open it, or turn "way".')
                    return


def bands_of(content: Content) -> list[Band]:
    return sorted(content.of(Band).values(), key=lambda band: band.order)


def rooms_of(content: Content, band: Band, theme: str) -> list[Room]:
    rooms = content.of(Room).values()
    return [room for room in rooms if room.theme == theme and (not room.bands or band.id in room.bands)]
