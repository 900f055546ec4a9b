"""The Depths' own hooks, and their events."""

from dataclasses import dataclass
from typing import Annotated

from threehearts import Event, Game, Ref, hookspec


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


@hookspec
def on_band(game: Game, event: BandEvent) -> None:
    """Called on reaching each band of the Depths. For the first, that is as soon as the cave has formed."""


@hookspec
def on_spell(game: Game, event: SpellEvent) -> None:
    """Called once for each spell of a chain that the player has cast."""
