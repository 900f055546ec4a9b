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
    spell: Spell
    at: Place
    angle: float
    load: Sequence[str] = ()
    """Only a carrier has one."""


class Magic(Verb):
    carries: ClassVar[bool] = False

    @abstractmethod
    def go_off(self, game: Game, casting: Casting) -> None:
        """A carrier must see to it that `release` is called for its load."""

    def turns(self) -> Sequence[float]:
        """The angles, in radians from the aim, at which the carrier of this spell is sent."""
        return (0.0,)


class Spell(Record):
    name: Text
    mana: int = Field(ge=0)
    about: Text = ""
    icon: SpriteRef = Field(default=written("alchemy:spell_shot"), validate_default=True)
    color: Color = "#aaeedd"
    magic: Magic = Field(default=written("alchemy:bolt"), validate_default=True)
    sound: SoundRef | None = None
    """As it leaves the wand."""
    effect: EffectRef | None = None
    """Where it ends."""
