"""The limits that hold for every kind of content, so that no model has to remember them."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from threehearts.content.document import MAX_DEPTH, Steps
from threehearts.content.schema import MAX_NUMBER

MIN_NUMBER = 1e-6  # Less would round to no ticks at all, or overflow what is divided by it.
MAX_ELEMENTS = 4096
MAX_LETTERS = 10_000
MAX_OPERATIONS = 1000  # of one mod's patches, on one record
MAX_RECORDS = 20_000  # of one mod
MAX_VALUES = 50_000  # in one record
MAX_MOD_VALUES = 1_000_000  # `extends` copies a record for one line, so a small file can stand for very much.

Excess = tuple[Steps, str]


def measure(raw: dict[str, Any]) -> tuple[int, Excess | None]:
    """How many values a raw record holds, and the first part of it that is too large to be worth validating."""
    count = 0
    pending: list[tuple[Steps, Any]] = [((), raw)]
    while pending:
        path, value = pending.pop()
        count += 1
        if count > MAX_VALUES:
            return count, ((), f"it holds over {MAX_VALUES:,} values, which is the limit. Split it into several.")
        if isinstance(value, str) and len(value) > MAX_LETTERS:
            return count, (path, f"has {len(value):,} letters, and the limit is {MAX_LETTERS:,}. Shorten it.")
        if isinstance(value, list | dict):
            if len(value) > MAX_ELEMENTS:
                return count, (path, f"has {len(value):,} elements, and the limit is {MAX_ELEMENTS:,}. Remove some.")
            if len(path) > MAX_DEPTH:
                return count, (path, f"lies over {MAX_DEPTH} levels deep, which is the limit. Flatten it.")
            pending += (((*path, step), inner) for step, inner in _inside(value))
    return count, None


def wild_numbers(value: object, path: Steps = ()) -> Iterator[Excess]:
    """It reads a validated record, since a number may have been written in quotes."""
    if isinstance(value, int | float):
        if abs(value) > MAX_NUMBER:
            yield path, f"must be a finite number of at most {MAX_NUMBER:,}."
        elif 0 < abs(value) < MIN_NUMBER:
            yield path, f"{value:g} is too near 0, and the limit is {MIN_NUMBER:f}. Write a larger number."
    else:
        for step, inner in _inside(value):
            yield from wild_numbers(inner, (*path, step))


def _inside(value: object) -> Iterator[tuple[str | int, Any]]:
    if isinstance(value, BaseModel):
        yield from value
    elif isinstance(value, Mapping):
        yield from ((str(key), inner) for key, inner in value.items())
    elif isinstance(value, list | tuple):
        yield from enumerate(value)
