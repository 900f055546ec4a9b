"""The `statuses` kind."""

from pydantic import Field

from threehearts import Color, Record, Text
from threehearts_art import SoundRef, SpriteRef
from threehearts_world import EffectRef


class Status(Record):
    name: Text
    duration: float = Field(gt=0)
    pulse_every: float | None = Field(default=None, gt=0)
    pulse_damage: int = Field(default=0, ge=0)
    pulse_share: float = Field(default=0, ge=0, le=1)
    """Of the bearer's most hit points."""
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
