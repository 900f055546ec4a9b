"""The `statuses` kind."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from threehearts import Color, Record, Ref, Text
from threehearts_arcana.kinds.pools import Element
from threehearts_art import SoundRef, SpriteRef
from threehearts_world import EffectRef


class Status(Record):
    name: Text
    duration: float = Field(gt=0)
    pulse_every: float | None = Field(default=None, gt=0)
    pulse_damage: int = Field(default=0, ge=0)
    pulse_share: float = Field(default=0, ge=0, le=1)
    """Of the bearer's most hit points."""
    most_stacks: int = Field(default=1, ge=1, le=99)
    """How many doses can pile up on a monster."""
    stack_multiplier: float = Field(default=0, ge=0, le=100)
    """Of the player's attack, which each stack after the first adds to a pulse."""
    becomes: Annotated[str, Ref("statuses")] | None = None
    """What it turns into at its most stacks."""
    element: Element | None = None
    """Its bearer sets off the puddles of this element that the player has spilt."""
    weak_to: Mapping[Element, Annotated[float, Field(ge=0, le=100)]] = {}
    """What multiplies the damage that its bearer takes from the player's blows of an element."""
    helpless: bool = False
    move_speed: float = Field(default=1, ge=0)
    damage_taken: float = Field(default=1, ge=0)
    damage_dealt: float = Field(default=1, ge=0)
    icon: SpriteRef
    tint: Color = "#ffffff"
    effect: EffectRef | None = None
    """Repeats on the bearer."""
    sound: SoundRef | None = None
    """As it takes hold."""
