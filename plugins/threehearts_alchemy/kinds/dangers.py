"""The parts of the tuning that make digging and barriers a risk, and that set the last experiment."""

from pydantic import Field

from threehearts import Data, Text
from threehearts_alchemy.kinds.caves import CreatureRef
from threehearts_alchemy.kinds.creatures import Notice
from threehearts_alchemy.kinds.materials import MaterialRef
from threehearts_world import EffectRef


class Lure(Data):
    """A level that the player's spells raise, and that calls a creature when it is full."""

    creature: CreatureRef
    full: float = Field(gt=0, le=1000)
    fades: float = Field(gt=0, le=1000)
    """The seconds in which the level falls by 1."""
    relief: float = Field(default=0.5, gt=0, le=1)
    """The share of the level that goes when a creature comes."""
    most: int = Field(default=3, ge=1, le=16)
    """With so many about, no more come."""
    metres: float = Field(default=11, ge=2, le=14)
    """How far away it appears."""
    omen: EffectRef
    """Shown when the level is more than half full."""
    omen_text: Text
    arrival_text: Text


class RoofFalls(Data):
    chance: float = Field(ge=0, le=1)
    """That a dig cracks the roof over the digger, while the din is more than half full."""
    warning: Notice
    radius: float = Field(ge=4, le=64)
    """Of the slab, in pixels."""


class LastExperiment(Data):
    taps: tuple[MaterialRef, ...] = Field(min_length=2, max_length=8)
    """What stands beside the still. It wants pairs of these that react."""
    drops: int = Field(default=3, ge=1, le=6)
    """How many pairs must be found."""
    misses: int = Field(default=1, ge=0, le=2)
    """How many wrong guesses at one pair are forgiven. One more spoils the drops so far."""
    warning: Notice = 1.2
    """A wrong guess comes back on the player after so many seconds."""
    backlash_cells: int = Field(default=70, ge=1, le=500)
