"""Walks state by its declared types: it rounds fractions in whole-number fields, and finds what does not belong."""

import dataclasses
import math
import reprlib
import types
import typing
from collections.abc import Callable
from contextlib import suppress
from numbers import Real
from typing import Any

from pydantic import BaseModel

from threehearts.units import round_half_up

# Takes a value, and the length of the longest list to look into. Returns the value to keep.
Walk = Callable[[Any, float], Any]


class Misfit(Exception):
    def __init__(self, value: object, wanted: str) -> None:
        self.path, self.value, self.wanted = "", value, wanted

    def under(self, step: object) -> "Misfit":
        self.path = f".{step}{self.path}"
        return self

    def __str__(self) -> str:
        return f"{self.path} must be {self.wanted}, not {reprlib.repr(self.value)}"


def field_types(model: Any) -> dict[str, Any] | None:
    if isinstance(model, type) and issubclass(model, BaseModel):
        return {name: field.annotation for name, field in model.model_fields.items()}
    if isinstance(model, type) and dataclasses.is_dataclass(model):
        hints = typing.get_type_hints(model)
        return {field.name: hints[field.name] for field in dataclasses.fields(model)}
    return None


def walk_for(annotation: Any, known: dict[type, Walk]) -> Walk:
    """A type that it does not know is passed over, and left to pydantic."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return walk_for(arguments[0], known)
    if origin in (typing.Union, types.UnionType):
        others = [one for one in arguments if one is not type(None)]
        inner = walk_for(others[0], known) if len(others) == 1 else _anything
        return lambda value, longest: None if value is None else inner(value, longest)
    if origin is typing.Literal:
        return _one_of(arguments)
    if origin is list or (origin is tuple and arguments[1:] == (...,)):
        return _sequence(origin, walk_for(arguments[0], known))
    if origin is tuple:
        return _fixed([walk_for(one, known) for one in arguments])
    if origin is dict:
        return _mapping(walk_for(arguments[0], known), walk_for(arguments[1], known))
    if (fields := field_types(annotation)) is not None:
        return known.get(annotation) or _model(annotation, fields, known)
    return _SCALARS.get(annotation, _anything) if isinstance(annotation, type) else _anything


def _anything(value: Any, longest: float) -> Any:
    return value


def _whole(value: Any, longest: float) -> Any:
    if isinstance(value, int):
        return value
    if isinstance(value, Real) and math.isfinite(value):
        return math.floor(value) if value == math.floor(value) else round_half_up(float(value))
    raise Misfit(value, "a whole number")


def _number(value: Any, longest: float) -> Any:
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, Real) and math.isfinite(value):  # One of numpy's, say.
        return float(value)
    raise Misfit(value, "a finite number")


def _instance(sort: type, wanted: str) -> Walk:
    def walk(value: Any, longest: float) -> Any:
        if isinstance(value, sort):
            return value
        raise Misfit(value, wanted)

    return walk


def _one_of(options: tuple[Any, ...]) -> Walk:
    def walk(value: Any, longest: float) -> Any:
        if value in options:
            return value
        raise Misfit(value, " or ".join(map(repr, options)))

    return walk


def _sequence(sort: Any, inner: Walk) -> Walk:
    def walk(value: Any, longest: float) -> Any:
        if not isinstance(value, sort):
            raise Misfit(value, f"a {sort.__name__}")
        for index, item in enumerate(value) if len(value) <= longest else ():
            try:
                kept = inner(item, longest)
            except Misfit as misfit:
                raise misfit.under(index) from None
            if kept is not item and sort is list:
                value[index] = kept
            elif kept is not item:
                value = (*value[:index], kept, *value[index + 1 :])
        return value

    return walk


def _fixed(inners: list[Walk]) -> Walk:
    def walk(value: Any, longest: float) -> Any:
        if not isinstance(value, tuple) or len(value) != len(inners):
            raise Misfit(value, f"a tuple of {len(inners)}")
        for index, inner in enumerate(inners):
            if (kept := inner(value[index], longest)) is not value[index]:
                value = (*value[:index], kept, *value[index + 1 :])
        return value

    return walk


def _mapping(keys: Walk, inner: Walk) -> Walk:
    def walk(value: Any, longest: float) -> Any:
        if not isinstance(value, dict):
            raise Misfit(value, "a dict")
        for key, item in value.items() if len(value) <= longest else ():
            try:
                keys(key, longest)
                if (kept := inner(item, longest)) is not item:
                    value[key] = kept
            except Misfit as misfit:
                raise misfit.under(key) from None
        return value

    return walk


def _model(model: type, fields: dict[str, Any], known: dict[type, Walk]) -> Walk:
    def walk(value: Any, longest: float) -> Any:
        if not isinstance(value, model):
            raise Misfit(value, f"a {model.__name__}")
        for name, plain, inner in inners:
            item = getattr(value, name, ...)
            if type(item) is not plain:
                try:
                    if (kept := inner(item, longest)) is not item:
                        object.__setattr__(value, name, kept)
                except Misfit as misfit:
                    raise misfit.under(name) from None
        return value

    def rounding(value: Any, name: str, item: Any) -> None:
        with suppress(Misfit):  # Pydantic then says what is wrong.
            item = walks.get(name, _anything)(item, math.inf)
        assign(value, name, item)

    known[model] = walk  # Before its fields, one of which may be of this very model.
    walks = {name: walk_for(one, known) for name, one in fields.items()}
    plains = {name: int if one is float else one for name, one in fields.items()}
    inners = [(name, plain if plain in (int, str, bool) else None, walks[name]) for name, plain in plains.items()]
    config = getattr(model, "model_config", None) or getattr(model, "__pydantic_config__", {})
    assign: Callable[..., None] = model.__setattr__
    if config.get("validate_assignment"):  # Pydantic would refuse a fraction before any walk could round it.
        setattr(model, "__setattr__", rounding)  # noqa: B010
    return walk


_SCALARS: dict[type, Walk] = {
    int: _whole,
    float: _number,
    str: _instance(str, "text"),
    bool: _instance(bool, "True or False"),
}
