"""A creature as its habits see it, and what a habit can answer to."""

from __future__ import annotations

from dataclasses import dataclass

from threehearts import Entity, Game
from threehearts_alchemy.kinds.creatures import Creature, Habit
from threehearts_alchemy.kinds.units import Place
from threehearts_alchemy.state import Flesh, Hero


@dataclass(slots=True)
class Being:
    """A creature during one tick of its life."""

    entity: Entity
    creature: Creature
    flesh: Flesh
    quarry: Entity  # The nearest player.
    hero: Hero
    now: int
    wounds: int = 0
    goal: Place | None = None  # Where a habit wants its middle to be.
    haste: float = 1.0
    busy: bool = False  # A habit keeps it from attacking.

    @property
    def middle(self) -> Place:
        return self.entity.x, self.entity.y - self.creature.size[1] / 2

    def every(self, period: float) -> bool:
        """True once in so many ticks, and for different creatures on different ones."""
        return (self.now + self.entity.uid) % max(1, round(period)) == 0

    def habits(self) -> list[Conduct]:
        """Those that it has taken up so far."""
        return [one for one in self.creature.habits if isinstance(one, Conduct) and one.from_wound <= self.wounds]


class Conduct(Habit):
    """The base of the built-in habits."""

    def act(self, game: Game, being: Being) -> None:
        """Called on each tick, unless the creature is reeling."""

    def parries(self, game: Game, being: Being, heading: float) -> bool:
        """Called when a missile that flies to the right (1) or left (-1) hits it. True if that does no harm."""
        return False

    def perish(self, game: Game, being: Being) -> None:
        """Called when it dies."""
