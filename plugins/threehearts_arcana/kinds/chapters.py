"""The `chapters` kind."""

import functools
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from threehearts import Content, Data, Flaw, Game, Record, Ref, Text, suggest
from threehearts_arcana.kinds.tuning import Span
from threehearts_arcana.state import run_of
from threehearts_art import SpriteRef
from threehearts_story import Action, Condition, DialogueRef
from threehearts_ui import Rect
from threehearts_world import MOST_STAMPED, TILE, Map, MapRef

MOST_ROOM_TILES = 256 * 256  # Each monster of a wave looks over all of them for its place.


class Room(Data):
    id: str
    type: Literal["normal", "elite", "boss"] = "normal"
    area: tuple[int, int, int, int]
    """Its floor, in tiles: left, top, width, height."""
    waves: Span = (1, 1)
    normals: Span = (0, 0)
    """In each wave; an elite or a boss comes with the last."""
    interiors: tuple[MapRef, ...] = ()
    """The seed picks one, which is laid from the wall above the floor."""
    offers_passive: bool = False

    @property
    def bounds(self) -> Rect:
        return _in_pixels(self.area)


@functools.lru_cache(maxsize=256)
def _in_pixels(area: tuple[int, ...]) -> Rect:
    return Rect(*(tiles * TILE for tiles in area))


class HiddenRoom(Data):
    cover: MapRef
    """Wall, laid over the room until the player steps on a hidden path beside it."""
    at: tuple[int, int]
    """The cover's top left corner, in tiles."""


class Chest(Data):
    gold: Span = (0, 0)
    heal: float = Field(default=0, ge=0, le=1)


class Chapter(Record):
    """Each record is a scene of the same id."""

    serves_as = "scene"

    number: int = Field(ge=0)
    name: Text
    epigraph: Text = ""
    when: tuple[Condition, ...] = ()
    """With any, it is a side chapter that no later one waits for."""
    map: MapRef
    exit: SpriteRef = "arcana:great_gate"
    rooms: tuple[Room, ...] = Field(min_length=1, max_length=256)
    hidden_rooms: tuple[HiddenRoom, ...] = Field(default=(), max_length=256)
    boss: Annotated[str, Ref("monsters")]
    chest: Chest = Chest()
    last_words: DialogueRef | None = None
    """Played the first time that the boss falls."""
    heart: Literal[1, 2, 3] | None = None
    heart_words: DialogueRef | None = None
    on_clear: tuple[Action, ...] = ()

    def check(self, content: Content) -> Iterator[Flaw]:
        layout = content.of(Map)[self.map]
        for needed, letter in (("spawn", "S"), ("boss_spawn", "B"), ("exit", "E")):
            if not layout.has(content, needed):
                yield Flaw("map", f'"{self.map}" has no {needed} tile. Add an "{letter}" to its rows.')
        for hidden in layout.hidden_items:
            for kind, id in (("items", hidden.item_id), ("dialogues", hidden.dialogue)):
                if id and id not in content[kind]:
                    yield Flaw(
                        "map", f'its hidden_items name "{id}", which is not in {kind}. {suggest(id, content[kind])}'
                    )
        maps = content.of(Map)
        laid = sum(max((maps[id].area for id in room.interiors), default=0) for room in self.rooms)
        if (laid := laid + sum(maps[room.cover].area for room in self.hidden_rooms)) > MOST_STAMPED:
            yield Flaw(
                "rooms", f"interiors and covers lay {laid:,} tiles, and the limit is {MOST_STAMPED:,}. Use less."
            )
        for index, room in enumerate(self.rooms):
            left, top, width, height = room.area
            if width * height > MOST_ROOM_TILES:
                yield Flaw(f"rooms.{index}.area", f"is over {MOST_ROOM_TILES:,} tiles, which is the limit. Split it.")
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
