"""The kinds `cave_caches` and `cave_finds`: what is sealed, and what lies in it."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from threehearts import Color, Content, Data, Flaw, Record, Ref, Text
from threehearts_alchemy.kinds.caves import Spill
from threehearts_alchemy.kinds.materials import MaterialRef
from threehearts_art import SpriteRef
from threehearts_story import Action
from threehearts_world import EffectRef


class Coffer(Record):
    """A sort of cache, and what opens it. No spell harms one, and it falls if its floor goes."""

    name: Text
    about: Text = ""
    """What the player is told of how it opens."""
    sprite: SpriteRef
    """Its animations are `idle`, `open` and `empty`."""
    color: Color = "#f6e5a4"
    """The colour of its name and of its light."""
    reactions: tuple[Annotated[str, Ref("reactions")], ...] = Field(default=(), max_length=32)
    """It gives way while both materials of one of these touch it."""
    made_of: MaterialRef | None = None
    """A material that the seal itself brings to those reactions."""
    drains: bool = False
    """It gives way while no liquid covers it."""
    seconds: float = Field(default=0.5, gt=0, le=600)
    """How long that must last, all told."""
    aura: EffectRef | None = None
    """Repeats while it is shut."""
    effect: EffectRef | None = None
    """Shows as it opens."""

    def check(self, content: Content) -> Iterator[Flaw]:
        if not self.reactions and not self.drains:
            yield Flaw("reactions", 'nothing opens this cache. Name a reaction, or set "drains".')


class WandChange(Data):
    mana: int = Field(default=0, ge=0, le=10_000)
    """How much more it holds."""
    slots: int = Field(default=0, ge=0, le=4)
    """How many more it has, up to 10 in all."""
    refill: float = Field(default=1, ge=0.1, le=10)
    """Multiplies how fast mana comes back."""
    recharge: float = Field(default=1, ge=0.1, le=10)
    """Multiplies the time between casts."""


class Craft(Data):
    ore: int = Field(gt=0, le=10_000)
    """What each use costs."""
    uses: int | None = Field(default=None, gt=0, le=10_000)
    """How often it can be used on one expedition. Without it, as often as the ore lasts."""
    pours: Spill | None = None
    """It is poured out where the wand points."""
    then: tuple[Action, ...] = Field(default=(), max_length=16)
    effect: EffectRef | None = None


class Find(Record):
    """Something other than a spell that a cache may offer. It lasts until the expedition ends."""

    name: Text
    about: Text = ""
    icon: SpriteRef
    weight: float = Field(default=1, gt=0, le=1_000_000)
    """How often it is offered, against the others."""
    wand: WandChange | None = None
    craft: Craft | None = None
    """A way to spend mined ore."""
    dowses: float = Field(default=0, ge=0, le=1000)
    """It points to the nearest sealed cache within so many metres."""
