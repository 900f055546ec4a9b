"""What the event hooks receive."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from threehearts.sim.entity import Entity, finite
from threehearts.units import round_half_up

DamageKind = Literal["attack", "status", "hazard", "material"]
"""What sort of thing does the damage."""


class Event:
    """For an event of your own, make a frozen dataclass from this, name its hook, and pass it to `game.emit`."""

    hook: ClassVar[str]
    """The name of the hook that receives it."""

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
    """Who deals it, if anyone does."""
    target: Entity
    """Who takes it."""
    amount: int
    """The hit points to lose, after defence. It may be more than are left. A fraction rounds half up."""
    kind: DamageKind = "attack"
    """What sort of thing does the damage."""
    attack: str | None = None
    """The id of the attack, skill or status behind it, if it has one."""
    critical: bool = False
    """Whether it is a critical hit."""
    cancelled = False
    """Whether a hook has called `cancel`."""

    @property
    def lethal(self) -> bool:
        """Whether it would kill the target, as it stands now."""
        return not self.cancelled and self.amount >= self.target.hp

    def cancel(self) -> None:
        """Stop the hit. Later hooks still hear of it."""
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
    """An entity has died."""

    hook = "on_death"
    entity: Entity
    """Who died."""
    killer: Entity | None
    """Who dealt the last hit, if anyone did."""
    self_inflicted: bool = False
    """Whether it brought about its own death."""


@dataclass(frozen=True)
class PhaseChangeEvent(Event):
    """Something has moved on to another phase."""

    hook = "on_phase_change"
    subject: str
    """The id of what has changed."""
    old: int | str
    """The phase before, by number or by name. It is 0 when a first phase begins."""
    new: int | str
    """The phase now."""


@dataclass(frozen=True)
class AwakenEvent(Event):
    """Something has woken for good."""

    hook = "on_awaken"
    subject: str
    """The id of what has woken."""
    kind: str
    """What sort of thing it is, in a word that its plugin chooses."""


@dataclass(frozen=True)
class ReactionEvent(Event):
    """Two materials have reacted."""

    hook = "on_reaction"
    a: str
    """The id of one material."""
    b: str
    """The id of the other."""
    change: str
    """The sort of change, as the reaction's record names it."""
    position: tuple[float, float]
    """Where in the world it happened."""
    count: int
    """How many times it happened there in this tick."""


@dataclass(frozen=True)
class TelegraphEvent(Event):
    """An enemy has begun to warn of an attack."""

    hook = "on_telegraph"
    source: Entity
    """The enemy."""
    attack: str
    """The id of the attack."""
    duration: float
    """The seconds until it strikes."""
