"""The `discoveries` and `interiors` kinds. Positions are tiles."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from threehearts import Content, Flaw, Game, Record, Ref, Text
from threehearts_art import SpriteRef
from threehearts_edengo.exploring_state import Knack
from threehearts_edengo.kinds.people import LionRef
from threehearts_edengo.kinds.regions import At, Facing, Fixture, Region, RegionRef, places_off_the_map, the_path
from threehearts_edengo.state import Phase, garden
from threehearts_story import Action, Condition, DialogueRef
from threehearts_world import Map, MapRef, WorldState

DiscoveryRef = Annotated[str, Ref("discoveries")]
KNACKS: dict[Phase, Knack] = {"옴": "trail", "티": "bridge", "타": "still", "음": "dig"}
PHASE_FOR: dict[str, Phase] = {knack: phase for phase, knack in KNACKS.items()}
_NEEDS = {"walk": ("way",), "trail": ("start",), "bridge": ("start", "opens"), "still": ("start",), "dig": ("start",)}


class Interior(Record):
    """A room that is walked into from a region. The region's story stands still while the gardener is inside."""

    name: Text
    """The name on its banner."""
    region: RegionRef
    door: At
    """The tile outside its door."""
    entered: Facing = "up"
    """The way that one walks from that tile to go in."""
    map: MapRef
    """The gardener arrives on its "S", and leaves by an "E". One of up to 20 by 11 tiles is shown at twice the size."""
    when: tuple[Condition, ...] = ()
    """The door opens only while all of these hold."""
    fixtures: tuple[Fixture, ...] = Field(default=(), max_length=256)
    """Its furniture, some of which may have something to say."""

    def check(self, content: Content) -> Iterator[Flaw]:
        maps, region = content.of(Map), content.of(Region)[self.region]
        inside = maps[self.map]
        others = (one for one in content.of(Interior).values() if one.region == self.region and one.id < self.id)
        if self.map in (region.map, region.bloomed_map, *(one.map for one in others)):
            yield Flaw("map", f'"{self.map}" is already a place in "{self.region}". Give each room a map of its own.')
        elif fix := inside.lack_of_start(content):
            yield Flaw("map", fix)
        elif not inside.has(content, "exit"):
            yield Flaw("map", f'"{self.map}" has no way out. Add an "E" to its rows.')
        yield from places_off_the_map(self, inside)
        yield from _outside(maps[region.map], {"door": self.door})


class Discovery(Record):
    """Something that no aim points to. Once found, it is kept in the book of finds."""

    total_limit = (1024, "discoveries")

    name: Text
    hint: Text
    """The book gives it until the thing is found, and so does a look at `start`."""
    icon: SpriteRef
    """Its picture, of up to 20 by 20 pixels."""
    dialogue: DialogueRef
    """It plays when the thing is found, and the book keeps its lines."""
    region: RegionRef
    room: Annotated[str, Ref("interiors")] | None = None
    """The interior that it is in. Its places are then on that map."""
    at: At
    """Where it is. For "still", this is the middle of the water."""
    by: Literal["look", "wait", "walk", "trail", "bridge", "still", "dig"] = "look"
    """It is looked at, or stood still by, or its `way` is walked. The other four each need a lion of one phase."""
    start: At | None = None
    """Where its hint can be read, and where a lion is asked."""
    way: tuple[At, ...] = Field(default=(), max_length=16)
    """The places that a walk passes in order, or that a trail passes between `start` and `at`."""
    opens: tuple[tuple[int, int], ...] = Field(default=(), max_length=32)
    """The tiles that a trail or a bridge makes walkable for good. A bridge grows along them in order."""
    when: tuple[Condition, ...] = ()
    """It can be found only while all of these hold."""
    lift: float | None = Field(default=None, ge=0, le=200)
    """With this, its icon is in plain sight, so many pixels above the ground, and stays there once it is found."""
    scenery: tuple[Fixture, ...] = Field(default=(), max_length=32)
    """What hints at it, before and after."""
    afterwards: tuple[Fixture, ...] = Field(default=(), max_length=32)
    """What is there once it has been found."""
    lion: LionRef | None = None
    """It is this lion's keepsake, and deepens the bond with it."""
    then: tuple[Action, ...] = ()
    """They run when it is found."""

    def check(self, content: Content) -> Iterator[Flaw]:
        room = content.of(Interior)[self.room] if self.room else None
        for name in _NEEDS.get(self.by, ()):
            if not getattr(self, name):
                yield Flaw("by", f'"{self.by}" needs "{name}". Add it.')
        if room and room.region != self.region:
            yield Flaw("room", f'"{room.id}" is in "{room.region}". Give that as the "region".')
        if room and self.by in PHASE_FOR:
            yield Flaw("by", 'lions do no work indoors. Use "look", "wait" or "walk", or remove "room".')
        places = {"at": self.at, "start": self.start or self.at}
        places |= {f"{name}.{index}": at for name in ("way", "opens") for index, at in enumerate(getattr(self, name))}
        yield from _outside(content.of(Map)[room.map if room else content.of(Region)[self.region].map], places)


def _outside(map: Map, places: dict[str, At]) -> Iterator[Flaw]:
    for path, (column, row) in places.items():
        if not (0 <= column <= map.width - 1 and 0 <= row <= map.height - 1):
            yield Flaw(path, f"lies outside the map, which is {map.width} by {map.height}. Give it in tiles.")


def rooms_of(game: Game, region: str) -> dict[str, Interior]:
    """By their maps."""
    return game.cached(
        ("edengo:rooms", region),
        lambda: {room.map: room for room in game.content.of(Interior).values() if room.region == region},
    )


def room_here(game: Game) -> Interior | None:
    """It follows from the map that the world wears, so a save or a reload cannot set the two apart."""
    return rooms_of(game, game.scene).get(game.state(WorldState).map)


def all_discoveries(game: Game) -> list[Discovery]:
    """In the order of the path."""

    def in_order() -> list[Discovery]:
        order = {region.id: index for index, region in enumerate(the_path(game))}
        return sorted(game.content.of(Discovery).values(), key=lambda one: order[one.region])

    return game.cached("edengo:discoveries", in_order)


def discoveries_in(game: Game, region: str) -> list[Discovery]:
    return game.cached(
        ("edengo:discoveries", region), lambda: [one for one in all_discoveries(game) if one.region == region]
    )


def discoveries_here(game: Game) -> list[Discovery]:
    """Those of the room that the gardener is in, or else those out of doors."""
    room = room_here(game)
    return [one for one in discoveries_in(game, game.scene) if one.room == (room and room.id)]


def is_found(game: Game, discovery: Discovery) -> bool:
    return discovery.id in garden(game).exploring.found


def opened_tiles(game: Game) -> list[tuple[int, int]]:
    opened = garden(game).exploring.opened
    return [tile for one in discoveries_in(game, game.scene) if one.id in opened for tile in one.opens]
