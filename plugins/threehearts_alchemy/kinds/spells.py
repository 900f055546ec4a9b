"""The `spells` kind, and the base of the magic that a spell does.

A carrier takes along the spells after it, up to the next carrier, and they go off where it ends.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from pydantic import Field

from threehearts import Color, Game, Record, Text, Verb, written
from threehearts_alchemy.kinds.units import Place
from threehearts_art import SoundRef, SpriteRef
from threehearts_world import EffectRef


class Casting(NamedTuple):
    """One spell going off."""

    spell: Spell
    """The spell's record."""
    at: Place
    """Where it goes off, in pixels."""
    angle: float
    """The way that it points, in radians."""
    load: Sequence[str] = ()
    """The ids of the spells that it carries. Only a carrier has any."""


class Magic(Verb):
    """The family of verbs that say what a spell does. Subclass it, and return the class from `add_verbs`."""

    carries: ClassVar[bool] = False
    """Whether it is a carrier, which takes along the spells after it on the wand."""

    @abstractmethod
    def go_off(self, game: Game, casting: Casting) -> None:
        """Do it. A carrier must see to it that `release` is called for its load."""

    def turns(self) -> Sequence[float]:
        """The angles, in radians from the aim, at which the carrier of this spell is sent."""
        return (0.0,)


class Spell(Record):
    """A record of the `spells` kind: something to put in a slot of the wand."""

    name: Text
    """What the wand editor calls it."""
    mana: int = Field(ge=0)
    """The mana that it adds to the cost of its chain."""
    found: bool = False
    """It lies in caches, and is not in the editor until it has been found on this expedition."""
    about: Text = ""
    """A sentence for the wand editor."""
    icon: SpriteRef = Field(default=written("alchemy:spell_shot"), validate_default=True)
    """The sprite in its slot."""
    color: Color = "#aaeedd"
    """The colour of its name and of its missile."""
    magic: Magic = Field(default=written("alchemy:bolt"), validate_default=True)
    """What it does."""
    sound: SoundRef | None = None
    """The sound that it makes as it leaves the wand."""
    effect: EffectRef | None = None
    """The effect that shows where it ends."""
