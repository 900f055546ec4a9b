"""Reads a dotted path: from an event into an entity, and from an entity or an id into its record."""

import math
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any

from pydantic import BaseModel

from threehearts import Content, Entity, Game, Record

# For each thing that a path can read of an entity: its type, and what the editor says of it.
OF_ENTITY: dict[str, tuple[Any, str]] = {
    "id": (str, 'The id of its record, or "player".'),
    "uid": (int, "The number that no other entity has."),
    "hp": (int, "Its hit points."),
    "max_hp": (int, "The hit points that it has when whole."),
    "hp_share": (float, "Its hit points as a share of the most, from 0 to 1."),
    "x": (float, "Its place in pixels to the right."),
    "y": (float, "Its place in pixels downwards."),
    "position": (tuple[float, float], "Its place."),
    "distance": (float, "How many pixels it is from the player."),
}


class Paths:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._tables: dict[tuple[str, ...], dict[str, Any]] = {}

    @cached_property
    def kinds(self) -> dict[type[Record], Mapping[str, Any]]:
        """Several kinds may share an id. The thing itself, which wears a sprite, comes last and so has the say."""
        found = {type(next(iter(records.values()))): records for records in self._content.values() if records}
        return dict(sorted(found.items(), key=lambda pair: "sprite" in pair[0].model_fields))

    def follow(self, game: Game, value: Any, steps: tuple[str, ...]) -> Any:
        """None where the steps lead nowhere."""
        for at, step in enumerate(steps):
            if type(value) is Entity:
                if step not in OF_ENTITY:
                    return self._table(steps[at:]).get(value.id)
                value = reader_of_entity(step)(game, value)
            elif isinstance(value, str):
                return self._table(steps[at:]).get(value)
            elif step in ("x", "y") and is_place(value):
                value = value[step == "y"]
            else:
                value = value.get(step) if isinstance(value, Mapping) else getattr(value, step, None)
        return value

    def _table(self, steps: tuple[str, ...]) -> dict[str, Any]:
        """That field of every record that has it, by id."""
        if steps not in self._tables:
            having = (records for model, records in self.kinds.items() if steps[0] in model.model_fields)
            self._tables[steps] = {id: _field(record, steps) for records in having for id, record in records.items()}
        return self._tables[steps]


@cache
def reader_of_entity(step: str) -> Callable[[Game, Entity], Any]:
    if step == "hp_share":
        return lambda game, entity: entity.hp / entity.max_hp
    if step == "distance":
        return lambda game, entity: math.dist(entity.position, game.player.position)
    return lambda game, entity: getattr(entity, step)


def is_place(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and all(isinstance(one, int | float) for one in value)


def _field(value: Any, steps: tuple[str, ...]) -> Any:
    for step in steps:
        inside = vars(value) if isinstance(value, BaseModel) else value
        value = inside.get(step) if isinstance(inside, Mapping) else None
    return value
