"""The Depths' own hooks, and their events."""

from dataclasses import dataclass
from typing import Annotated

from threehearts import Entity, Event, Game, Ref, hookspec


@dataclass(frozen=True)
class BandEvent(Event):
    """The player has come into a band of the Depths for the first time on this expedition."""

    hook = "on_band"
    band: Annotated[str, Ref("depth_bands")]
    """The id of the band."""
    number: int
    """Which band it is from the top, counted from 1."""


@dataclass(frozen=True)
class SpellEvent(Event):
    """A spell has left the wand."""

    hook = "on_spell"
    spell: Annotated[str, Ref("spells")]
    """The id of the spell."""
    position: tuple[float, float]
    """Where the wand was."""


@dataclass(frozen=True)
class ImpactEvent(Event):
    """A missile of the player's has come to its end."""

    hook = "on_impact"
    spell: Annotated[str, Ref("spells")]
    """The id of the spell that flew."""
    position: tuple[float, float]
    """Where it ended."""
    target: Entity | None
    """The creature that it struck, if any."""


@dataclass(frozen=True)
class CreatureSpawnEvent(Event):
    """A creature has appeared in the cave."""

    hook = "on_creature_spawn"
    entity: Entity
    """The creature."""


@dataclass(frozen=True)
class CacheEvent(Event):
    """The seal of a cache has given way."""

    hook = "on_cache"
    cache: Annotated[str, Ref("cave_caches")]
    """The id of its sort."""
    position: tuple[float, float]
    """Where it stands."""


@dataclass(frozen=True)
class FindEvent(Event):
    """The player has taken a find."""

    hook = "on_find"
    find: str
    """The id of a spell, or of a record of `cave_finds`."""


@hookspec
def on_cache(game: Game, event: CacheEvent) -> None:
    """Called once for each cache of the Depths, when it opens."""


@hookspec
def on_find(game: Game, event: FindEvent) -> None:
    """Called when the player has taken a spell or another find from a cache."""


@hookspec
def on_impact(game: Game, event: ImpactEvent) -> None:
    """Called when a bolt or a tossed spell hits or runs out, after the spells that it carries have gone off."""


@hookspec
def on_creature_spawn(game: Game, event: CreatureSpawnEvent) -> None:
    """Called once for each creature of the Depths: when the player first comes near it, or when something adds it."""


@hookspec
def on_band(game: Game, event: BandEvent) -> None:
    """Called on reaching each band of the Depths. For the first, that is as soon as the cave has formed."""


@hookspec
def on_spell(game: Game, event: SpellEvent) -> None:
    """Called once for each spell of a chain that the player has cast."""
