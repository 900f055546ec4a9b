"""The `vows` and `omens` kinds, and the terms by which both change a run."""

from typing import Annotated

from pydantic import Field

from threehearts import Data, Record, Text
from threehearts_arcana.kinds.tuning import HeroStats
from threehearts_art import SpriteRef
from threehearts_story import Action

MOST_VOWS = 63  # A seed's code has six bits for the rung.
MOST_FACTOR, MOST_STEPS = 10, 8
_Factor = Annotated[float, Field(ge=0, le=MOST_FACTOR)]
_Steps = Annotated[int, Field(ge=-MOST_STEPS, le=MOST_STEPS)]


class Terms(Data):
    """How a run differs from the usual one. Where several apply, factors multiply and whole numbers add up."""

    stats: HeroStats = HeroStats()
    """What is added to the player's stats."""
    health: _Factor = 1
    """It multiplies the player's most hit points."""
    foe_hp: _Factor = 1
    """It multiplies every monster's hit points."""
    foe_damage: _Factor = 1
    """It multiplies the damage of every monster's attacks."""
    boss_power: _Factor = 1
    """It multiplies a boss's hit points and damage once more."""
    recovery: _Factor = 1
    """It multiplies the time for which a normal or an elite stands open after an attack."""
    more_foes: _Steps = 0
    """How many more normal monsters each wave has, outside the boss's room."""
    marked_elites: bool = False
    """Whether the elite of an elite's room has an affix."""
    echoes: bool = False
    """Whether each blow that falls in place falls a second time, as in New Game+."""
    draughts: _Steps = 0
    """How many more healing items the chapter allows."""
    mending: _Factor = 1
    """It multiplies what chests and ways heal."""
    memories_offered: _Steps = 0
    """How many more memories an offer shows."""
    opening_memories: _Steps = 0
    """How many memories the player chooses as a chapter begins."""
    gold: _Factor = 1
    """It multiplies the gold of monsters and chests."""
    prices: _Factor = 1
    """It multiplies the prices behind the arches."""
    losses: _Factor = 1
    """It multiplies what a defeat or a flight costs."""


class Vow(Record):
    """One rung of the ladder. Taking it also takes every vow below it."""

    total_limit = (MOST_VOWS, "vows")

    rung: float
    """Its place on the ladder. The lowest comes first, and 2.5 lies between the second and the third."""
    name: Text
    description: Text = ""
    """What it makes harder."""
    icon: SpriteRef = "arcana:vow_knot"
    terms: Terms = Terms()
    """They apply to a run under it."""
    chapter: int = Field(default=1, ge=0)
    """It is kept by clearing, under it, a chapter of this number or a later one."""
    reward: Text = ""
    """What keeping it gives, in a sentence."""
    favour: Terms = Terms()
    """Once it has been kept, these terms apply for good."""
    on_kept: tuple[Action, ...] = Field(default=(), max_length=64)
    """They run once, when it is kept."""


class Omen(Record):
    """A blessing or a curse that lasts until the run ends."""

    name: Text
    description: Text
    """What it does. The option that gives it shows this."""
    icon: SpriteRef = "arcana:omen_fair"
    ill: bool = False
    """Whether it is shown as a cost, and not as a gain."""
    terms: Terms
