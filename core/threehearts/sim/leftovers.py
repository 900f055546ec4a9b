"""Keeps what a save holds and pydantic would not read back: the fields that a model has lost, or does not load."""

import dataclasses
import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, TypeAdapter

from threehearts.sim.values import field_types

Leftovers = dict[int, tuple[object, dict[str, Any]]]  # id -> the object, and the stored fields that its model lacks


def gather(part: object, stored: dict[str, Any]) -> Leftovers:
    """Also fills in the fields that pydantic writes and does not read."""
    found: Leftovers = {}
    for model, fields in _pairs(part, stored):
        keys = _keys(model)
        for name in _unread(model):
            if keys[name] in fields:
                adapter: TypeAdapter[Any] = TypeAdapter((field_types(type(model)) or {})[name])
                object.__setattr__(model, name, adapter.validate_json(json.dumps(fields[keys[name]])))
        if lost := {key: value for key, value in fields.items() if key not in (*keys, *keys.values())}:
            found[id(model)] = model, lost
    return found


def put_back(part: object, dumped: dict[str, Any], leftovers: Leftovers) -> None:
    """Each stays with its object, wherever in the state that has moved."""
    for model, fields in _pairs(part, dumped):
        if id(model) in leftovers:
            fields |= {key: value for key, value in leftovers[id(model)][1].items() if key not in fields}


def _pairs(value: Any, plain: Any) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Each model in a value, with its plain form."""
    inner: Any = ()
    if isinstance(plain, dict) and (isinstance(value, BaseModel) or dataclasses.is_dataclass(value)):
        yield value, plain
        inner = [(getattr(value, name, None), plain.get(key)) for name, key in _keys(value).items()]
    elif isinstance(value, dict) and isinstance(plain, dict) and len(value) == len(plain):
        inner = zip(value.values(), plain.values(), strict=True)
    elif isinstance(value, list | tuple) and isinstance(plain, list) and len(value) == len(plain):
        inner = zip(value, plain, strict=True)
    for one, its_plain in inner:
        if isinstance(its_plain, dict | list):
            yield from _pairs(one, its_plain)


def _keys(model: Any) -> dict[str, str]:
    """The key that each field is saved under."""
    if isinstance(model, BaseModel):
        return {name: field.serialization_alias or name for name, field in type(model).model_fields.items()}
    return {field.name: field.name for field in dataclasses.fields(model)}


def _unread(model: Any) -> list[str]:
    if isinstance(model, BaseModel):
        fields = type(model).model_fields.items()
        return [name for name, one in fields if (one.serialization_alias or name) != (one.validation_alias or name)]
    return [field.name for field in dataclasses.fields(model) if not field.init]
