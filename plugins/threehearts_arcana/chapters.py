"""The `chapters` kind."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from threehearts import Content, Data, Flaw, Game, Record, Ref, Text
from threehearts_arcana.state import run_of
from threehearts_story import DialogueRef
from threehearts_world import TILE, Map, MapRef


def _ascending(span: tuple[int, int]) -> tuple[int, int]:
    if not 0 <= span[0] <= span[1] <= 500:
        raise ValueError("is [fewest, most], from 0 to 500, like [1, 3].")
    return span


Span = Annotated[tuple[int, int], AfterValidator(_ascending)]
Bounds = tuple[float, float, float, float]


class Room(Data):
    id: str
    type: Literal["normal", "elite", "boss"] = "normal"
    area: tuple[int, int, int, int]  # Its floor, in tiles: left, top, width, height.
    waves: Span = (1, 1)
    normals: Span = (0, 0)  # in each wave; an elite or a boss comes with the last
    interiors: tuple[MapRef, ...] = ()  # The seed picks one, which is laid from the wall above the floor.
    offers_passive: bool = False

    @property
    def bounds(self) -> Bounds:
        left, top, width, height = self.area
        return left * TILE, top * TILE, width * TILE, height * TILE


class Chest(Data):
    gold: Span = (0, 0)
    heal: float = Field(default=0, ge=0, le=1)


class Chapter(Record):
    """Each record is a scene of the same id."""

    number: int = Field(ge=0)
    name: Text
    map: MapRef
    rooms: tuple[Room, ...] = Field(min_length=1)
    boss: Annotated[str, Ref("monsters")]
    chest: Chest = Chest()
    last_words: DialogueRef | None = None  # Played the first time that the boss falls.

    def check(self, content: Content) -> Iterator[Flaw]:
        layout = content.of(Map)[self.map]
        for needed, letter in (("spawn", "S"), ("boss_spawn", "B"), ("exit", "E")):
            if not layout.has(content, needed):
                yield Flaw("map", f'"{self.map}" has no {needed} tile. Add an "{letter}" to its rows.')
        for index, room in enumerate(self.rooms):
            left, top, width, height = room.area
            if (
                min(left, top) < 0
                or min(width, height) < 5
                or left + width > layout.width
                or top + height > layout.height
            ):
                yield Flaw(
                    f"rooms.{index}.area", f"must be 5 by 5 or more, and lie within {layout.width} by {layout.height}."
                )


def chapter_of(game: Game) -> Chapter:
    return game.content.of(Chapter)[run_of(game).chapter]
