"""The event that the rules are answering, which conditions and actions read through paths."""

from __future__ import annotations

from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from threehearts import TICKS_PER_SECOND, Entity, Game
from threehearts_rules.paths import Paths, is_place
from threehearts_rules.state import Kept, RulesState

# What a path may start with in any rule. A field of the event with the same name comes first.
EVERYWHERE: dict[str, tuple[Any, str]] = {
    "player": (Entity, "The player."),
    "scene": (str, "The id of the current scene."),
    "seconds": (float, "How long this scene has been played, not counting menus and dialogues."),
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
        root, steps = _split(path)
        if (value := getattr(self.event, root, _ABSENT)) is _ABSENT:
            value = self._beside_the_event(game, root)
        return self.paths.follow(game, value, steps) if steps and value is not None else value

    def keep(self, game: Game, paths: set[str]) -> dict[str, Kept]:
        """What the event says at these paths. The rest is read afresh when the time comes."""
        own = (path for path in sorted(paths) if path in (ITS_PLACE, "by_rule") or hasattr(self.event, _split(path)[0]))
        return {str(path): _kept(self.read(game, path)) for path in own}

    def _beside_the_event(self, game: Game, root: str) -> Any:
        match root:
            case "player":
                return game.player
            case "scene":
                return game.scene
            case "seconds":
                return game.state(RulesState).clock / TICKS_PER_SECOND
            case "by_rule":
                return self.outer is not None
            case "":
                places = (getattr(self.event, name, None) for name in _PLACES)
                return next((one for one in places if isinstance(one, Entity) or is_place(one)), game.player)
        return None


CURRENT: ContextVar[Occasion | None] = ContextVar("occasion", default=None)


def look_up(game: Game, path: str) -> Any:
    """What a path reads in the event that a rule is answering, or None. Outside a rule, `player` and `scene` work."""
    return (CURRENT.get() or Occasion(game.cached(Paths, lambda: Paths(game.content)))).read(game, path)


def current_rule() -> str | None:
    """The id of the rule whose conditions or actions are running, if one is."""
    occasion = CURRENT.get()
    return occasion.rule if occasion else None


@lru_cache(maxsize=4096)
def _split(path: str) -> tuple[str, tuple[str, ...]]:
    root, *steps = path.split(".")
    return root, tuple(steps)


def _kept(value: Any) -> Kept:
    if isinstance(value, Entity):
        return Kept(uid=value.uid, place=(value.x, value.y))
    if is_place(value):
        return Kept(place=(float(value[0]), float(value[1])))
    return Kept(str(value) if isinstance(value, str) else value if isinstance(value, int | float) else None)
