"""Finds the ids in a plugin's saved fields, by the schema that pydantic reads them with, and brings them up to date.

A string is an id if `Ref` marks it. With no mark, a key or an element of a list may be one, and any other is text.
"""

import typing
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from pydantic import AfterValidator

from threehearts.content.records import Content
from threehearts.content.renames import SCENES
from threehearts.content.schema import Ref, Text

Schema = Mapping[str, Any]
Visit = Callable[[str, Ref | None, int], str]  # Takes an id, its mark and its count. Returns the id to keep.
_TRANSLATE = typing.get_args(Text)[1].func
_TEXT = Ref(follows=())
_UNTYPED: Schema = {"type": "any"}
_SEQUENCES = ("list", "tuple", "call", "named-tuple", "deque")
_MODELS = ("model-fields", "dataclass-args", "typed-dict")


NO_REPEATS = AfterValidator(lambda ids: list(dict.fromkeys(ids)))
"""`Annotated[list[str], NO_REPEATS]` in state keeps an id once, even after two records have been merged into one."""


class Carrier(NamedTuple):
    """Carries saved ids over to what one load calls them."""

    content: Content
    scenes: Collection[str]

    def fields(self, schema: Schema, fields: dict[str, Any]) -> dict[str, Any]:
        return visit_ids(schema, fields, self._follow)

    def scene(self, id: str) -> str:
        if id in self.scenes:
            return id
        return next((new for new in self.content._renames.former.get(id, {}).values() if new in self.scenes), id)

    def _follow(self, id: str, ref: Ref | None, count: int) -> str:
        if id not in self.content._renames.former:
            return id
        kinds = ref._kinds(self.content._kind_for) if ref else None
        return self.scene(id) if kinds and SCENES in kinds else self.content._renames.follow(id, kinds)


def visit_ids(schema: Schema, fields: dict[str, Any], visit: Visit) -> dict[str, Any]:
    """A copy of the fields, with each id as `visit` returns it."""
    definitions = {one["ref"]: one for one in schema.get("definitions", ())}
    copy: dict[str, Any] = _Walk(definitions, visit).value(schema, fields, None, _TEXT)
    return copy


class _Walk(NamedTuple):
    definitions: Mapping[str, Schema]
    visit: Visit

    def value(self, schema: Schema, value: Any, ref: Ref | None, unmarked: Ref | None, count: int = 0) -> Any:
        """`unmarked` stands in for the mark of a string that has none."""
        if not isinstance(value, str | list | dict):
            return value
        schema, ref = self._bare(schema, value, ref)
        if isinstance(value, str):
            mark = ref or unmarked
            return self.visit(value, mark, count) if schema["type"] in ("str", "any") and mark is not _TEXT else value
        if isinstance(value, list):
            elements = _elements(schema, len(value))
            unmarked = _TEXT if schema["type"] in ("call", "named-tuple") else None
            return [self.value(inner, one, ref, unmarked) for inner, one in zip(elements, value, strict=False)]
        if schema["type"] in _MODELS:
            known = _fields(schema)
            return {
                key: self.value(known[key], one, None, _TEXT) if key in known else one for key, one in value.items()
            }
        entries: dict[str, Any] = {}
        for key, one in value.items():
            key = self.value(schema.get("keys_schema", _UNTYPED), key, ref, None, one if type(one) is int else 0)
            one = self.value(schema.get("values_schema", _UNTYPED), one, _TEXT if ref is _TEXT else None, _TEXT)
            entries[key] = _joined(entries[key], one) if key in entries else one
        return entries

    def _bare(self, schema: Schema, value: Any, ref: Ref | None) -> tuple[Schema, Ref | None]:
        """The schema inside all that wraps it, and the mark that was met on the way."""
        if schema["type"] == "definition-ref":
            return self._bare(self.definitions[schema["schema_ref"]], value, ref)
        if choices := schema.get("choices"):
            listed = choices.values() if isinstance(choices, dict) else choices
            options = [self._bare(one[0] if isinstance(one, tuple) else one, value, ref) for one in listed]
            return next((one for one in options if self._fits(one[0], value)), (_UNTYPED, _TEXT))
        if isinstance(validator := schema.get("function"), dict):
            owner = getattr(validator["function"], "__self__", None)
            ref = owner if isinstance(owner, Ref) else _TEXT if validator["function"] is _TRANSLATE else ref
        inner = schema.get("schema") or schema.get("json_schema") or schema.get("lax_schema")
        return self._bare(inner, value, ref) if inner else (schema, ref)

    def _fits(self, schema: Schema, value: Any) -> bool:
        """Whether this choice of a union is the one that a value was saved as."""
        if isinstance(value, str):
            return schema["type"] == "str" or value in schema.get("expected", ())
        if isinstance(value, list):
            return schema["type"] in _SEQUENCES
        if schema["type"] not in _MODELS:
            return "keys_schema" in schema
        known = _fields(schema)
        return value.keys() <= known.keys() and all(
            one in self._bare(known[key], one, None)[0].get("expected", [one]) for key, one in value.items()
        )


def _fields(schema: Schema) -> dict[str, Schema]:
    """By the key that each is saved under."""
    fields = schema["fields"]
    named = fields if isinstance(fields, dict) else {field["name"]: field for field in fields}
    return {field.get("serialization_alias") or name: field["schema"] for name, field in named.items()}


def _elements(schema: Schema, length: int) -> list[Schema]:
    """At least `length` of them."""
    named = schema.get("arguments_schema", {}).get("arguments_schema") or schema.get("fields")
    given = [one["schema"] for one in named] if isinstance(named, list) else schema.get("items_schema") or _UNTYPED
    listed = given if isinstance(given, list) else [given]
    return listed + listed[-1:] * length


def _joined(first: Any, second: Any) -> Any:
    """Two entries whose ids have become one. Where they cannot be added up, the one that came first stays."""
    if type(first) is type(second) is int:
        return first + second
    if isinstance(first, int | float) and isinstance(second, int | float):
        return max(first, second)
    return second if first is None else first
