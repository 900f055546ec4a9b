"""The event that the rules are answering, which conditions and actions read through paths."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from threehearts import TICKS_PER_SECOND, Entity, Game
from threehearts_rules.paths import OF_ENTITY, Paths, is_place, reader_of_entity
from threehearts_rules.state import Kept, RulesState
from threehearts_world import pointer_in_world

# What a path may start with in any rule. A field of the event with the same name comes first.
EVERYWHERE: dict[str, tuple[Any, str]] = {
    "player": (Entity, "The player."),
    "scene": (str, "The id of the current scene."),
    "seconds": (float, "How long this scene has been played, not counting menus and dialogues."),
    "pointer": (tuple[float, float], "Where the mouse or the right stick aims, if either does."),
    "by_rule": (bool, "Whether a rule's action raised this event."),
}
ITS_PLACE = ""  # The path that stands for the event's own place.
_PLACES = ("position", "target", "entity", "source")
_ABSENT = object()


@dataclass(slots=True)
class Occasion:
    paths: Paths
    event: Any = None
    outer: Occasion | None = None  # The one in whose rule's actions this event was raised.
    kept: dict[str, Kept] | None = None  # What stands in for the event after a delay.
    rule: str = ""  # The one that is being tried or run.
    followers: int = 0  # How many further events rules have answered because of it.

    @property
    def chain(self) -> tuple[str, ...]:
        return (*self.outer.chain, self.outer.rule) if self.outer else ()

    def read(self, game: Game, path: str) -> Any:
        """None if there is nothing there."""
        if self.kept and path in self.kept:
            kept = self.kept[path]
            return game.entities.get(kept.uid or 0) or kept.place or kept.value
        return reader_of(path)(game, self)

    def keep(self, game: Game, paths: set[str]) -> dict[str, Kept]:
        """What the event says at these paths. The rest is read afresh when the time comes."""
        own = (one for one in paths if one in (ITS_PLACE, "by_rule") or hasattr(self.event, one.partition(".")[0]))
        return {str(path): _kept(self.read(game, path)) for path in sorted(own)}


Reader = Callable[[Game, Occasion], Any]
CURRENT: ContextVar[Occasion | None] = ContextVar("occasion", default=None)


def paths_of(game: Game) -> Paths:
    return game.cached(Paths, lambda: Paths(game.content))


def look_up(game: Game, path: str) -> Any:
    """What a path reads in the event that a rule is answering, or None. Outside a rule, `player` and `scene` work."""
    return (CURRENT.get() or Occasion(paths_of(game))).read(game, path)


def current_rule() -> str | None:
    """The id of the rule whose conditions or actions are running, if one is."""
    occasion = CURRENT.get()
    return occasion.rule if occasion else None


def _its_place(game: Game, occasion: Occasion) -> Any:
    places = (getattr(occasion.event, name, None) for name in _PLACES)
    return next((one for one in places if isinstance(one, Entity) or is_place(one)), game.player)


_BESIDE_THE_EVENT: dict[str, Reader] = {
    "player": lambda game, occasion: game.player,
    "scene": lambda game, occasion: game.scene,
    "seconds": lambda game, occasion: game.state(RulesState).clock / TICKS_PER_SECOND,
    "pointer": lambda game, occasion: pointer_in_world(game),
    "by_rule": lambda game, occasion: occasion.outer is not None,
    ITS_PLACE: _its_place,
}


@lru_cache(maxsize=4096)
def reader_of(path: str) -> Reader:
    """What can be decided from the path alone is decided here, and not for each event."""
    root, *rest = path.split(".")
    steps, beside = tuple(rest), _BESIDE_THE_EVENT.get(root)
    of_entity = reader_of_entity(steps[0]) if len(steps) == 1 and steps[0] in OF_ENTITY else None

    def read(game: Game, occasion: Occasion) -> Any:
        if (value := getattr(occasion.event, root, _ABSENT)) is _ABSENT:
            value = beside(game, occasion) if beside else None
        if of_entity and type(value) is Entity:
            return of_entity(game, value)
        return occasion.paths.follow(game, value, steps) if steps and value is not None else value

    return read


def _kept(value: Any) -> Kept:
    if isinstance(value, Entity):
        return Kept(uid=value.uid, place=(value.x, value.y))
    if is_place(value):
        return Kept(place=(float(value[0]), float(value[1])))
    return Kept(str(value) if isinstance(value, str) else value if isinstance(value, int | float) else None)
