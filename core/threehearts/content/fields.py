"""Walks a dotted path through a raw record and its model side by side."""

import types
import typing
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from threehearts.content.context import Context
from threehearts.content.document import Steps, qualify
from threehearts.content.flaws import Flaw
from threehearts.content.schema import Verb

ABSENT: Any = type("Absent", (), {"__repr__": lambda self: "ABSENT"})()
"""Stands for a field that is not there, since None is a value."""


def name_of(element: Any, index: int) -> str:
    """What a path calls an element of a list: its id if it has one, else its index."""
    id = element.get("id") if isinstance(element, dict) else None
    return str(id) if isinstance(id, str) and id and "." not in id else str(index)


def key_in(container: Any, step: str | int, mod: str = "") -> str | int | None:
    """The key or index that a path step means, if the container has it."""
    if isinstance(container, dict):
        return step if step in container else None
    if isinstance(container, list):
        for index, element in enumerate(container):
            id = element.get("id") if isinstance(element, dict) else None
            if isinstance(id, str) and isinstance(step, str) and (id == step or qualify(id) == qualify(step, mod)):
                return index
        if str(step).isdecimal() and len(str(step)) < 10 and int(step) < len(container):
            return int(step)
    return None


def descend(value: Any, path: Steps) -> tuple[Any, Steps, tuple[str, ...]]:
    """The value at `path` or ABSENT, the keys and indexes as far as it exists, and the whole path by names."""
    keys: list[str | int] = []
    names: list[str] = []
    for step in path:
        key = key_in(value, step)
        if key is None:
            return ABSENT, tuple(keys), (*names, *map(str, path[len(keys) :]))
        names.append(name_of(value[key], key) if isinstance(key, int) else str(key))
        keys.append(key)
        value = value[key]
    return value, tuple(keys), tuple(names)


def plain_type(annotation: Any, value: Any, context: Context) -> Any:
    """An annotation without `Annotated` and `| None`, and for a verb the class that `value` names."""
    if not isinstance(annotation, type):
        origin = typing.get_origin(annotation)
        if origin is typing.Annotated:
            return plain_type(typing.get_args(annotation)[0], value, context)
        if origin in (typing.Union, types.UnionType):
            options = [option for option in typing.get_args(annotation) if option is not type(None)]
            return plain_type(options[0], value, context) if len(options) == 1 else Any
    elif Verb in annotation.__bases__:
        name = value.get("type") if isinstance(value, dict) else value
        try:
            return context.verb(annotation, name)[1] if isinstance(name, str) else Any
        except Flaw:
            return Any
    return annotation


def is_model(annotation: Any) -> bool:
    return isinstance(annotation, type(BaseModel))


def child_type(annotation: Any, step: str | int) -> Any:
    """The annotation one step inside a plain type."""
    if is_model(annotation):
        field = annotation.__pydantic_fields__.get(step)
        return field.annotation if field else Any
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if isinstance(origin, type) and issubclass(origin, Mapping):
        return arguments[1]
    if origin is tuple and arguments[-1] is not ... and isinstance(step, int) and step < len(arguments):
        return arguments[step]
    return arguments[0] if origin in (tuple, list) else Any


def default_of(annotation: Any, step: str | int) -> Any:
    """A field's default as raw data, so that a patch can add to what a record left unsaid."""
    field = annotation.model_fields.get(step) if is_model(annotation) else None
    if field is None or field.is_required():
        return ABSENT
    return to_jsonable_python(field.get_default(call_default_factory=True), serialize_as_any=True)


def fields_at(model: type[BaseModel], value: Any, path: Steps, context: Context) -> list[str]:
    """The field names of the object at `path`."""
    annotation: Any = model
    for step in path:
        value = descend(value, (step,))[0]
        annotation = plain_type(child_type(annotation, step), value, context)
    return list(annotation.model_fields) if is_model(annotation) else []
