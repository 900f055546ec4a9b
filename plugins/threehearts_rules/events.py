"""The hooks of the rules plugin, and their events."""

from collections.abc import Iterable
from dataclasses import dataclass

from threehearts import Content, Entity, Event, Game, Point, hookspec


@dataclass(frozen=True)
class RuleEvent(Event):
    """A rule has fired."""

    hook = "on_rule"
    rule: str
    """The id of the rule."""
    on: str
    """The hook that it answered."""
    chain: tuple[str, ...] = ()
    """The ids of the rules whose actions led to it, earliest first."""


@dataclass(frozen=True)
class SignalEvent(Event):
    """Data has raised an event of its own, with the action `signal`."""

    hook = "on_signal"
    name: str
    """The full name of the signal."""
    entity: Entity | None
    """Whom it is about, if anyone."""
    position: tuple[float, float]
    """Where it happened."""
    amount: float
    """A number that goes with it."""


@hookspec
def on_rule(game: Game, event: RuleEvent) -> None:
    """Called when a rule fires, before its actions run. No rule can listen to it."""


@hookspec
def on_signal(game: Game, event: SignalEvent) -> None:
    """Called by the action `signal`."""


@hookspec
def peaceful_scenes(content: Content) -> Iterable[str] | None:
    """Asked when first needed after a load. Return the ids of scenes in which no rule may harm anyone."""


@hookspec
def is_out_of_reach(game: Game, entity: Entity) -> bool | None:
    """Asked before the action `hurt` strikes an entity. Return True if nothing should hurt it just now."""


@hookspec
def landing_place(game: Game, place: Point) -> Point | None:
    """Asked by the action `teleport`. In a scene of yours that has no map, return where the player then stands."""
