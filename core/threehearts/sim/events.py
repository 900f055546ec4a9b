"""What the event hooks receive."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from threehearts.sim.entity import Entity, finite
from threehearts.units import round_half_up

DamageKind = Literal["attack", "status", "hazard", "material"]


class Event:
    """For an event of your own, make a frozen dataclass from this, name its hook, and pass it to `game.emit`."""

    hook: ClassVar[str]

    def as_record(self) -> dict[str, Any]:
        """The event's fields as `sim --events` writes them."""
        return {
            name: {"uid": value.uid, "id": value.id} if isinstance(value, Entity) else value
            for name, value in vars(self).items()
        }


@dataclass
class DamageEvent(Event):
    """A hit about to land. Only `amount` can be changed."""

    hook = "on_damage"
    source: Entity | None
    target: Entity
    amount: int
    kind: DamageKind = "attack"
    attack: str | None = None
    critical: bool = False
    cancelled = False

    @property
    def lethal(self) -> bool:
        return not self.cancelled and self.amount >= self.target.hp

    def cancel(self) -> None:
        object.__setattr__(self, "cancelled", True)

    def __setattr__(self, name: str, value: object) -> None:
        if name == "amount":
            value = max(0, round_half_up(finite(value, "amount")))
        elif "critical" in vars(self):  # The last field is set, so the event is made.
            raise AttributeError(f'"{name}" cannot be set on a damage event; set "amount" or call cancel()')
        object.__setattr__(self, name, value)

    def as_record(self) -> dict[str, Any]:
        return {**super().as_record(), "lethal": self.lethal}


@dataclass(frozen=True)
class DeathEvent(Event):
    hook = "on_death"
    entity: Entity
    killer: Entity | None
    self_inflicted: bool = False


@dataclass(frozen=True)
class PhaseChangeEvent(Event):
    hook = "on_phase_change"
    subject: str
    old: int | str
    new: int | str


@dataclass(frozen=True)
class AwakenEvent(Event):
    hook = "on_awaken"
    subject: str
    kind: str


@dataclass(frozen=True)
class ReactionEvent(Event):
    hook = "on_reaction"
    a: str
    b: str
    change: str
    position: tuple[float, float]
    count: int


@dataclass(frozen=True)
class TelegraphEvent(Event):
    hook = "on_telegraph"
    source: Entity
    attack: str
    duration: float
