"""The kinds that caves are made of: `depth_bands` and `cave_fixtures`."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from threehearts import Color, Content, Data, Flaw, Record, Ref, Text
from threehearts_alchemy.kinds.materials import MaterialRef
from threehearts_art import SpriteRef
from threehearts_world import EffectRef, Light

BandRef = Annotated[str, Ref("depth_bands")]
FixtureRef = Annotated[str, Ref("cave_fixtures")]
CreatureRef = Annotated[str, Ref("cave_creatures")]
ChamberRef = Annotated[str, Ref("cave_chambers")]
Chance = Annotated[float, Field(ge=0, le=1)]
Ramp = Annotated[tuple[Color, ...], Field(min_length=2)]


class Spill(Data):
    material: MaterialRef
    cells: int = Field(default=1, gt=0, le=2000)


class Props(Data):
    """What makes a fixture a timber, which holds up a slab of rock. Lengths are pixels."""

    height: int = Field(gt=0, le=200)
    """Its sprite's. It stands that tall under a boulder where there is no roof within `reach`."""
    reach: int = Field(gt=0, le=400)
    legs: SpriteRef
    """A length of 16 pixels, repeated under the sprite to lift it to the roof."""
    span: int = Field(gt=0, le=200)
    """From one post to the other."""
    load: tuple[Annotated[int, Field(ge=4, le=200)], Annotated[int, Field(ge=4, le=200)]]
    """The width and height of the slab."""
    burn_time: float = Field(gt=0, le=600)


class Fixture(Record):
    name: Text = ""
    says: Text = ""
    """What the player reads beside it, under its name."""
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
    props: Props | None = None


class Character(Data):
    """What a branch of one theme is like."""

    rooms: int = Field(default=5, ge=3, le=9)
    """How long it is, as near as the forks allow."""
    straight: int = Field(default=1, ge=1, le=5)
    """How many rooms it should have before its first shaft, at a fork where a line may start."""
    danger: float = Field(default=1, ge=0, le=10)
    """Multiplies the chance of each creature. Walking a branch of more than 1 adds to the score."""
    cache: Chance = 0.5
    """The chance that it has a puzzle, which is of its own theme if the band has any."""
    decoy: str | None = None
    """The theme of its first room, when that does not keep its own. Without one, the band's `mouths` decide."""
    sign: FixtureRef | None = None
    """What may stand at its mouth."""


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
    staples: tuple[str, ...] = Field(default=(), max_length=8)
    """Themes that the forks at which a line may start always have. They are dealt in turn, one to each fork."""
    mouths: dict[str, Annotated[float, Field(gt=0)]] = Field(default_factory=dict)
    """The same for a first room that does not keep its branch's theme."""
    branches: dict[str, Character] = Field(default_factory=dict)
    """What a branch of each theme is like."""
    landmarks: tuple[FixtureRef, ...] = Field(default=(), max_length=8)
    """What stands at each fork, from the top."""
    foot: ChamberRef | None = None
    """A chamber below its last fork, which both branches lead to."""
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

    def character(self, theme: str) -> Character:
        return self.branches.get(theme, Character())

    def adds_to_total(self, content: Content) -> int:
        return self.forks

    def check(self, content: Content) -> Iterator[Flaw]:
        named = dict.fromkeys(self.mouths, "mouths") | dict.fromkeys(self.themes, "themes")
        named |= {one.decoy: f"branches.{theme}.decoy" for theme, one in self.branches.items() if one.decoy}
        for theme, path in named.items():
            if not any(room.theme == theme and room.suits(self.id) for room in content["cave_rooms"].values()):
                yield Flaw(path, f'no cave room of this band has the theme "{theme}". Add one, or drop the theme.')


def bands_of(content: Content) -> list[Band]:
    return sorted(content.of(Band).values(), key=lambda band: band.order)
