"""The realm's content kind, its state and its event."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from threehearts import Event, Record, Text
from threehearts_art import SpriteRef


class Breed(Record):
    """A sort of sheep. Another mod adds to the flock with one more record."""

    name: Text
    habit: Text
    """Shown when the player is near one."""
    sprite: SpriteRef
    """With the animations "idle", "walk" and "asleep"."""
    homes: tuple[tuple[float, float], ...]
    """A tile for each sheep. Left alone, it drifts back there."""
    notices: float = Field(default=64, gt=0)
    """How near the player must be, in pixels."""
    speed: float = Field(default=60, gt=0, le=300)
    """Pixels a second."""
    follows: bool = False
    """It comes after the player, where others make off."""


class Sheep(BaseModel):
    """Kept on each sheep's entity."""

    home: tuple[float, float] = (0, 0)
    asleep: bool = False


class Night(BaseModel):
    """Saved with the profile."""

    ticks: int = 0  # The clock, which stops at the last sheep.
    ticks_since: int = 0
    best: int | None = None


@dataclass(frozen=True)
class SheepCounted(Event):
    hook = "on_sheep_counted"
    breed: str
    number: int
