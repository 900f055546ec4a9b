"""The `cave_creatures` kind."""

from typing import Annotated, Literal

from pydantic import Field

from threehearts import Color, Data, Entity, Game, Record, Text
from threehearts_alchemy.events import CreatureSpawnEvent
from threehearts_alchemy.kinds.caves import Spill
from threehearts_alchemy.kinds.materials import MaterialRef
from threehearts_art import SpriteRef
from threehearts_world import Light


class Spit(Data):
    damage: int = Field(ge=0)
    speed: float = Field(gt=0, le=600)
    arcs: bool = False
    reach: float = Field(gt=0)
    warning: float = Field(ge=0.3, le=2.5)
    rest: float = Field(gt=0)
    spill: Spill
    color: Color


class Creature(Record):
    serves_as = "entity"

    name: Text
    sprite: SpriteRef
    hp: int = Field(gt=0)
    size: tuple[Annotated[int, Field(ge=2, le=64)], Annotated[int, Field(ge=2, le=64)]]
    """Pixels."""
    gait: Literal["crawl", "hop", "fly"]
    speed: float = Field(ge=0, le=300)
    spit: Spit
    spills: tuple[Spill, ...] = Field(default=(), max_length=16)
    """On death."""
    coat: Literal["wet", "oily"] | None = None
    immune: tuple[MaterialRef, ...] = ()
    light: Light | None = None


def spawn_creature(game: Game, id: str, position: tuple[float, float]) -> Entity:
    """Add a creature of the `cave_creatures` kind to the cave, with its feet at a place in pixels."""
    creature = game.content.of(Creature)[id]
    entity = game.spawn(creature.id, position, creature.hp)
    game.emit(CreatureSpawnEvent(entity))
    return entity
