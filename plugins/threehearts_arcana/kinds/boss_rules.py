"""A boss's own rule, and the bases of its verbs."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field, model_validator

from threehearts import Data, Entity, Flaw, Game, Text, Verb
from threehearts_arcana.kinds.grounds import DeviceRef
from threehearts_arcana.kinds.pools import Cell
from threehearts_arcana.state import Zone

MOST_CHANGES = 64


@dataclass(frozen=True)
class Happening:
    """What a cue of a boss's rule has answered. Changes and areas are each given one."""

    game: Game
    """The game that the fight is in."""
    boss: Entity
    """The monster whose rule it is."""
    hall: Mapping[Cell, None]
    """The column and row of each tile of its floor, row by row."""
    zones: tuple[Zone, ...]
    """Where it happened: the zones that have landed, the place of the device, or else the boss's place."""


class Area(Verb):
    """The family of verbs that pick tiles of a boss's hall."""

    @abstractmethod
    def cells(self, happening: Happening) -> Iterable[Cell]:
        """The column and row of each tile. Any that lie outside the hall are dropped."""


class Change(Verb):
    """The family of verbs that a cue of a boss's rule can do."""

    @abstractmethod
    def run(self, happening: Happening) -> None:
        """Do it."""


class Order(Change):
    """A change that names one of the boss's attacks."""

    attack: str


class Cue(Data):
    """One row of a boss's rule: when something happens, and what."""

    on: Literal["phase", "timer", "attack", "worked"]
    """A phase begins, `seconds` have passed, a zone of `attack` lands, or a device has been worked."""
    then: tuple[Change, ...] = Field(min_length=1, max_length=8)
    """What is done, in order."""
    phases: tuple[int, ...] = Field(default=(), max_length=64)
    """The phases that it runs in, counted from 1. Left out, it runs in all."""
    devices: Literal["any", "some", "none"] = "any"
    """With "some" it runs only while a device is in the hall, and with "none" only while there is none."""
    seconds: float = Field(default=10, ge=0.5, le=600)
    """A timer's period. It starts afresh whenever `devices` does not hold, and whenever a device is worked."""
    first: float | None = Field(default=None, ge=0, le=600)
    """How many seconds into a phase a timer first runs, if that differs."""
    countdown: bool = False
    """Whether the player sees a timer run out, as a fuse under the hint."""
    attack: str | None = None
    """The id of the attack, for a cue on "attack"."""
    device: DeviceRef | None = None
    """For a cue on "worked", the only sort of device that it answers."""

    @model_validator(mode="after")
    def _names_its_attack(self) -> Self:
        if (self.on == "attack") != (self.attack is not None):
            raise Flaw("attack", 'goes with "on": "attack", and only with that. Give both, or neither.')
        return self


class BossRule(Data):
    """How a monster changes the hall that it is fought in."""

    hint: Text = ""
    """Shown over a boss's bar while no device or ground has a hint of its own."""
    cues: tuple[Cue, ...] = Field(max_length=32)
    """Its rows. All that fit are run, in order."""

    @model_validator(mode="after")
    def _does_little_enough(self) -> Self:
        if (count := sum(len(cue.then) for cue in self.cues)) > MOST_CHANGES:
            raise Flaw("cues", f"have {count} changes in all, and the limit is {MOST_CHANGES}. Take some out.")
        return self

    def named_attacks(self) -> Iterator[tuple[str, str]]:
        """The path and the id of each attack that it names."""
        for index, cue in enumerate(self.cues):
            if cue.attack:
                yield f"cues.{index}.attack", cue.attack
            for step, change in enumerate(cue.then):
                if isinstance(change, Order):
                    yield f"cues.{index}.then.{step}.attack", change.attack
