"""Whom an action is for, and where it happens."""

import math
from typing import Annotated

from pydantic import Field

from threehearts import Entity, Game, Point
from threehearts_rules.fields import CROWDS, ByShape, EntityPath, PlacePath
from threehearts_rules.numbers import Quantity, number, whole
from threehearts_rules.occasions import ITS_PLACE, look_up
from threehearts_rules.paths import is_place
from threehearts_story import Action
from threehearts_world import tile_middle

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
    besides: Who | None = None
    """A path to an entity that is left out, such as "target"."""
    nearest: Quantity | None = None
    """Only so many of them, the nearest to `at` first. Those whom nothing can hurt just now are passed over."""

    def targets(self, game: Game) -> list[Entity]:
        """The living entities that it is for."""
        if self.who in CROWDS:
            spared = game.players if self.who == "others" else ()
            found = [entity for entity in game.entities.values() if entity.hp and entity not in spared]
        else:
            found = [entity] if (entity := entity_at(game, self.who)) and entity.hp else []
        if self.besides:
            left_out = entity_at(game, self.besides)
            found = [entity for entity in found if entity is not left_out]
        if self.within is self.nearest is None:
            return found
        if (middle := self.place(game)) is None:
            return []
        if self.within is not None:
            reach = number(game, self.within)
            found = [entity for entity in found if math.dist(entity.position, middle) <= reach]
        if self.nearest is None:
            return found
        found = [entity for entity in found if not any(game.hook.is_out_of_reach(game=game, entity=entity))]
        return sorted(found, key=lambda entity: math.dist(entity.position, middle))[: whole(game, self.nearest)]
