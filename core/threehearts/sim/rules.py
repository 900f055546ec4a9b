"""What a load gives a game to run by."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from pluggy import HookRelay

from threehearts.content.locale import Locale
from threehearts.content.records import Content
from threehearts.content.settings import AnySetting
from threehearts.mods.code import package_of_module
from threehearts.mods.manifest import GameTable
from threehearts.problems import suggest
from threehearts.sim.controls import Bits
from threehearts.sim.guards import Guards
from threehearts.sim.saved_ids import Carrier


class Place(NamedTuple):
    """The guarded functions of a scene or a panel."""

    tick: Callable[..., None]
    draw: Callable[..., None]
    enter: Callable[..., None] = lambda game: None


@dataclass(eq=False)
class Rules:
    about: GameTable
    content: Content
    locale: Locale
    hook: HookRelay
    guards: Guards
    scenes: Mapping[str, Place]
    panels: Mapping[str, Place]
    home: str
    title: str | None  # The panel that is the title screen.
    versions: dict[str, str]  # Each loaded mod's, in load order.
    bits: Bits
    settings: Mapping[str, AnySetting]
    cache: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def carrier(self) -> Carrier | None:
        """None while no record has a former id."""
        return Carrier(self.content, self.scenes) if self.content._renames else None

    def owner_of(self, model: Any) -> str:
        try:
            return self.guards.owners[package_of_module(model.__module__)]
        except KeyError:
            raise TypeError(f"{model!r} is not a class that a loaded plugin defines") from None

    def setting(self, id: str) -> AnySetting:
        if id not in self.settings:
            raise KeyError(f'no setting "{id}". {suggest(id, self.settings)}')
        return self.settings[id]

    def is_broken(self, place: str) -> bool:
        """Whether a fault has switched off what makes a scene or a panel work."""
        guards = self.guards
        return bool(guards.off) and (guards.is_off(f"{place}.tick") or guards.is_off(f"{place}.enter"))
