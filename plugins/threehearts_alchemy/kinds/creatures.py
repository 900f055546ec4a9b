"""The `cave_creatures` kind, and the base of the habits that a creature is made of."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from threehearts import Color, Content, Data, Entity, Flaw, Game, Record, Ref, Text, Verb
from threehearts_alchemy.events import CreatureSpawnEvent
from threehearts_alchemy.kinds.caves import Spill
from threehearts_alchemy.kinds.materials import MaterialRef
from threehearts_art import SpriteRef
from threehearts_world import Light

Notice = Annotated[float, Field(ge=0.3, le=2.5)]
Side = Annotated[int, Field(ge=2, le=64)]


class Habit(Verb):
    """The family of verbs that say what a creature does. Where two would lead it somewhere, the later one wins."""

    from_wound: int = Field(default=0, ge=0, le=8)
    """A guardian takes it up after so many wounds."""


class Spit(Data):
    damage: int = Field(ge=0)
    speed: float = Field(gt=0, le=600)
    arcs: bool = False
    reach: float = Field(gt=0)
    warning: Notice
    rest: float = Field(gt=0)
    spill: Spill
    color: Color
    ways: int = Field(default=1, ge=1, le=8)
    """How many gobs it spits at once, in a fan. A guardian adds one for each wound."""


class Spot(Data):
    size: tuple[Side, Side]
    """Pixels."""
    above: int = Field(default=0, ge=-32, le=128)
    """How many pixels its lower edge is above the creature's feet."""


class Guarding(Data):
    """What makes a creature a guardian: one reaction alone harms it, and nothing passes its seal while it lives."""

    reaction: Annotated[str, Ref("reactions")]
    spot: Spot
    """Where the reaction's two materials must meet."""
    wounds: int = Field(default=3, ge=1, le=8)
    """How many times."""
    reels: float = Field(default=3, ge=0.5, le=30)
    """For so many seconds after a wound it does nothing, and takes no other."""
    range_metres: float = Field(ge=1, le=32)
    """How far it goes from its lair."""
    seal_metres: float = Field(default=1, ge=0, le=16)
    """How far the seal lies under the floor of its lair."""
    about: Text = ""
    clue: Text = ""
    """Shown once the player has tried for a while."""


class Creature(Record):
    serves_as = "entity"

    name: Text
    sprite: SpriteRef
    hp: int = Field(gt=0)
    size: tuple[Side, Side]
    """Pixels."""
    gait: Literal["crawl", "hop", "fly", "burrow", "cling"]
    """One that burrows leaves a tunnel, and senses the player through the ground. One that clings hangs from a roof."""
    speed: float = Field(ge=0, le=300)
    sight: float | None = Field(default=None, ge=0, le=400)
    """From how many pixels it notices the player. Without it, the reach of its spit, or else 150."""
    keeps_away: float = Field(default=70, ge=0, le=400)
    """It walks or flies no nearer than this."""
    spit: Spit | None = None
    habits: tuple[Habit, ...] = Field(default=(), max_length=12)
    guards: Guarding | None = None
    spills: tuple[Spill, ...] = Field(default=(), max_length=16)
    """On death."""
    coat: Literal["wet", "oily"] | None = None
    immune: tuple[MaterialRef, ...] = ()
    light: Light | None = None

    def check(self, content: Content) -> Iterator[Flaw]:
        for index, habit in enumerate(self.habits):
            if habit.from_wound >= (self.guards.wounds if self.guards else 1):
                why = "it is dead by then" if self.guards else 'only a creature that "guards" has wounds'
                yield Flaw(f"habits.{index}.from_wound", f"this habit would never begin, as {why}. Lower the number.")


def spawn_creature(game: Game, id: str, position: tuple[float, float]) -> Entity:
    """Add a creature of the `cave_creatures` kind to the cave, with its feet at a place in pixels."""
    creature = game.content.of(Creature)[id]
    entity = game.spawn(creature.id, position, creature.hp)
    game.emit(CreatureSpawnEvent(entity))
    return entity
