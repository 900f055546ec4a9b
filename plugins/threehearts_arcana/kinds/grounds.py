"""The `grounds` and `devices` kinds: what a boss's rule can make of its floor, and what it can stand there."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from threehearts import Color, Flaw, Record, Ref, Text
from threehearts_art import SpriteRef
from threehearts_world import EffectRef, Light

GroundRef = Annotated[str, Ref("grounds")]
DeviceRef = Annotated[str, Ref("devices")]
Notice = Annotated[float, Field(ge=0.5, le=5)]
Share = Annotated[float, Field(ge=0, le=1)]
LONGEST_BLOCK = 60


class Ground(Record):
    """What a tile of a boss's hall can become. Times are in seconds."""

    name: Text
    hint: Text = ""
    """Shown over the boss's bar while any of it lies or is announced."""
    type: Literal["empty", "wall", "water", "lava", "pit"] = "empty"
    """What its tiles are to feet, dashes and shots, as on a map."""
    warning: Notice = 1
    """How long its tiles are marked before it forms."""
    lasts: float | None = Field(default=None, ge=1, le=600)
    """Without this it lies until it is cleared or the phase ends. Ground that is in the way lasts 60 at most."""
    harm: Share = 0
    """The share of the player's most hit points that it takes at each pulse."""
    every: float = Field(default=0.5, ge=0.1, le=10)
    """From one pulse to the next."""
    grace: float = Field(default=0.3, ge=0, le=10)
    """How long the player can stand on it before the first pulse."""
    inflicts: Annotated[str, Ref("statuses")] | None = None
    """A status that comes with each pulse."""
    crush: Share = 0
    """The share of the player's most hit points that it takes if it forms under them."""
    floats: bool = False
    """It lies on top of other ground, which does nothing there until this is gone."""
    stays: bool = False
    """It outlasts the phase and the fight. Only harmless ground that can be walked on may."""
    gives_way: float = Field(default=0, ge=0, le=200)
    """It vanishes within so many pixels of the boss."""
    beaten_out: bool = False
    """Whether the player's own blows clear it."""
    tile: SpriteRef | None = None
    """A sprite of 16 by 16 pixels that covers each tile. Each of its animations is a variant."""
    standing: SpriteRef | None = None
    """A sprite that stands on each tile. It may have the animations "rise", and "upright" for a north-south row."""
    edge: tuple[Color, ...] = Field(default=(), max_length=8)
    """The colours of its border, from the outside in."""
    color: Color = "#f6e5a4"
    """The colour of its warning."""
    alpha: Share = 1
    """How opaque `tile` is."""
    glow: Color | None = None
    """The colour of the light that it gives. With one, shadow does not dim it."""
    warning_effect: EffectRef | None = None
    """Shown as it is announced."""
    effect: EffectRef | None = None
    """Shown as it forms."""
    end_effect: EffectRef | None = None
    """Shown as it goes."""

    @model_validator(mode="after")
    def _never_traps(self) -> Self:
        if self.type != "empty" and not (self.lasts and self.lasts <= LONGEST_BLOCK):
            raise Flaw("lasts", f'"{self.type}" could shut the player in for good. Give it {LONGEST_BLOCK} at most.')
        if self.stays and (self.type != "empty" or self.harm):
            raise Flaw("stays", 'only ground of the type "empty" with no "harm" may outlast the fight.')
        if not (self.tile or self.standing):
            raise Flaw("tile", 'it could not be seen. Give it a "tile" or a "standing" sprite.')
        return self


class Device(Record):
    """A thing that a boss's rule stands in the hall, for the player to work. Times are in seconds."""

    hint: Text
    """Shown over the boss's bar while it stands. It tells the player what to do."""
    worked_by: Literal["strike", "stand", "touch", "lead", "boss"]
    """The player strikes it, stands by it, touches it, or leads it to `goal`, or else a blow of the boss's hits it."""
    work: float = Field(default=1, gt=0, le=60)
    """How many strikes it needs, of which a heavy one is two, or how many seconds of standing."""
    radius: float = Field(default=14, ge=8, le=100)
    """In pixels, how near a blow or the player must come."""
    goal: str = "exit"
    """The tile type or marker that it is led to."""
    boss_within: float = Field(default=2000, ge=40)
    """A blow of the boss's counts only if he is within so many pixels."""
    warning: Notice = 1
    """How long its place is marked before it stands."""
    damage_taken: Share = 1
    """While it stands, it multiplies the damage that the boss takes."""
    takes_skill: bool = False
    """Whether it holds one of the player's skills, which cannot be used until it is worked."""
    shelters: float = Field(default=0, ge=0, le=100)
    """No ground but a wall lies within so many pixels of it."""
    sprite: SpriteRef
    """Its look, with the animation "idle". It may have "work", whose frames show the progress, and "walk"."""
    color: Color = "#f6e5a4"
    """The colour of its marks."""
    light: Light | None = None
    effect: EffectRef | None = None
    """Shown as it comes to stand."""
    work_effect: EffectRef | None = None
    """Shown at each strike, or as the player takes it along."""
    end_effect: EffectRef | None = None
    """Shown when it has been worked."""
