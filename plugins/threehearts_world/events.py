"""The world's own hook, and its event."""

from dataclasses import dataclass

from threehearts import Entity, Event, Game, hookspec


@dataclass(frozen=True)
class HealEvent(Event):
    """An entity has got hit points back."""

    hook = "on_heal"
    entity: Entity
    """Who was healed."""
    amount: int
    """How many hit points it gained."""


@hookspec
def on_heal(game: Game, event: HealEvent) -> None:
    """Called after an entity has got hit points back."""
