"""The `chapters` kind."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, field_serializer

from threehearts import Content, Data, Flaw, Game, Problem, Ref, Text, suggest
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.rooms import MOST_ROOM_TILES, Room, bounds_on, check_area, check_reach, check_seal
from threehearts_arcana.kinds.tuning import Span
from threehearts_arcana.kinds.ways import check_byway
from threehearts_arcana.state import run_of
from threehearts_art import SpriteRef
from threehearts_story import Action, Condition, DialogueRef
from threehearts_world import MOST_STAMPED, TILE, Map, MapRef, Staged

_MOST_SEALED = 4 * MOST_ROOM_TILES  # Each is looked over at load.
_LEAST_COUNTED = 256  # tiles, for a room, which is looked over with a margin


class HiddenRoom(Data):
    cover: MapRef
    """Wall, laid over the room until the player steps on a hidden path beside it."""
    at: tuple[int, int]
    """The cover's top left corner, in tiles."""


class Chest(Data):
    gold: Span = (0, 0)
    heal: float = Field(default=0, ge=0, le=1)


class Chapter(Staged):
    """Each record is a scene of the same id."""

    serves_as = "scene"

    number: float = Field(ge=0)
    """Its place in the order: 0.5 comes before the first chapter, 2.5 between the second and third, and 6.5 last."""
    name: Text
    epigraph: Text = ""
    when: tuple[Condition, ...] = ()
    """With any, it is a side chapter that no later one waits for."""
    exit: SpriteRef = "arcana:great_gate"
    door: SpriteRef = "arcana:portcullis"
    """What is drawn on each tile of a Tiled map's doors, with the animations `open` and `shut`."""
    rooms: tuple[Room, ...] = Field(min_length=1, max_length=256)
    byways: tuple[MapRef, ...] = Field(default=(), max_length=64)
    """The maps of letters that its ways are furnished in. The seed picks one for each."""
    arch: SpriteRef = "arcana:way_arch"
    """What is drawn in the wall for each of a room's `ways`, with the animations `shut` and `open`."""
    hidden_rooms: tuple[HiddenRoom, ...] = Field(default=(), max_length=256)
    monsters: tuple[Annotated[str, Ref("monsters")], ...] = Field(default=(), max_length=256)
    """The normals and elites of its rooms. With none, they are those whose `chapter` is its number, rounded down."""
    boss: Annotated[str, Ref("monsters")]
    chest: Chest = Chest()
    last_words: DialogueRef | None = None
    """Played the first time that the boss falls."""
    heart: Literal[1, 2, 3] | None = None
    heart_words: DialogueRef | None = None
    on_clear: tuple[Action, ...] = ()

    @field_serializer("number")
    def _as_written(self, number: float) -> int | float:
        return int(number) if number == int(number) else number

    @property
    def tier(self) -> int:
        """The whole number by which monsters and items belong to it."""
        return int(self.number) or int(self.number > 0)

    def is_home_of(self, monster: Monster) -> bool:
        return monster.id in self.monsters if self.monsters else monster.chapter == self.tier

    def check(self, content: Content) -> Iterator[Flaw]:
        map = content.of(Map)[self.map]
        yield from self._check_map(content, map)
        yield from self._check_ways(content)
        flaws = [flaw for index, room in enumerate(self.rooms) for flaw in check_area(map, room, index)]
        if flaws := flaws or list(self._check_sizes(content, map)):
            yield from flaws
            return
        covers = [(room.cover, *room.at) for room in self.hidden_rooms]
        flaws = [
            flaw for index, room in enumerate(self.rooms) for flaw in check_seal(content, map, room, index, covers)
        ]
        yield from flaws or check_reach(content, map, self.rooms)

    def _check_map(self, content: Content, map: Map) -> Iterator[Flaw]:
        for needed, letter in (("spawn", "S"), ("boss_spawn", "B"), ("exit", "E")):
            if map.has(content, needed):
                continue
            if map.tiled:
                yield Flaw("map", f'"{map.id}" has no object of the class "{needed}". Add one in Tiled.')
            else:
                yield Flaw("map", f'"{map.id}" has no {needed} tile. Add an "{letter}" to its rows.')
        for hidden in map.hidden_items:
            for kind, id in (("items", hidden.item_id), ("dialogues", hidden.dialogue)):
                if id and id not in content[kind]:
                    yield Flaw(
                        "map", f'its hidden_items name "{id}", which is not in {kind}. {suggest(id, content[kind])}'
                    )
        if map.tiled and self.hidden_rooms:
            yield Flaw("hidden_rooms", "their covers cannot be laid over a Tiled map. Remove them.")
        for door in map.things:
            if map.tiled and door.type == "door" and door.to:
                message = 'a door of a chapter shuts for fights, and leads to no other scene. Remove its "to".'
                yield Flaw("map", message, (map.tiled, door.line))

    def _check_ways(self, content: Content) -> Iterator[Flaw]:
        if not self.byways and any(room.ways for room in self.rooms[:-1]):
            yield Flaw(
                "byways", 'its rooms have "ways", which need a place. List one, such as "arcana:gate_undercroft".'
            )
        for index, id in enumerate(self.byways):
            yield from check_byway(content, id, index)

    def _check_sizes(self, content: Content, map: Map) -> Iterator[Flaw]:
        maps = content.of(Map)
        laid = sum(max((maps[id].area for id in room.interiors), default=0) for room in self.rooms)
        if (laid := laid + sum(maps[room.cover].area for room in self.hidden_rooms)) > MOST_STAMPED:
            yield Flaw(
                "rooms", f"interiors and covers lay {laid:,} tiles, and the limit is {MOST_STAMPED:,}. Use less."
            )
        sealed = 0
        for room in self.rooms:
            _, _, width, height = bounds_on(map, room)
            sealed += max(_LEAST_COUNTED, round(width * height / TILE**2)) * max(1, len(set(room.interiors)))
        if sealed > _MOST_SEALED:
            cause = f"they have {sealed:,} tiles, counted once for each interior, and the limit is {_MOST_SEALED:,}"
            yield Flaw("rooms", f"{cause}. Split the chapter.")


def unlisted_rooms(content: Content) -> Iterator[Problem]:
    """Warns of each room that is drawn on a chapter's map, and in which no chapter fights."""
    chapters = content.of(Chapter).values()
    listed = {(chapter.map, room.id) for chapter in chapters for room in chapter.rooms}
    for map in (content.of(Map)[id] for id in dict.fromkeys(chapter.map for chapter in chapters)):
        for thing in map.things:
            if map.tiled and thing.type == "room" and (map.id, thing.name) not in listed:
                message = f'no fight takes place in the room "{thing.name}". List it in the chapter\'s "rooms".'
                yield Problem(map.tiled.mod, map.tiled.path, thing.line, "ignored", message, "warning")


def chapter_of(game: Game) -> Chapter:
    return game.content.of(Chapter)[run_of(game).chapter]
