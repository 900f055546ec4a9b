"""The `newcomers` and `circle_tuning` kinds: who comes to the school after the ending. Positions are tiles."""

from collections.abc import Iterator

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from threehearts import Color, Content, Data, Flaw, Game, Record, Text
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Region, RegionRef
from threehearts_edengo.kinds.wants import WIDEST, Step
from threehearts_story import Condition, DialogueRef
from threehearts_world import Map

# The id of the tuning, and of the entity of whoever has come, so that any staging can name them.
NEWCOMER = "edengo:newcomer"


def _off_the_map(content: Content, region: str, places: dict[str, At]) -> Iterator[Flaw]:
    map = content.of(Map)[content.of(Region)[region].map]
    for field, (x, y) in places.items():
        if not (0 <= x < map.width and 0 <= y < map.height):
            yield Flaw(field, f"lies outside the map, which is {map.width} by {map.height}. Give it in tiles.")


class Friend(Data):
    """The companion who knows what a newcomer has been through."""

    person: PersonRef
    riddle: Text
    """It says what sort of person is needed, and not who."""
    dialogue: DialogueRef
    """It plays when they have sat down."""


class Sight(Data):
    """What a newcomer would like to see on the way up."""

    region: RegionRef
    at: At
    hint: Text
    """The aim. The name of the region is shown after it."""
    dialogue: DialogueRef
    """It plays within three tiles of the place."""


class Newcomer(Record):
    """Someone who comes to the school after the ending, is woken, and is walked up the path."""

    total_limit = (256, "newcomers")

    name: Text
    about: Text
    """Their line in the register."""
    sprite: SpriteRef
    """It needs `idle` and `walk`, and should have `bowed`, `sit` and `wave`."""
    color: Color = "#ffe08a"
    when: tuple[Condition, ...] = ()
    """They come only once all of these hold."""
    at: At
    """Where they stand in the school."""
    pose: str = "bowed"
    """How they stand until they wake."""
    steps: tuple[Step, ...] = Field(min_length=1, max_length=8)
    """Their clues, and what must be grown or built beside them for each."""
    friend: Friend | None = None
    """It is left out for a player whom that companion has not joined."""
    wakes: DialogueRef
    wish: Sight | None = None
    arrives: DialogueRef
    """It plays when they have been brought to the village."""
    home: At
    """Where they are found in the village afterwards."""
    later: DialogueRef
    """What they say there."""
    welcomes: DialogueRef | None = None
    """With it, they take turns to sit with the quiet ones, and this is what they say."""

    def check(self, content: Content) -> Iterator[Flaw]:
        rules = content.of(CircleTuning)[NEWCOMER]
        yield from _off_the_map(content, rules.school, {"at": self.at})
        yield from _off_the_map(content, rules.village, {"home": self.home})
        if self.wish:
            yield from _off_the_map(content, self.wish.region, {"wish.at": self.wish.at})


class Wall(Data):
    """The school's album wall, whose frames are 16 by 18 pixels."""

    at: At
    """The foot of its first frame."""
    columns: PositiveInt
    faces: tuple[SpriteRef, ...] = Field(max_length=64)
    """The sprites whose heads are shown. The gardener's comes after these."""


class QuietOnes(Data):
    """Those who come when every newcomer is home. Each takes the next of each list."""

    sprites: tuple[SpriteRef, ...] = Field(min_length=1)
    places: tuple[At, ...] = Field(min_length=1)
    flowers: tuple[Step, ...] = Field(min_length=1)
    comforts: tuple[Step, ...] = Field(min_length=1)
    wakes: DialogueRef
    sees: DialogueRef
    arrives: DialogueRef


class CircleTuning(Record):
    """Its one record holds the places and numbers of what follows the ending, and its file says what each means."""

    named_by_code = (("circle_tuning", NEWCOMER),)
    serves_as = "entity"

    when: tuple[Condition, ...]
    school: RegionRef
    village: RegionRef
    door: At
    way_down: At
    register_at: At
    meadow: At
    seconds_between: NonNegativeFloat
    radius: float = Field(ge=2, le=WIDEST)
    sit_seconds: PositiveFloat
    guesses: NonNegativeInt
    friend_points: NonNegativeFloat
    light: NonNegativeFloat
    mam: NonNegativeInt
    wall: Wall
    quiet: QuietOnes

    def check(self, content: Content) -> Iterator[Flaw]:
        in_village = {name: getattr(self, name) for name in ("door", "way_down", "register_at", "meadow")}
        yield from _off_the_map(content, self.village, in_village)
        in_school = {f"quiet.places.{index}": at for index, at in enumerate(self.quiet.places)}
        yield from _off_the_map(content, self.school, in_school | {"wall.at": self.wall.at})


def circle_tuning(game: Game) -> CircleTuning:
    return game.content.of(CircleTuning)[NEWCOMER]
