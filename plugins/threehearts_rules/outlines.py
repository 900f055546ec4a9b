"""What a path can lead to, as far as types tell before any event has happened."""

import dataclasses
import inspect
import sys
import types
import typing
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel

from threehearts import Entity, Event, Record, Ref, Text, suggest
from threehearts_rules.occasions import EVERYWHERE
from threehearts_rules.paths import OF_ENTITY

Spec = Callable[..., Any]
Fields = Mapping[str, Any]  # name -> annotation
_TRANSLATED = typing.get_args(Text)[1]
# These are called outside the ticks, so a rule on one would make play depend on reloads and on drawing.
_NOT_FOR_RULES = ("on_load", "on_take_up", "on_draw", "on_draw_overlay", "on_inspect", "on_rule")
CALLED = {
    "entity": "an entity",
    "place": "a place",
    "number": "a number",
    "text": "an id or a name",
    "words": "a text that changes with the language",
    "switch": "true or false",
    "more": "a list or an object",
}


class Outline(NamedTuple):
    sorts: frozenset[str]  # Of "entity", "place", "number", "text", "words", "switch", "more" and "anything".
    choices: tuple[Any, ...] | None  # All that it can be, if that is known.
    is_id: bool

    def misfit(self, path: str, wanted: Collection[str]) -> str | None:
        if self.sorts.isdisjoint((*wanted, "anything")):
            return f'"{path}" is {either(self.sorts)}. Write a path to {either(wanted)}.'
        return None


def either(sorts: Collection[str]) -> str:
    return " or ".join(called for sort, called in CALLED.items() if sort in sorts)


def arguments_of(spec: Spec) -> list[str]:
    parameters = inspect.signature(spec).parameters.values()
    return [one.name for one in parameters if one.name != "self" and one.default is one.empty]


def is_for_rules(name: str, spec: Spec) -> bool:
    if name in _NOT_FOR_RULES or name.startswith("add_"):
        return False
    arguments = arguments_of(spec)
    return "game" in arguments and "frame" not in arguments and ("event" in arguments or name.startswith("on_"))


def event_class(name: str, spec: Spec) -> type | None:
    """A specification need not say, since the event names its hook."""
    named = _hints(spec).get("event")
    if isinstance(named, type) and named not in (Event, Any):
        return named
    return next((one for one in _living(Event) if getattr(one, "hook", None) == name), None)


def fields_of_hook(name: str, spec: Spec) -> Fields | None:
    """Those of its event, or else its own arguments. None if nothing tells."""
    arguments = arguments_of(spec)
    if "event" not in arguments:
        return {argument: _hints(spec).get(argument, Any) for argument in arguments if argument != "game"}
    event = event_class(name, spec)
    return (_fields(event) or None) if event else None


def outline_of(path: str, fields: Fields | None, kinds: Collection[type[Record]]) -> Outline:
    """Raises `ValueError` with the reason if the path leads nowhere."""
    root, *steps = path.split(".")
    known = {name: sort for name, (sort, _) in EVERYWHERE.items()} | dict(fields or {})
    if root not in known and fields is not None:
        raise ValueError(f'there is no "{root}" here. {suggest(root, known)}')
    options, gone = list(_options(known.get(root, Any))), root
    for step in steps:
        if any(option is Any for option, _ in options):
            break
        inside = [found for option, _ in options for found in _inside(option, step, kinds)]
        annotations = [found[step] for found in inside if step in found]
        if not annotations:
            names = {name for found in inside for name in found}
            raise ValueError(f'"{gone}" has no "{step}". {suggest(step, names) if names else "End the path there."}')
        options, gone = [option for annotation in annotations for option in _options(annotation)], f"{gone}.{step}"
    literal = all(typing.get_origin(option) is typing.Literal for option, _ in options)
    choices = tuple(dict.fromkeys(value for option, _ in options for value in typing.get_args(option)))
    is_id = all(
        option is Entity or any(isinstance(one, Ref) and one.kind for one in marks) for option, marks in options
    )
    return Outline(
        frozenset(sort for option in options for sort in _sorts(*option)),
        choices if literal else None,
        is_id or path == "scene" or (steps[-1:] == ["id"] and "." in gone),
    )


def _inside(option: Any, step: str, kinds: Collection[type[Record]]) -> list[Fields]:
    if option is Entity and step in OF_ENTITY:
        return [{step: OF_ENTITY[step][0]}]
    if option in (Entity, str):
        own = [dict.fromkeys(OF_ENTITY)] if option is Entity else []
        having = [model for model in kinds if step in model.model_fields]
        return [*own, *map(_fields, having or kinds)]
    if "place" in _sorts(option, ()):
        return [{"x": float, "y": float}]
    origin = typing.get_origin(option) or option
    if isinstance(origin, type) and issubclass(origin, Mapping):
        return [{step: Any}]
    return [_fields(option)] if isinstance(option, type) and option.__module__ != "builtins" else []


def _fields(model: type) -> Fields:
    if issubclass(model, BaseModel):
        return {name: field.rebuild_annotation() for name, field in model.model_fields.items()}
    named = _hints(model) or dict.fromkeys(one.name for one in _dataclass_fields(model))
    found = {name: hint or Any for name, hint in named.items() if typing.get_origin(hint) is not typing.ClassVar}
    for name, member in inspect.getmembers(model, lambda one: isinstance(one, property)):
        found[name] = _hints(member.fget).get("return", Any)
    return {name: hint for name, hint in found.items() if not name.startswith("_")}


def _dataclass_fields(model: type) -> tuple[dataclasses.Field[Any], ...]:
    return dataclasses.fields(model) if dataclasses.is_dataclass(model) else ()


def _hints(thing: Any) -> dict[str, Any]:
    try:
        return typing.get_type_hints(thing, include_extras=True)
    except NameError:  # A mod's annotation may name what is imported only for the type checker.
        return {}


def _living(base: type) -> Iterator[type]:
    """Classes from before a reload linger until they are collected, so the newest come first."""
    subclass: type
    for subclass in reversed(base.__subclasses__()):
        if getattr(sys.modules.get(subclass.__module__), subclass.__name__, None) is subclass:
            yield subclass
        yield from _living(subclass)


def _options(annotation: Any, marks: tuple[Any, ...] = ()) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    """Each member of a union but None, with what `Annotated` says of it."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        yield from _options(arguments[0], (*marks, *arguments[1:]))
    elif origin in (typing.Union, types.UnionType):
        for argument in arguments:
            yield from _options(argument, marks)
    elif annotation is not type(None):
        yield (Any if annotation is object else annotation), marks


def sort_of_value(value: object) -> str:
    return "switch" if isinstance(value, bool) else "text" if isinstance(value, str) else "number"


def _sorts(option: Any, marks: tuple[Any, ...]) -> set[str]:
    origin = typing.get_origin(option) or option
    if origin is typing.Literal:
        return {sort_of_value(value) for value in typing.get_args(option)}
    if option is Any or not isinstance(origin, type):
        return {"anything"}
    if issubclass(origin, tuple) and (len(typing.get_args(option)) == 2 or hasattr(origin, "x")):
        return {"more" if ... in typing.get_args(option) else "place"}
    named = ((Entity, "entity"), (bool, "switch"), (int | float, "number"), (str, "text"))
    sort = next((sort for base, sort in named if issubclass(origin, base)), "more")
    return {"words" if _TRANSLATED in marks else sort}
