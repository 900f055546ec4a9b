"""The `regions` and `sites` kinds. Positions are tiles."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat

from threehearts import Color, Content, Data, Flaw, Game, Record, Ref, Text
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.goods import Cost
from threehearts_edengo.kinds.people import GoodRef, LionRef, PersonRef
from threehearts_story import Condition, DialogueRef, Topic
from threehearts_world import MOST_STAMPED, EffectRef, Light, Map, MapRef, tile_middle

RegionRef = Annotated[str, Ref("regions")]
SiteRef = Annotated[str, Ref("sites")]
At = tuple[float, float]
_PLACES = ("at", "gate_back", "gate_on", "signpost", "soil_jar", "camps", "beds", "hooks", "guests_from", "guests_wait")
_HOLD_PLACES = ("activity", "lights", "mailbox", "night_garden", "cast", "lions", "sources", "fixtures")
_BEYOND = 8  # tiles; scenery may stand just off the edge
Facing = Literal["up", "down", "left", "right"]


class Mark(NamedTuple):
    """Where a person should be, in pixels, and how."""

    x: float
    y: float
    pose: str | None = None
    face: Facing | None = None
    alpha: float | None = None
    snap: bool = False
    time: float | None = None
    """Seconds into the pose."""
    with_lion: bool = True
    """Their companion lion floats beside them."""


class Place(Data):
    at: At
    pose: str | None = None
    face: Facing | None = None
    alpha: float | None = Field(default=None, ge=0, le=1)
    snap: bool = False
    """They are there at once, and do not walk."""

    @property
    def mark(self) -> Mark:
        return Mark(*tile_middle(*self.at), self.pose, self.face, self.alpha, self.snap)


class Part(Place):
    """Where someone stands until they join."""

    person: PersonRef
    when: tuple[Condition, ...] = ()


class Source(Data):
    at: At
    sprite: SpriteRef
    good: GoodRef
    count: int = Field(default=3, gt=0, le=1000)
    drifts: bool = False
    """Its drops float off on the air, and must be chased."""


class Den(Data):
    lion: LionRef
    at: At


class Fixture(Data):
    """Scenery that comes and goes with the story, or that has something to say."""

    at: At
    sprite: SpriteRef | None = None
    animation: str = "idle"
    when: tuple[Condition, ...] = ()
    flat: bool = False
    flip: bool = False
    alpha: float = Field(default=1, ge=0, le=1)
    tint: Color = "#ffffff"
    light: Light | None = None
    effect: EffectRef | None = None
    prompt: Text | None = None
    dialogue: DialogueRef | None = None


class Overlay(Data):
    """A map laid over the region's: a bridge, say. It may open ways, and should never close one."""

    map: MapRef
    at: tuple[int, int]
    when: tuple[Condition, ...]


class NightGarden(Data):
    at: At
    keeper: PersonRef
    radius: PositiveFloat = 5


class Mailbox(Data):
    at: At
    guests_from: At
    guests_wait: At


def places_off_the_map(record: Record, map: Map) -> Iterator[Flaw]:
    """Most often these are pixels, given for tiles."""

    def search(value: object, path: str, is_place: bool) -> Iterator[Flaw]:
        if isinstance(value, Data):
            for name, inner in vars(value).items():
                if name in _PLACES or name in _HOLD_PLACES:
                    yield from search(inner, f"{path}{name}.", name in _PLACES)
        elif isinstance(value, tuple) and is_place and value and isinstance(value[0], int | float):
            if not (-_BEYOND <= value[0] < map.width + _BEYOND and -_BEYOND <= value[1] < map.height + _BEYOND):
                yield Flaw(path[:-1], f"lies outside the map, which is {map.width} by {map.height}. Give it in tiles.")
        elif isinstance(value, tuple):
            for index, inner in enumerate(value):
                yield from search(inner, f"{path}{index}.", is_place)

    return search(record, "", False)


class Region(Record):
    never_empty = True

    name: Text
    subtitle: Text = ""
    act: NonNegativeInt
    """Its place on the path."""
    map: MapRef
    bloomed_map: MapRef | None = None
    hour: float | None = Field(default=None, ge=0, lt=24)
    """With it, time stands still here."""
    fog: Color | None = None
    """Until it blooms, sight goes by gathered light."""
    light_needed: NonNegativeFloat = 200
    soil_needed: NonNegativeFloat = 0
    bond_by_then: NonNegativeInt = 0
    """The points that all have been given, if play starts here."""
    gate_back: At | None = None
    gate_on: At | None = None
    signpost: At | None = None
    soil_jar: At | None = None
    mailbox: Mailbox | None = None
    night_garden: NightGarden | None = None
    escort: tuple[PersonRef, ...] = ()
    camps: tuple[At, ...] = Field(min_length=1)
    cast: tuple[Part, ...] = ()
    lions: tuple[Den, ...] = ()
    sources: tuple[Source, ...] = ()
    beds: tuple[At, ...] = ()
    hooks: tuple[At, ...] = ()
    fixtures: tuple[Fixture, ...] = ()
    overlays: tuple[Overlay, ...] = ()
    topics: Mapping[PersonRef, tuple[Topic, ...]] = {}
    """What each has to say here, before their own topics."""
    remarks: tuple[Topic, ...] = ()

    def check(self, content: Content) -> Iterator[Flaw]:
        maps = content.of(Map)
        dim, bloomed = maps[self.map], maps[self.bloomed_map or self.map]
        if (dim.width, dim.height) != (bloomed.width, bloomed.height):
            yield Flaw("bloomed_map", f'must be the size of "{self.map}", {dim.width} by {dim.height} tiles.')
        if (laid := sum(maps[overlay.map].area for overlay in self.overlays)) > MOST_STAMPED:
            yield Flaw("overlays", f"they lay {laid:,} tiles, and the limit is {MOST_STAMPED:,}. Remove some.")
        yield from places_off_the_map(self, dim)


class Site(Record):
    """Something to build."""

    name: Text
    region: RegionRef
    at: At
    sprite: SpriteRef
    cost: Cost = Cost()
    seconds: PositiveFloat = 6
    gives_light: NonNegativeFloat = 20
    when: tuple[Condition, ...] = ()
    serves: Literal["rest", "play", "water"] | None = None
    light: Light | None = None

    def check(self, content: Content) -> Iterator[Flaw]:
        return places_off_the_map(self, content.of(Map)[content.of(Region)[self.region].map])


def key_of(at: At) -> str:
    return f"{at[0]:g},{at[1]:g}"


def the_path(game: Game) -> list[Region]:
    return game.cached("edengo:path", lambda: sorted(game.content.of(Region).values(), key=lambda region: region.act))


def is_built_in(region: Region) -> bool:
    return region.id.startswith("edengo:")


def region_here(game: Game) -> Region | None:
    return game.content.of(Region).get(game.scene)


def here(game: Game) -> Region:
    return game.content.of(Region)[game.scene]


def sites_here(game: Game) -> list[Site]:
    return game.cached(
        ("edengo:sites", game.scene),
        lambda: [site for site in game.content.of(Site).values() if site.region == game.scene],
    )
