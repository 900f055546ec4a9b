"""Inheritance and the patch operators, on raw data. Nothing here changes its arguments."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from threehearts.content.context import Context
from threehearts.content.document import Document, Steps, Written, qualify
from threehearts.content.elements import (
    Author,
    Change,
    Names,
    carry_over,
    edited,
    marks_of,
    new_token,
    step_to,
    tokens_of,
)
from threehearts.content.fields import ABSENT, child_type, is_model, name_of, plain_type
from threehearts.content.history import Write
from threehearts.content.limits import MAX_ELEMENTS, MIN_NUMBER
from threehearts.content.locale import is_translated_text
from threehearts.content.schema import MAX_NUMBER, Verb
from threehearts.content.selectors import EVERY, Miss, PatchError, Spot, Step, Walk
from threehearts.content.settings import is_number
from threehearts.problems import suggest
from threehearts.units import round_half_up

OPERATORS = ("set", "add", "multiply", "append", "remove")
PATCH_FIELDS = ("kind", "id", "where", "if_setting", *OPERATORS, "delete", "optional")


@dataclass(frozen=True, eq=False)
class Patch:
    document: Document
    at: Steps
    body: dict[str, Any]
    order: int  # Among all patches of the load.

    @property
    def reaches_all(self) -> bool:
        return bool(self.body["id"] == EVERY)

    @property
    def author(self) -> Author:
        return Author(self.document.mod, bool(self.body.get("if_setting")))

    def operations(self) -> Iterator[tuple[str, Written, Any]]:
        for operator in OPERATORS:
            for path, operand in self.body.get(operator, {}).items():
                yield operator, path, operand


@dataclass(frozen=True, eq=False)
class Operation:
    """One operator at one path of a patch."""

    patch: Patch
    operator: str
    path: Written
    steps: tuple[Step, ...]
    operand: Any
    wide: bool  # It may reach many places, some of which its author has never seen.
    chosen: bool  # A setting gave the operand.
    size: int  # What it costs at each place.

    @property
    def at(self) -> Steps:
        return (*self.patch.at, self.operator, self.path)


def merge(parent: Any, child: Any, annotation: Any, context: Context) -> Any:
    """Objects merge field by field. Lists, texts and a verb of another type replace what was there."""
    if not isinstance(parent, dict) or not isinstance(child, dict) or is_translated_text(child):
        return child
    model = plain_type(annotation, parent, context)
    if (
        is_model(model)
        and issubclass(model, Verb)
        and "type" in child
        and plain_type(annotation, child, context) is not model
    ):
        return child
    merged = {key: merge(parent.get(key), value, child_type(model, key), context) for key, value in child.items()}
    return {**parent, **merged}


class Operator:
    """Carries out one operation on one record."""

    def __init__(self, operation: Operation, walk: Walk) -> None:
        self._operation, self._walk = operation, walk
        self.writes: list[Write] = []
        self.passed_over: dict[int, Miss | None] = {}  # For each thing to remove: why it was nowhere, or None.

    def apply(self, raw: dict[str, Any], model: type) -> dict[str, Any]:
        operate = {"set": self._set, "append": self._append, "remove": self._remove}
        chosen = operate.get(self._operation.operator, self._calculate)
        patched: dict[str, Any] = self._walk.update(Spot(raw, model), self._operation.steps, chosen)
        return patched

    def _write(self, spot: Spot, new: Any, *deeper: int, **more: Any) -> Any:
        operation = self._operation
        self._walk.changes += 1
        self._walk.spend(operation.size * operation.wide)
        chosen = (operation.operand,) * operation.chosen
        document, at = operation.patch.document, (*operation.at, *deeper)
        write = Write(operation.operator, spot.path, spot.place, document, at, spot.value, new, chosen, **more)
        self.writes.append(write)
        return new

    def _type_of(self, spot: Spot) -> Any:
        return plain_type(spot.annotation, spot.value, self._walk.context)

    def _set(self, spot: Spot) -> Any:
        new, walk = self._operation.operand, self._walk
        if is_number(new):
            return self._write(spot, self._fitted(spot, new, bounded=self._operation.chosen))
        return self._write(spot, carry_over(spot.value, new, spot.annotation, walk.author, walk.context))

    def _calculate(self, spot: Spot) -> Any:
        operation, old = self._operation, spot.value
        if not is_number(old) or not abs(old) <= MAX_NUMBER:
            raise self._holds_no("number", spot)
        new = old + operation.operand if operation.operator == "add" else old * operation.operand
        erases = operation.operator == "multiply" and operation.operand == 0
        return self._write(spot, self._fitted(spot, new, bounded=operation.wide or operation.chosen), erases=erases)

    def _fitted(self, spot: Spot, number: float, *, bounded: bool) -> float:
        """An author cannot foresee every record and every setting, so such a result stops at the field's bounds."""
        is_whole = self._type_of(spot) is int
        if is_whole and math.isfinite(number):
            number = round_half_up(number)
        margin = 1 if is_whole else MIN_NUMBER
        for mark in marks_of(spot.container, spot.key) if bounded and number != spot.value else ():
            for name, limit, offset in (("ge", max, 0), ("gt", max, margin), ("le", min, 0), ("lt", min, -margin)):
                if isinstance(bound := getattr(mark, name, None), int | float):
                    number = limit(number, bound + offset)
        return number

    def _holds_no(self, what: str, spot: Spot) -> Miss:
        gone = spot.value is ABSENT or spot.value is None
        taker = self._walk.taker(spot.place) if gone else None
        return Miss(lambda: f'the field holds no {what}. Use "set".', gone=gone, by=taker)

    def _append(self, spot: Spot) -> Any:
        old, operand = spot.value, self._operation.operand
        if not isinstance(old, list):
            raise self._holds_no("list", spot)
        elements = _short([*old, *_elements(operand)])
        if len(elements) == len(old):
            return old
        added = tuple(range(new_token(old), new_token(old) + len(elements) - len(old)))
        new = edited(old, elements, [*tokens_of(old), *added], Change(self._walk.author, {}, added))
        for index in range(len(old), len(new)):  # One write an element, so that a bad one is its own writer's fault.
            path, place = (*spot.path, name_of(new[index], index)), (*spot.place, step_to(new, index))
            deeper = (index - len(old),) if isinstance(operand, list) else ()
            self._write(Spot(ABSENT, path=path, place=place), new[index], *deeper)
        return new

    def _remove(self, spot: Spot) -> Any:
        old, unwanted = spot.value, set[Any]()
        if not isinstance(old, dict | list):
            raise self._holds_no("list", spot)
        for number, name in enumerate(_elements(self._operation.operand)):
            found = self._keys(spot, name) if isinstance(old, dict) else self._indexes(spot, name)
            unwanted.update(found)
            if found or number not in self.passed_over:
                self.passed_over[number] = None if found else self._not_there(spot, name)
        if not unwanted:
            return old
        if isinstance(old, dict):
            kept = {key: value for key, value in old.items() if key not in unwanted}
            return self._write(spot, kept, taken={key: key for key in unwanted})
        tokens, stay = tokens_of(old), [index for index in range(len(old)) if index not in unwanted]
        change = Change(self._walk.author, {tokens[index]: old[index] for index in unwanted})
        new = edited(old, [old[index] for index in stay], [tokens[index] for index in stay], change)
        key_of = Names(self._type_of(spot), self._walk.context).key
        taken = {step_to(old, index): key_of(old[index]) for index in unwanted}
        return self._write(spot, new, taken=taken, key_of=key_of)

    def _keys(self, spot: Spot, name: Any) -> list[Any]:
        self._walk.spend(len(spot.value) * self._walk.wide)
        same = self._walk.context.renames.same
        return [
            key for key in spot.value if isinstance(name, str) and (key == name or same(qualify(key), qualify(name)))
        ]

    def _indexes(self, spot: Spot, name: Any) -> list[Any]:
        walk, elements = self._walk, _short(spot.value)
        walk.spend(len(elements) * walk.wide)
        if isinstance(name, str):
            return walk.named(spot, name)
        equal = [index for index, element in enumerate(elements) if element == name]
        if not isinstance(name, dict) or not name:
            return equal
        alike = [one.key for one in walk.elements(spot) if walk.matches(one, name)]
        return [index for index in equal if index in alike] or alike or equal

    def _not_there(self, spot: Spot, name: Any) -> Miss:
        if isinstance(spot.value, list):
            return self._walk.no_element(spot, name)
        taker = self._walk.taker((*spot.place, str(name)))
        return Miss(lambda: f'it has no key "{name}". {suggest(str(name), spot.value)}', by=taker)


def _elements(operand: Any) -> list[Any]:
    return _short(operand) if isinstance(operand, list) else [operand]


def _short(elements: list[Any]) -> list[Any]:
    if len(elements) > MAX_ELEMENTS:
        raise PatchError(f"the list has {len(elements):,} elements, and the limit is {MAX_ELEMENTS:,}. Remove some.")
    return elements
