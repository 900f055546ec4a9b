"""The kinds that are drawn with a letter for each metre: `cave_rooms`, `cave_puzzles` and `cave_chambers`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from threehearts import Content, Data, Flaw, Record, Ref, Text
from threehearts_alchemy.kinds.caves import BandRef, Chance, CreatureRef, FixtureRef
from threehearts_alchemy.kinds.materials import MaterialRef

ROOM_WIDTH, ROOM_HEIGHT = 27, 23  # metres
CHAMBER_WIDTH, CHAMBER_HEIGHT = 64, 32
DOOR_TOP, DOOR_FLOOR = 7, 11
WAY_ROW = 9
ROCK, AIR, VEIN = "#", ".", "*"

Spot = tuple[Annotated[int, Field(ge=0, lt=CHAMBER_WIDTH)], Annotated[int, Field(ge=0, lt=CHAMBER_HEIGHT)]]
Letter = Annotated[str, Field(min_length=1, max_length=1)]


class Placed(Data):
    fixture: FixtureRef
    at: Spot
    """Column and row. It is moved to the floor below, or to the roof above if it hangs."""
    chance: Chance = 1
    """The share of caves that have it."""


class Lurking(Data):
    creature: CreatureRef
    at: Spot
    chance: Chance = 1
    """The share of caves that have it."""


class Drawing(Record):
    """A part of a cave. In `rows`, "#" is rock, "." is air and "*" is the band's vein."""

    rows: tuple[str, ...] = Field(min_length=1)
    legend: dict[str, MaterialRef] = Field(default_factory=dict)
    """The material that each other letter stands for."""
    varies: dict[Letter, Annotated[str, Field(min_length=1, max_length=16)]] = Field(default_factory=dict)
    """Letters that the seed replaces, all alike, with one of the letters given: {"1": "#."} is rock or air."""
    shallow: str = ""
    """Letters of the legend that fill only the bottom of their metre."""
    fixtures: tuple[Placed, ...] = Field(default=(), max_length=128)
    creatures: tuple[Lurking, ...] = Field(default=(), max_length=32)
    way: tuple[tuple[int, int], ...] = Field(default=(), max_length=64)
    """Turns of the way through: column and row."""

    @property
    def first_row(self) -> int:
        return 0

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def whole_way(self) -> list[tuple[int, int]]:
        return list(self.way)

    def spots(self) -> Iterator[tuple[str, tuple[int, int]]]:
        """Each field that names a place, with that place."""
        yield from ((f"fixtures.{index}.at", one.at) for index, one in enumerate(self.fixtures))
        yield from ((f"creatures.{index}.at", one.at) for index, one in enumerate(self.creatures))

    def may_be_rock(self, column: int, row: int) -> bool:
        if not (0 <= row - self.first_row < len(self.rows) and 0 <= column < self.width):
            return True
        letter = self.rows[row - self.first_row][column]
        return ROCK in self.varies.get(letter, letter)

    def _flaws(self, most_rows: int) -> Iterator[Flaw]:
        if self.first_row + len(self.rows) > most_rows:
            yield Flaw("rows", f"it must end by row {most_rows - 1}. Remove some rows.")
        plain = {ROCK, AIR, VEIN, *self.legend}
        for letter, choices in self.varies.items():
            if unknown := sorted(set(choices) - plain):
                yield Flaw("varies", f'"{letter}" may become "{unknown[0]}", which means nothing. Add it to "legend".')
        for index, row in enumerate(self.rows):
            if len(row) != self.width:
                yield Flaw(f"rows.{index}", f"has {len(row)} letters. Make it {self.width}.")
                return
            if unknown := sorted(set(row) - plain - set(self.varies)):
                yield Flaw(f"rows.{index}", f'the letter "{unknown[0]}" means nothing. Add it to "legend".')
        for path, (column, depth) in self.spots():
            if column >= self.width or depth >= most_rows:
                yield Flaw(path, f"lies outside. Keep to columns below {self.width} and rows below {most_rows}.")
        yield from self._blocked(self.whole_way)

    def _blocked(self, way: Sequence[tuple[int, int]]) -> Iterator[Flaw]:
        for (ax, ay), (bx, by) in pairwise(way):
            steps = min(max(abs(bx - ax), abs(by - ay), 1), CHAMBER_WIDTH)
            for step in range(steps + 1):
                column, depth = round(ax + (bx - ax) * step / steps), round(ay + (by - ay) * step / steps)
                if self.may_be_rock(column, depth):
                    yield Flaw("rows", f'the way meets rock at column {column}, row {depth}. Open it, or turn "way".')
                    return


class Stretch(Drawing):
    """One stretch of a branch, with a door on each side. It is also laid mirrored."""

    theme: str
    bands: tuple[BandRef, ...] = ()
    """The bands that it appears in. Without any, all of them."""
    weight: float = Field(default=1, gt=0, le=1_000_000)
    top: int = Field(default=1, ge=1, le=DOOR_TOP)
    """The row of the first of `rows`. The rest is rock."""

    @property
    def first_row(self) -> int:
        return self.top

    @property
    def width(self) -> int:
        return ROOM_WIDTH

    @property
    def whole_way(self) -> list[tuple[int, int]]:
        return [(0, WAY_ROW), *self.way, (ROOM_WIDTH - 1, WAY_ROW)]

    def suits(self, band: str) -> bool:
        return not self.bands or band in self.bands

    def check(self, content: Content) -> Iterator[Flaw]:
        yield from self._flaws(ROOM_HEIGHT)


class Room(Stretch):
    """A stretch of a branch, 27 m wide, with a door on each side. It is also laid mirrored."""


class Step(Data):
    """One thing to do in an answer."""

    stand: Spot
    """Where to do it from."""
    cast: Annotated[str, Ref("spells")] | None = None
    """Without a spell, the step is only to go there."""
    at: Spot = (0, 0)
    """What to aim at. Digging goes on until that is open, and shooting until the fixture there breaks."""
    times: int = Field(default=1, ge=1, le=12)
    """How often a spell that makes a material is cast."""
    wait: float = Field(default=0, ge=0, le=60)
    """Seconds to let pass afterwards."""


class Puzzle(Stretch):
    """A stretch of a branch that holds a cache, and the means to open it. Its walls are nearly as drawn."""

    cache: Annotated[str, Ref("cave_caches")]
    at: Spot
    """Where the cache stands."""
    note: Text = ""
    """What someone has pencilled on it."""
    ore: int = Field(default=0, ge=0, le=1000)
    """The ore that lies in it."""
    finds: int = Field(default=2, ge=1, le=3)
    """How many finds it offers, of which the player takes one."""
    answers: tuple[Annotated[tuple[Step, ...], Field(min_length=1, max_length=16)], ...] = Field(
        default=(), max_length=8
    )
    """Ways to open it, for bots and tests. The rules know nothing of them, so any other way counts too."""

    def spots(self) -> Iterator[tuple[str, tuple[int, int]]]:
        yield from super().spots()
        yield "at", self.at


class Chamber(Drawing):
    """A fixed place that both branches lead to, up to 64 m wide and 32 m high. Its walls are nearly as drawn."""

    way: tuple[Spot, ...] = Field(min_length=2, max_length=64)
    """Turns of the way through. A shaft comes down to the first, and another leaves from the last."""
    goal: Spot | None = None
    """Where the goal stands, if this is the bottom. Without it, at the end of the way."""

    def spots(self) -> Iterator[tuple[str, tuple[int, int]]]:
        yield from super().spots()
        yield "goal", self.goal or (0, 0)

    def check(self, content: Content) -> Iterator[Flaw]:
        if not 0 < self.width <= CHAMBER_WIDTH:
            yield Flaw("rows.0", f"has {self.width} letters. Make it from 1 to {CHAMBER_WIDTH}.")
        else:
            yield from self._flaws(CHAMBER_HEIGHT)
