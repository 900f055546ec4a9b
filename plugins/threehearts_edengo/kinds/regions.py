"""The `regions` and `sites` kinds. Positions are tiles."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat

from threehearts import Color, Content, Data, Flaw, Game, Record, Ref, Text
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.goods import Cost
from threehearts_edengo.kinds.people import GoodRef, LionRef, PersonRef
from threehearts_story import Condition, DialogueRef, Topic, holds
from threehearts_world import MOST_STAMPED, EffectRef, Light, Map, MapRef, tile_middle

RegionRef = Annotated[str, Ref("regions")]
SiteRef = Annotated[str, Ref("sites")]
At = tuple[float, float]
_PLACES = (
    "at",
    "gate_back",
    "gate_on",
    "signpost",
    "soil_jar",
    "camps",
    "beds",
    "hooks",
    "guests_from",
    "guests_wait",
    "around",
    "leads_to",
    "way",
)
_HOLD_PLACES = (
    "activity",
    "lights",
    "mailbox",
    "night_garden",
    "cast",
    "lions",
    "sources",
    "fixtures",
    "steps",
    "wants",
    "graduation",
)
_BEYOND = 8  # tiles; scenery may stand just off the edge
Facing = Literal["up", "down", "left", "right"]


class Mark(NamedTuple):
    """Where a person should be, in pixels, and how."""

    x: float
    """The distance from the map's left edge."""
    y: float
    """The distance from the map's top edge."""
    pose: str | None = None
    """The animation that they take up on arriving."""
    face: Facing | None = None
    """The way that they face on arriving."""
    alpha: float | None = None
    """How solid they look, from 0 to 1. Without it, that follows how clear they are."""
    snap: bool = False
    """Whether they are there at once, without walking."""
    time: float | None = None
    """It holds the pose still at so many seconds in."""
    with_lion: bool = True
    """Whether their own lion floats beside them."""


class Place(Data):
    at: At
    """Where they stand, in tiles."""
    pose: str | None = None
    """The animation that they take up there."""
    face: Facing | None = None
    """The way that they face."""
    alpha: float | None = Field(default=None, ge=0, le=1)
    """How solid they look, from 0 to 1."""
    snap: bool = False
    """They are there at once, and do not walk."""

    @property
    def mark(self) -> Mark:
        """The same place as a `Mark`, in pixels."""
        return Mark(*tile_middle(*self.at), self.pose, self.face, self.alpha, self.snap)


class CastMember(Place):
    """Where someone stands until they join."""

    person: PersonRef
    """Who stands there."""
    when: tuple[Condition, ...] = ()
    """They stand there only while all of these hold."""


class Source(Data):
    """Something that drops goods when it is shaken."""

    at: At
    """Its place, in tiles."""
    sprite: SpriteRef
    """It needs the animations `full` and `empty`."""
    good: GoodRef
    """The good that it drops."""
    count: int = Field(default=3, gt=0, le=1000)
    """How many it drops at a time."""
    drifts: bool = False
    """Its drops float off on the air, and must be chased."""


class Den(Data):
    """Where a lion sleeps."""

    lion: LionRef
    """The lion that sleeps here."""
    at: At
    """Its place, in tiles."""


class Fixture(Data):
    """Scenery that comes and goes with the story, or that has something to say."""

    at: At
    """Its place, in tiles."""
    sprite: SpriteRef | None = None
    animation: str = "idle"
    when: tuple[Condition, ...] = ()
    """It is there only while all of these hold."""
    flat: bool = False
    """Whether it lies on the ground, under everyone's feet."""
    flip: bool = False
    alpha: float = Field(default=1, ge=0, le=1)
    tint: Color = "#ffffff"
    light: Light | None = None
    effect: EffectRef | None = None
    prompt: Text | None = None
    """The label of its interaction key."""
    dialogue: DialogueRef | None = None
    """What is said when it is looked at."""


class MapOverlay(Data):
    """A map laid over the region's: a bridge, say. It may open ways, and should never close one."""

    map: MapRef
    """The map to lay down."""
    at: tuple[int, int]
    """The tile of its top left corner."""
    when: tuple[Condition, ...]
    """It lies there only while all of these hold."""


class NightGarden(Data):
    """Where starleaves fall at night."""

    at: At
    """The place of the basket, in tiles."""
    keeper: PersonRef
    """Leaves fall only once this person has joined."""
    radius: PositiveFloat = 5
    """How far from the basket they fall, in tiles."""


class Mailbox(Data):
    """Where guests are invited."""

    at: At
    """Its place, in tiles."""
    guests_from: At
    """The tile at which a guest comes into the region."""
    guests_wait: At
    """The tile at which a guest waits to be welcomed."""


class Afterwards(Data):
    """How a region has changed once the story has moved on."""

    when: tuple[Condition, ...]
    map: MapRef | None = None
    """It must be the size of the region's own."""
    hour: float | None = Field(default=None, ge=0, lt=24)
    """The hour at which time now stands still, in a region where it does."""
    subtitle: Text = ""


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
    """A record of the kind `regions`: one scene of the garden. Its places are in tiles."""

    never_empty = True
    serves_as = "scene"

    name: Text
    """The name on its banner."""
    subtitle: Text = ""
    """The line under the name."""
    act: NonNegativeInt
    """Its place on the path, counted from 0."""
    map: MapRef
    """Its map until it blooms."""
    bloomed_map: MapRef | None = None
    """Its map afterwards, which must be of the same size."""
    hour: float | None = Field(default=None, ge=0, lt=24)
    """If this is given, time stands still here at that hour."""
    afterwards: Afterwards | None = None
    """Another map, hour and subtitle, for when its conditions hold."""
    fog: Color | None = None
    """The colour of its fog. Until the region blooms, sight goes by gathered light."""
    light_needed: NonNegativeFloat = 200
    """The light that it takes before the rest becomes soil."""
    soil_needed: NonNegativeFloat = 0
    """The soil that opens it."""
    bond_by_then: NonNegativeInt = 0
    """The bond points that everyone is given if play starts here."""
    gate_back: At | None = None
    """The gate to the region before."""
    gate_on: At | None = None
    """The gate to the next region."""
    signpost: At | None = None
    """The signpost that leads to every open region."""
    soil_jar: At | None = None
    """The jar that surplus light flies to."""
    mailbox: Mailbox | None = None
    """Where guests are invited."""
    night_garden: NightGarden | None = None
    """Where starleaves fall at night."""
    escort: tuple[PersonRef, ...] = ()
    """The companions who walk with the gardener on first arriving."""
    camps: tuple[At, ...] = Field(min_length=1)
    """Where the other companions rest."""
    cast: tuple[CastMember, ...] = ()
    """Where people stand until they join."""
    lions: tuple[Den, ...] = ()
    """Where lions sleep."""
    sources: tuple[Source, ...] = ()
    """What can be shaken for goods."""
    beds: tuple[At, ...] = ()
    """The places of its flower beds."""
    hooks: tuple[At, ...] = ()
    """The places that take a decoration."""
    fixtures: tuple[Fixture, ...] = ()
    """Scenery that comes and goes, or has something to say."""
    overlays: tuple[MapOverlay, ...] = ()
    """Maps that are laid over its own as the story goes on."""
    topics: Mapping[PersonRef, tuple[Topic, ...]] = {}
    """What each has to say here, before their own topics."""
    remarks: tuple[Topic, ...] = ()
    """What companions say here in passing."""

    def check(self, content: Content) -> Iterator[Flaw]:
        """Find the flaws that no single field shows."""
        maps = content.of(Map)
        dim = maps[self.map]
        for field, id in (
            ("bloomed_map", self.bloomed_map),
            ("afterwards.map", self.afterwards and self.afterwards.map),
        ):
            if id and (maps[id].width, maps[id].height) != (dim.width, dim.height):
                yield Flaw(field, f'must be the size of "{self.map}", {dim.width} by {dim.height} tiles.')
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


def afterwards(game: Game) -> Afterwards | None:
    """Of this region, if it has come to that."""
    later = here(game).afterwards
    return later if later and holds(game, later.when) else None


def sites_here(game: Game) -> list[Site]:
    return game.cached(
        ("edengo:sites", game.scene),
        lambda: [site for site in game.content.of(Site).values() if site.region == game.scene],
    )
