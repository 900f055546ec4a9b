"""Whom an action is for, and where it happens."""

import math
from typing import Annotated

from pydantic import Field

from threehearts import Entity, Game, Point
from threehearts_rules.fields import ByShape, EntityPath, PlacePath
from threehearts_rules.numbers import Quantity, number
from threehearts_rules.occasions import ITS_PLACE, look_up
from threehearts_rules.paths import is_place
from threehearts_story import Action
from threehearts_world import tile_middle

CROWDS = ("others", "everyone")
Who = EntityPath
"""The type of a field that holds a path to an entity. Read it with `entity_at`."""
_Tile = Annotated[float, Field(ge=-4096, le=4096)]
_Shift = Annotated[float, Field(ge=-2000, le=2000)]


def entity_at(game: Game, path: str) -> Entity | None:
    """The entity that a path leads to, if it is still in the scene."""
    found = look_up(game, path)
    return found if isinstance(found, Entity) and found.uid in game.entities else None


class Placed(Action):
    """The base of actions that happen at a place."""

    at: Annotated[PlacePath | tuple[_Tile, _Tile], ByShape()] | None = None
    """A path to an entity or a place, or a tile. Without it, where the event happened, or else at the player."""
    offset: tuple[_Shift, _Shift] = (0, 0)
    """How many pixels to the right of that, and how many below."""

    def place(self, game: Game) -> Point | None:
        """The place in pixels. It is None if `at` leads to nothing, as "killer" may."""
        found = tile_middle(*self.at) if isinstance(self.at, tuple) else look_up(game, self.at or ITS_PLACE)
        found = found.position if isinstance(found, Entity) else found
        return Point(found[0] + self.offset[0], found[1] + self.offset[1]) if is_place(found) else None


class Aimed(Placed):
    """The base of actions that are done to entities."""

    who: Who = "player"
    """A path to an entity, such as "target". Or "others" for all but the players, or "everyone"."""
    within: Quantity | None = None
    """Only those who are within so many pixels of `at`."""

    def targets(self, game: Game) -> list[Entity]:
        """The living entities that it is for."""
        if self.who in CROWDS:
            spared = game.players if self.who == "others" else ()
            found = [entity for entity in game.entities.values() if entity.hp and entity not in spared]
        else:
            found = [entity] if (entity := entity_at(game, self.who)) and entity.hp else []
        if self.within is None:
            return found
        middle, reach = self.place(game), number(game, self.within)
        return [entity for entity in found if middle and math.dist(entity.position, middle) <= reach]
