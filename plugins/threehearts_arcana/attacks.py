"""One attack of a monster, as data."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from threehearts import Data, Flaw, Ref, Text, written
from threehearts_arcana.patterns import Pattern
from threehearts_arcana.pools import Element
from threehearts_art import SpriteRef
from threehearts_world import EffectRef

SHORTEST_WARNING, LONGEST_WARNING = 0.3, 2.5
MOST_ZONES = 512


class AttackData(Data):
    """Times are in seconds."""

    id: str = Field(min_length=1)
    name: Text = ""
    damage: int = Field(ge=0)
    multiplier: float = Field(default=1, ge=0)
    telegraph_duration: float = Field(ge=SHORTEST_WARNING, le=LONGEST_WARNING)
    pattern: Pattern = Field(default=written("arcana:cone"), validate_default=True)
    range: float = Field(default=40, gt=0)
    min_range: float = Field(default=0, ge=0)
    duration: float = Field(default=0.1, gt=0, le=10)
    """How long a still zone stays harmful."""
    recovery: float = Field(default=0.7, ge=0, le=30)
    """The opening that follows."""
    cooldown: float = Field(default=1, ge=0)
    weight: float = Field(default=1, ge=0)
    """At 0, it is used only where the decision tree names it."""
    knockback: float = Field(default=18, ge=0, le=400)
    announced: bool = False
    """Its name flashes at the top of the screen."""
    inflicts: Annotated[str, Ref("statuses")] | None = None
    element: Element | None = None
    summons: tuple[Annotated[str, Ref("monsters")], ...] = ()
    kills_self: bool = False
    pose: str = "windup"
    shot: SpriteRef = "arcana:needle"
    effect: EffectRef | None = "arcana:impact"

    @model_validator(mode="after")
    def _lays_few_enough(self) -> Self:
        if (zones := self.pattern.most_zones()) > MOST_ZONES:
            raise Flaw("pattern", f"lays {zones:,} zones, and the limit is {MOST_ZONES}. Lower a count, or nest less.")
        return self
