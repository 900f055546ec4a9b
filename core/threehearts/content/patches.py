"""Inheritance and the patch operators, on raw data. Nothing here changes its arguments."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from threehearts.content.context import Context
from threehearts.content.document import MAX_DEPTH, Document, Steps, Written, qualify
from threehearts.content.fields import ABSENT, child_type, default_of, descend, is_model, key_in, name_of, plain_type
from threehearts.content.history import Write
from threehearts.content.limits import MAX_ELEMENTS
from threehearts.content.locale import is_translated_text
from threehearts.content.schema import MAX_NUMBER, Record, Verb
from threehearts.problems import suggest
from threehearts.units import round_half_up

OPERATORS = ("set", "add", "multiply", "append", "remove")
PATCH_FIELDS = ("kind", "id", *OPERATORS, "delete", "optional")


class PatchError(ValueError):
    pass


@dataclass(frozen=True)
class Patch:
    document: Document
    at: Steps
    body: dict[str, Any]

    def operations(self) -> Iterator[tuple[str, Written, Any]]:
        for operator in OPERATORS:
            for path, operand in self.body.get(operator, {}).items():
                yield operator, path, operand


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


def apply(
    raw: dict[str, Any], model: type[Record], patch: Patch, operator: str, path: Written, operand: Any, context: Context
) -> tuple[dict[str, Any], list[Write]]:
    """The record after one operation, and the writes that it made."""
    steps = tuple(path.split("."))
    if steps[0] in ("id", "extends"):
        raise PatchError(f'"{steps[0]}" cannot be patched. Make a new record that extends this one.')
    if len(steps) > MAX_DEPTH:
        raise PatchError(f"the path has over {MAX_DEPTH} steps, which is the limit. Flatten the record.")
    change: list[Any] = []

    def operate(old: Any, annotation: Any) -> Any:
        new = _OPERATIONS[operator](old, operand)
        if annotation is int and isinstance(new, float) and math.isfinite(new):
            new = round_half_up(new)
        change.extend((old, new))
        return new

    patched = _update(raw, model, steps, path.mod, operate, context)
    old, new = change
    names = descend(raw if operator == "remove" else patched, steps)[2]
    at = (*patch.at, operator, path)
    if operator == "append":  # One write an element, so that a bad element is its own writer's fault.
        writes = []
        for offset, element in enumerate(new[len(old) :]):
            place = (*at, offset) if isinstance(operand, list) else at
            name = name_of(element, len(old) + offset)
            writes.append(Write(operator, (*names, name), patch.document, place, ABSENT, element))
        return patched, writes
    return patched, [Write(operator, names, patch.document, at, old, new)]


def _update(
    value: Any, annotation: Any, steps: tuple[str, ...], mod: str, operate: Callable[[Any, Any], Any], context: Context
) -> Any:
    annotation = plain_type(annotation, value, context)
    if not steps:
        return operate(value, annotation)
    step, rest = steps[0], steps[1:]
    if is_model(annotation) and issubclass(annotation, Verb) and isinstance(value, str):
        value = {"type": value}
    if isinstance(value, list):
        index = key_in(value, step, mod)
        if not isinstance(index, int):
            names = [name_of(element, index) for index, element in enumerate(value)]
            raise PatchError(f'the list has no element "{step}". {suggest(step, names)}')
        changed = _update(value[index], child_type(annotation, index), rest, mod, operate, context)
        return [*value[:index], changed, *value[index + 1 :]]
    if value is ABSENT or value is None:
        value = {}
    if not isinstance(value, dict):
        raise PatchError(f'"{step}" leads into a plain value. End the path before it.')
    if is_model(annotation) and step not in annotation.model_fields:
        deeper = [f"{key}.{step}" for key, inner in value.items() if isinstance(inner, dict) and step in inner]
        fix = f'Did you mean "{deeper[0]}"?' if deeper else suggest(step, annotation.model_fields)
        raise PatchError(f'unknown field "{step}". {fix}')
    old = value[step] if step in value else default_of(annotation, step)
    return {**value, Written.by(mod, step): _update(old, child_type(annotation, step), rest, mod, operate, context)}


def _arithmetic(combine: Callable[[float, float], float]) -> Callable[[Any, Any], Any]:
    def operation(old: Any, operand: Any) -> Any:
        if isinstance(operand, dict):
            raise PatchError('needs a number. Reach into an object with a dotted path, like "base_stats.hp".')
        if isinstance(operand, bool) or not isinstance(operand, int | float) or not abs(operand) <= MAX_NUMBER:
            raise PatchError(f"needs a number of at most {MAX_NUMBER:,}, without quotes.")
        if isinstance(old, bool) or not isinstance(old, int | float) or not abs(old) <= MAX_NUMBER:
            raise PatchError('the field holds no number. Use "set".')
        return combine(old, operand)

    return operation


def _elements(operand: Any) -> list[Any]:
    return _short(operand) if isinstance(operand, list) else [operand]


def _short(elements: list[Any]) -> list[Any]:
    if len(elements) > MAX_ELEMENTS:
        raise PatchError(f"the list has {len(elements):,} elements, and the limit is {MAX_ELEMENTS:,}. Remove some.")
    return elements


def _append(old: Any, operand: Any) -> Any:
    if not isinstance(old, list):
        raise PatchError('the field holds no list. Use "set".')
    return _short([*old, *_elements(operand)])


def _remove(old: Any, operand: Any) -> Any:
    """What is not there is passed over, so that two mods can remove the same thing."""
    unwanted = _elements(operand)
    if isinstance(old, dict):
        return {key: value for key, value in old.items() if not any(_means(name, key) for name in unwanted)}
    if not isinstance(old, list):
        raise PatchError('the field holds no list. Use "set".')
    return [element for element in _short(old) if not any(_means(name, element) for name in unwanted)]


def _means(name: Any, element: Any) -> bool:
    if isinstance(name, str) and isinstance(element, dict):
        element = element.get("id")
    if isinstance(name, str) and isinstance(element, str):
        return name == element or qualify(name) == qualify(element)
    return bool(name == element)


_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "set": lambda old, operand: operand,
    "add": _arithmetic(lambda old, operand: old + operand),
    "multiply": _arithmetic(lambda old, operand: old * operand),
    "append": _append,
    "remove": _remove,
}
