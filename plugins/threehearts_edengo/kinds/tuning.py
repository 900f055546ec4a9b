"""The `garden_tuning` kind. Its one record holds the garden's numbers, and its file says what each means."""

from collections.abc import Mapping

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from threehearts import Color, Data, Game, Record, Text
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.people import GoodRef
from threehearts_edengo.kinds.pieces import PieceRef
from threehearts_edengo.state import Care
from threehearts_story import Condition, Topic


class Level(Data):
    points: NonNegativeInt
    cares: int = Field(default=0, ge=0, le=3)
    each: PositiveInt = 1
    scenes: PositiveInt | None = None
    regions: NonNegativeInt = 0


class Bonds(Data):
    points: Mapping[Care, NonNegativeInt]
    levels: tuple[Level, ...] = Field(min_length=2)
    talk_seconds: NonNegativeFloat
    close_seconds: PositiveFloat
    resting_seconds: PositiveFloat
    work_seconds: NonNegativeFloat
    scene_points: tuple[NonNegativeFloat, ...] = Field(min_length=1)
    retold_points: NonNegativeFloat
    scenes_when: tuple[Condition, ...] = ()
    mam: NonNegativeInt
    light: NonNegativeFloat


class Work(Data):
    seconds: PositiveFloat
    light: NonNegativeFloat
    mam: NonNegativeInt


class Beds(Work):
    seed: GoodRef
    water: GoodRef
    flower: GoodRef
    pour_seconds: PositiveFloat
    blossoms: PositiveInt


class Tidying(Data):
    leaves: int = Field(gt=0, le=1000)
    armful: PositiveInt
    reach: PositiveFloat
    light: NonNegativeFloat
    mam: NonNegativeInt
    gives: GoodRef


class Guests(Data):
    letter: GoodRef
    welcome_mam: NonNegativeInt
    keepsake: GoodRef
    travel_seconds: NonNegativeFloat
    stay_seconds: PositiveFloat
    light: NonNegativeFloat


class Decorating(Data):
    mam: NonNegativeInt
    light: NonNegativeFloat
    shapes: tuple[str, ...] = Field(min_length=1)
    colors: tuple[Color, ...] = Field(min_length=1)
    free_colors: PositiveInt


class Exploration(Data):
    light: NonNegativeFloat
    mam: NonNegativeInt
    keepsake_points: NonNegativeInt
    wait_seconds: float = Field(gt=0, le=600)
    ride_from_bond: PositiveInt
    ride_pace: float = Field(gt=0, le=4)
    glide_tiles: int = Field(ge=0, le=6)
    calm_before_waking: float = Field(ge=0, le=600)
    between_wakings: float = Field(ge=0, le=3600)


class Making(Data):
    bed: PieceRef
    opens: tuple[Condition, ...]
    most_pieces: int = Field(gt=0, le=1000)
    most_paths: int = Field(gt=0, le=4000)
    light_for_mam: NonNegativeFloat
    cross_light: NonNegativeFloat
    cross_mam: NonNegativeInt
    visit_seconds: float = Field(ge=1)
    guest_seconds: NonNegativeFloat


class Shade(Data):
    name: Text
    color: Color


class Accessory(Data):
    name: Text
    sprite: SpriteRef | None = None


class Wardrobe(Data):
    hair: tuple[Shade, ...] = Field(min_length=1)
    clothes: tuple[Shade, ...] = Field(min_length=1)
    accessories: tuple[Accessory, ...] = Field(min_length=1)
    at_first: PositiveInt


class Tuning(Record):
    named_by_code = (("garden_tuning", "edengo:tuning"),)

    pace: PositiveFloat
    day_seconds: PositiveFloat
    cooperation: Mapping[PositiveInt, PositiveFloat]
    work_radius: PositiveFloat
    share_radius: PositiveFloat
    pair_light: NonNegativeFloat
    escort: PositiveInt
    regrow_seconds: NonNegativeFloat
    breath_seconds: PositiveFloat
    catches: PositiveInt
    rest_mam: NonNegativeInt
    fog_steps: Mapping[NonNegativeInt, PositiveFloat] = Field(min_length=1)
    reckonings: tuple[Topic, ...] = ()
    """One is said each night, if all its speakers have joined."""
    bonds: Bonds
    beds: Beds
    making: Making
    tidying: Tidying
    guests: Guests
    decorating: Decorating
    exploring: Exploration
    wardrobe: Wardrobe


def tuning(game: Game) -> Tuning:
    return game.content.of(Tuning)["edengo:tuning"]
