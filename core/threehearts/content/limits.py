"""The limits that hold for every kind of content, so that no model has to remember them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from threehearts.content.document import MAX_DEPTH, Steps
from threehearts.content.schema import MAX_NUMBER

MIN_NUMBER = 1e-6  # Less would round to no ticks at all, or overflow what is divided by it.
MAX_ELEMENTS = 4096
MAX_LETTERS = 10_000
MAX_OPERATIONS = 1000  # of one mod's patches, on one record
MAX_SELECTED = 250_000  # The values that one mod's selectors look at.
MAX_RECORDS = 20_000  # of one mod
MAX_VALUES = 50_000  # in one record
MAX_MOD_VALUES = 1_000_000  # `extends` copies a record for one line, so a small file can stand for very much.

Excess = tuple[Steps, str]
_NESTED, _NUMBERS, _SEQUENCES = (dict, list), (int, float), (tuple, list)


def measure(raw: dict[str, Any]) -> tuple[int, Excess | None]:
    """How many values a raw record holds, and the first part of it that is too large to be worth validating."""
    count = 1
    pending: list[tuple[Steps, Any]] = [((), raw)]
    while pending:
        path, value = pending.pop()
        if len(value) > MAX_ELEMENTS:
            return count, (path, f"has {len(value):,} elements, and the limit is {MAX_ELEMENTS:,}. Remove some.")
        if len(path) > MAX_DEPTH:
            return count, (path, f"lies over {MAX_DEPTH} levels deep, which is the limit. Flatten it.")
        if (count := count + len(value)) > MAX_VALUES:
            return count, ((), f"it holds over {MAX_VALUES:,} values, which is the limit. Split it into several.")
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if type(inner) in _NUMBERS:
                continue
            if isinstance(inner, _NESTED):
                if inner:
                    pending.append(((*path, step), inner))
            elif isinstance(inner, str) and len(inner) > MAX_LETTERS:
                message = f"has {len(inner):,} letters, and the limit is {MAX_LETTERS:,}. Shorten it."
                return count, ((*path, step), message)
    return count, None


def wild_numbers(record: BaseModel) -> Iterator[Excess]:
    """It reads a validated record, since a number may have been written in quotes."""
    pending: list[tuple[Steps, Iterable[tuple[Any, Any]]]] = [((), _fields(record))]
    for path, inside in pending:
        for step, inner in inside:
            if inner is None or isinstance(inner, str):
                continue
            if isinstance(inner, _NUMBERS):
                if inner == 0 or MIN_NUMBER <= inner <= MAX_NUMBER:
                    continue
                if abs(inner) > MAX_NUMBER:
                    yield (*path, step), f"must be a finite number of at most {MAX_NUMBER:,}."
                elif abs(inner) < MIN_NUMBER:
                    message = f"{inner:g} is too near 0, and the limit is {MIN_NUMBER:f}. Write a larger number."
                    yield (*path, step), message
            elif isinstance(inner, _SEQUENCES):
                if inner:
                    pending.append(((*path, step), enumerate(inner)))
            elif BaseModel in type(inner).__mro__:  # `isinstance` is slow for a model.
                pending.append(((*path, step), _fields(inner)))
            elif isinstance(inner, Mapping):
                pending.append(((*path, step), [(str(key), one) for key, one in inner.items()]))


def _fields(model: BaseModel) -> Iterable[tuple[str, Any]]:
    """Without what a cached property has left beside them."""
    values, fields = vars(model), model.__pydantic_fields__
    return values.items() if len(values) == len(fields) else [(name, values[name]) for name in fields]
