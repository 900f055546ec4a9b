"""Finds the places in a raw record that a patch's path means, and tests them for `where`."""

import functools
import json
import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_origin

from threehearts.content.context import Context, snake_case
from threehearts.content.document import MAX_DEPTH, Steps, Written, qualify
from threehearts.content.elements import (
    Author,
    Change,
    Edited,
    Names,
    as_seen,
    changes_of,
    edited,
    holds_an_id,
    step_to,
    tokens_of,
)
from threehearts.content.fields import ABSENT, child_type, default_of, is_model, name_of, plain_type
from threehearts.content.locale import is_translated_text, source_of
from threehearts.content.schema import Verb
from threehearts.content.settings import is_number
from threehearts.problems import suggest

EVERY = "*"
_ORDERS = {"above": operator.gt, "at_least": operator.ge, "below": operator.lt, "at_most": operator.le}
COMPARISONS = (*_ORDERS, "not", "starts_with")
_SIGNS = {">": "above", ">=": "at_least", "<": "below", "<=": "at_most", "!=": "not"}
_FILTER = re.compile(r"\.?\[ *([\w.*:-]+) *(!=|<=|>=|=|<|>) *([^\[\]]*)\]\.?")


class PatchError(ValueError):
    pass


class Miss(PatchError):
    """The path leads nowhere in this record. If it is `gone`, it could in another, or with other mods."""

    def __init__(self, explain: Callable[[], str], *, gone: bool = True, by: Author | None = None) -> None:
        self._explain, self.gone, self.by = explain, gone, by  # A suggestion is slow, and most misses are not shown.

    def __str__(self) -> str:
        return self._explain()


class UnknownField(Miss):
    pass


Step = Written | dict[str, Any]  # A name, an index or "*"; or what an element must pass.


@functools.lru_cache(maxsize=1024)
def parse_path(path: str, mod: str) -> tuple[Step, ...]:
    """`drops[chance<0.1].item` as its steps."""
    parts = _FILTER.split(path)
    steps: list[Step] = [Written.by(mod, step) for step in parts[0].split(".")]
    for name, sign, text, rest in zip(parts[1::4], parts[2::4], parts[3::4], parts[4::4], strict=True):
        value: Any = Written.by(mod, text.strip().strip("'\""))
        with suppress(ValueError):
            value = value if text[:1] in "{\"'" else json.loads(text)
        steps.append({Written.by(mod, name): {_SIGNS[sign]: value} if sign in _SIGNS else value})
        steps += [Written.by(mod, step) for step in rest.split(".")] if rest else []
    if len(steps) > MAX_DEPTH:
        raise PatchError(f"the path has over {MAX_DEPTH} steps, which is the limit. Flatten the record.")
    return tuple(steps)


def is_wide(steps: tuple[Step, ...]) -> bool:
    return any(step == EVERY or isinstance(step, dict) for step in steps)


class Spot(NamedTuple):
    """One value in a record."""

    value: Any
    annotation: Any = Any
    container: Any = Any  # The annotation of what holds it.
    key: str | int = ""
    path: tuple[str, ...] = ()  # as a person reads it
    place: Steps = ()  # as `elements.follow` does


@dataclass
class Walk:
    """One author's way along one path. Nothing here changes a value: it returns a changed copy."""

    context: Context
    author: Author
    sees: Callable[[Author], bool] = lambda author: True
    taker: Callable[[Steps], Author | None] = lambda place: None  # Who took away what was at a place.
    spend: Callable[[int], None] = lambda work: None
    wide: bool = False  # It passes over what lacks its path, and makes no object on the way.
    setting: bool = False
    changes: int = 0  # Whoever operates counts them.
    misses: list[Miss] = field(default_factory=list)

    def update(self, spot: Spot, steps: tuple[Step, ...], operate: Callable[[Spot], Any]) -> Any:
        try:
            if not steps:
                return operate(spot)
            inside = self._in_list if isinstance(spot.value, list) else self._in_object
            return inside(spot, plain_type(spot.annotation, spot.value, self.context), steps, operate)
        except Miss as miss:
            self.misses.append(miss)
            return spot.value

    def find(self, spot: Spot, steps: tuple[Step, ...]) -> list[Spot]:
        found: list[Spot] = []
        reader = Walk(self.context, self.author, self.sees, spend=self.spend, wide=True)
        reader.update(spot, steps, found.append)
        if unknown := next((miss for miss in reader.misses if isinstance(miss, UnknownField)), None):
            raise PatchError(str(unknown))
        return [one for one in found if one.value is not ABSENT]

    def matches(self, spot: Spot, where: Mapping[str, Any]) -> bool:
        """Every test is made, so that a mistake in any is found."""
        self.spend(len(where))
        passed = [self.passes(self.find(spot, parse_path(path, self.author.mod)), test) for path, test in where.items()]
        return all(passed)

    def passes(self, found: list[Spot], test: Any) -> bool:
        """Whether any of the values that a path led to is as `test` asks."""
        if isinstance(test, list):
            self.spend(len(test))
            return any(spot.value == test for spot in found) or any(
                self.passes([spot for spot in found if not _is_numbers(spot.value)], option) for option in test
            )
        if test is None:
            return all(spot.value is None for spot in found)
        if not isinstance(test, dict):
            return any(self._equals(spot, test) for spot in found)
        if not test.keys() <= set(COMPARISONS):
            return any(self._has_fields(spot, test) for spot in found)
        checks = [_comparison(name, operand) for name, operand in test.items() if name != "not"]
        if "not" in test and self.passes(found, test["not"]):
            return False
        return not checks or any(all(check(spot.value) for check in checks) for spot in found)

    def elements(self, spot: Spot, indexes: Any = None) -> list[Spot]:
        elements, annotation = spot.value, plain_type(spot.annotation, spot.value, self.context)
        return [
            Spot(
                elements[index],
                child_type(annotation, index),
                annotation,
                index,
                (*spot.path, name_of(elements[index], index)),
                (*spot.place, step_to(elements, index)),
            )
            for index in (range(len(elements)) if indexes is None else indexes)
        ]

    def named(self, spot: Spot, name: str) -> list[int]:
        names = Names(plain_type(spot.annotation, spot.value, self.context), self.context)
        return [index for index, element in enumerate(spot.value) if names.means(name, element)]

    def no_element(self, spot: Spot, name: Any) -> Miss:
        names = Names(plain_type(spot.annotation, spot.value, self.context), self.context)

        def explain() -> str:
            known = {names.of(element) or str(index) for index, element in enumerate(spot.value)}
            return f"the list has no element {json.dumps(name, ensure_ascii=False)}. {suggest(str(name), known)}"

        def was(element: Any) -> bool:
            return names.means(name, element) if isinstance(name, str) else bool(name == element)

        takers = (one.author for one in reversed(changes_of(spot.value)) if any(map(was, one.removed.values())))
        return Miss(explain, by=next(takers, None))

    def _equals(self, spot: Spot, test: Any) -> bool:
        value, model = spot.value, plain_type(spot.annotation, spot.value, self.context)
        if isinstance(value, list):
            self.spend(len(value))
            return bool(self.named(spot, test)) if isinstance(test, str) else test in value
        value = source_of(value) if is_translated_text(value) else value
        if not isinstance(test, str):
            return bool(value == test) and isinstance(value, bool) == isinstance(test, bool)
        word = spot.container if spot.key == "type" else model
        if is_model(word) and issubclass(word, Verb):
            return test.rpartition(":")[2] == snake_case(word.__name__)
        if not isinstance(value, str):
            return False
        same = self.context.renames.same(qualify(value), qualify(test))
        return same or (value == test and not holds_an_id(spot.container, spot.key))

    def _has_fields(self, spot: Spot, test: dict[str, Any]) -> bool:
        sort = plain_type(spot.annotation, spot.value, self.context)
        if is_number(spot.value) or sort in (str, bool) or get_origin(sort) is Literal:
            name = next(name for name in test if name not in COMPARISONS)
            raise PatchError(f'"{name}" is no comparison. {suggest(name, COMPARISONS)}')
        inner = self.elements(spot) if isinstance(spot.value, list) else [spot]
        return any(one.value == test or self.matches(one, test) for one in inner)

    def _in_list(self, spot: Spot, annotation: Any, steps: tuple[Step, ...], operate: Callable[[Spot], Any]) -> Any:
        old, step, before = spot.value, steps[0], self.changes
        self.spend(len(old) * self.wide)
        if isinstance(step, dict):
            reached = [one for one in self.elements(spot) if self.matches(one, step)]
        else:
            reached = self.elements(
                spot, None if step == EVERY else self.named(spot, step) or [self._index(spot, step)]
            )
        if not reached:
            raise Miss(lambda: f'"{".".join(spot.path)}" has no such element.')
        new, swaps, names = list(old), [], Names(annotation, self.context) if self.setting else None
        for one in reached:
            index = int(one.key)
            new[index] = self.update(one, steps[1:], operate)
            if names and isinstance(one.value, dict) and names.of(one.value) != names.of(new[index]):
                swaps.append(Change(self.author, {}, swapped=tokens_of(old)[index]))
        return old if self.changes == before else edited(old, new, tokens_of(old), *swaps)

    def _index(self, spot: Spot, step: str) -> int:
        """An index counts the list that its author had before them, whatever other mods have done to it since."""
        elements = spot.value
        unseen = [change for change in changes_of(elements) if not self.sees(change.author)]
        view = as_seen(elements, self.sees) if unseen and isinstance(elements, Edited) else tokens_of(elements)
        if not step.isdecimal() or len(step) >= 10 or int(step) >= max(len(view), len(elements)):
            raise self.no_element(spot, step)
        if int(step) >= len(view):
            message = f"element {step} is another mod's. Name it by its id, or put that mod under [requires]."
            raise Miss(lambda: message, by=unseen[-1].author)
        token = view[int(step)]
        for change in unseen:
            if token in change.removed or token == change.swapped:
                raise Miss(lambda: f'what was element {step} of "{".".join(spot.path)}" is gone.', by=change.author)
        if token not in tokens_of(elements):
            raise self.no_element(spot, step)
        return tokens_of(elements).index(token)

    def _in_object(self, spot: Spot, annotation: Any, steps: tuple[Step, ...], operate: Callable[[Spot], Any]) -> Any:
        value, step, before = spot.value, steps[0], self.changes
        here, is_word = ".".join(spot.path), is_model(annotation) and issubclass(annotation, Verb)
        if is_word and isinstance(value, str):
            value = {"type": value}
        if isinstance(step, str) and step != EVERY and is_model(annotation) and step not in annotation.model_fields:
            explain = functools.partial(_unknown_field, step, value, annotation)
            raise Miss(explain) if is_word else UnknownField(explain, gone=False)
        if value is ABSENT or value is None:
            if (taker := self.taker(spot.place)) or self.wide:
                raise Miss(lambda: f'there is no "{here}".', by=taker)
            value = {}
        if isinstance(step, dict):
            raise Miss(lambda: f'"{here}" is no list, so [...] cannot choose from it.', gone=False)
        if not isinstance(value, dict):
            raise Miss(lambda: f'"{step}" leads into a plain value. End the path before it.', gone=False)
        keys: list[str] = [step]
        if ":" in step and step not in value:  # The record may spell that id bare, or have another for it.
            keys = [key for key in value if self.context.renames.same(qualify(key), step)][:1] or keys
        if step == EVERY and not self._is_a_key(value, annotation, steps):
            keys = [key for key in (annotation.model_fields if is_model(annotation) else value) if key != "id"]
            self.spend(len(keys))
        changed = {}
        for key in keys:
            old, count = value[key] if key in value else default_of(annotation, key), self.changes
            inner = Spot(old, child_type(annotation, key), annotation, key, (*spot.path, key), (*spot.place, key))
            new = self.update(inner, steps[1:], operate)
            if self.changes > count:
                changed[Written.by(self.author.mod, key)] = new
        return spot.value if self.changes == before else {**value, **changed}

    def _is_a_key(self, value: dict[str, Any], annotation: Any, steps: tuple[Step, ...]) -> bool:
        """A map's legend may have "*" for a letter."""
        is_table = isinstance(origin := get_origin(annotation), type) and issubclass(origin, Mapping)
        of_objects = is_table and is_model(plain_type(child_type(annotation, EVERY), None, self.context))
        return EVERY in value or (self.setting and of_objects and not steps[1:])


def _is_numbers(value: Any) -> bool:
    return isinstance(value, list) and all(map(is_number, value))


def _comparison(name: str, operand: Any) -> Callable[[Any], bool]:
    if name == "starts_with":
        if not isinstance(operand, str):
            raise PatchError('"starts_with" needs a text, like "frost:".')
        return lambda value: isinstance(value, str) and value.startswith(operand)
    if not is_number(operand):
        raise PatchError(f'"{name}" needs a number, without quotes.')
    return lambda value: is_number(value) and _ORDERS[name](value, operand)


def _unknown_field(step: str, value: Any, model: Any) -> str:
    inside = value.items() if isinstance(value, dict) else ()
    deeper = [f"{key}.{step}" for key, inner in inside if isinstance(inner, dict) and step in inner]
    fix = f'Did you mean "{deeper[0]}"?' if deeper else suggest(step, model.model_fields)
    return f'unknown field "{step}". {fix}'
