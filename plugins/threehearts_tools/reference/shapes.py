"""Turns content models into JSON Schema, as a data file writes them and not as they are once loaded."""

import enum
import json
import re
import types
import typing
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from pydantic import BaseModel, BeforeValidator, PlainValidator, WrapValidator
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from threehearts import Asset, Color, Record, Ref, Text, Verb
from threehearts_tools.reference.catalog import Catalog
from threehearts_tools.reference.descriptions import field_description, summary

Schema = dict[str, Any]

_PLAIN: dict[Any, str] = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}
_BOUNDS = {"gt": "exclusiveMinimum", "ge": "minimum", "lt": "exclusiveMaximum", "le": "maximum", "pattern": "pattern"}
_LENGTHS = {"array": "Items", "object": "Properties", "string": "Length"}
_TRANSLATED, _COLORED = typing.get_args(Text)[1], typing.get_args(Color)[1]
_TEXT = {
    "title": "text",
    "type": ["string", "object"],
    "properties": {
        "en": {"type": "string", "description": "English"},
        "ko": {"type": "string", "description": "Korean"},
    },
    "patternProperties": {"^[a-zA-Z]{2,3}([_-][a-zA-Z0-9]{1,8})*$": {"type": "string"}},
    "additionalProperties": False,
    "minProperties": 1,
}


def pointer(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def when(field: str, values: Sequence[str], then: Schema) -> Schema:
    return {"if": {"properties": {field: {"enum": list(values)}}, "required": [field]}, "then": then}


def target_of(schema: Schema) -> str:
    """The definition that a schema points to, if any."""
    return str(schema.get("allOf", [schema])[0].get("$ref", "")).rpartition("/")[2]


class Shapes:
    """A *partial* shape is one that `extends` merges over a parent, so none of its fields is required."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.definitions: dict[str, Schema] = {"text": _TEXT}
        self.models: dict[str, type[BaseModel]] = {}

    def of(self, annotation: Any, partial: bool = False, marks: Iterable[Any] = ()) -> Schema:
        origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
        if origin is typing.Annotated:
            return self.of(arguments[0], partial, (*arguments[1:], *marks))
        if origin in (typing.Union, types.UnionType):
            return {"anyOf": [self.of(one, partial, () if one is type(None) else marks) for one in arguments]}
        schema = self._unmarked(annotation, partial)
        for mark in marks:
            schema = self._marked(schema, mark)
        return schema

    def ids(self, kind: str) -> Schema:
        """Ids of finished plugins are checked. Any other may have been written since the schema was."""
        catalog, name = self.catalog, f"id.{kind}"
        if name not in self.definitions:
            known = sorted({id for key in catalog.spellings.get(kind, [kind]) for id in catalog.content.get(key, ())})
            known = sorted(catalog.settings) if kind == "settings" else known  # Code declares some.
            own = {id.partition(":")[2] for id in known if id.partition(":")[0] in (catalog.edited or catalog.plugins)}
            finished = "|".join(re.escape(id).replace(r"\-", "-") for id in catalog.plugins if id not in catalog.edited)
            choices = [{"enum": [*sorted(own), *known]}] if known else []
            self.definitions[name] = {
                "title": f"id in `{kind}`",
                "type": "string",
                "anyOf": [*choices, {"not": {"pattern": f"^({finished}):"}}],
            }
        return pointer(name)

    def model(self, model: type[BaseModel], partial: bool = False) -> Schema:
        name = next((name for name, known in self.models.items() if known is model), None)
        if name is None:
            name = f"{self.catalog.owner_of(model)}.{model.__name__}"
            while name in self.models:
                name += "_"
            self.models[name] = model
        name += ".partial" if partial else ""
        if name not in self.definitions:
            self.definitions[name] = {}  # A model may contain itself.
            self.definitions[name] = (self._family if Verb in model.__bases__ else self._object)(model, partial)
        return pointer(name)

    def _unmarked(self, annotation: Any, partial: bool) -> Schema:
        origin, arguments = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
        if origin is typing.Literal:
            return {"enum": to_jsonable_python(arguments)}
        if not isinstance(origin, type):
            return self.of(origin.__value__, partial) if hasattr(origin, "__value__") else {}
        if issubclass(origin, enum.Enum):
            return {"enum": [member.value for member in origin]}
        if origin in _PLAIN:
            return {"type": _PLAIN[origin]}
        if origin is Asset:
            return {"title": "file of the mod", "type": "string"}
        if issubclass(origin, BaseModel):
            return self.model(origin, partial)
        if issubclass(origin, Mapping):
            keys, values = (self.of(arguments[0]), self.of(arguments[1], partial)) if arguments else ({}, {})
            named = target_of(keys) or any(isinstance(key, str) for key in keys.get("enum", ()))
            return {"type": "object", "additionalProperties": values, **({"propertyNames": keys} if named else {})}
        if origin is tuple and arguments and arguments[-1] is not Ellipsis:
            items = [self.of(argument) for argument in arguments]
            return {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}
        if issubclass(origin, Sequence | Set):
            return {"type": "array", "items": self.of(arguments[0]) if arguments else {}}
        return {}

    def _marked(self, schema: Schema, mark: Any) -> Schema:
        if isinstance(mark, FieldInfo):
            for inner in mark.metadata:
                schema = self._marked(schema, inner)
            return schema
        if isinstance(mark, Ref):
            return self.ids(mark.kind) if mark.kind else {"title": "id", "type": "string"}
        if mark == _TRANSLATED:
            return pointer("text")
        if mark == _COLORED:
            return {"title": "`#rrggbb`", "type": "string", "pattern": "^#[0-9a-fA-F]{6}$", "format": "color-hex"}
        if isinstance(mark, BeforeValidator | PlainValidator | WrapValidator):
            return _or_shorthand(schema)
        names = dict(_BOUNDS)
        if unit := _LENGTHS.get(schema.get("type", "")):
            names |= {"min_length": f"min{unit}", "max_length": f"max{unit}"}
        found = {key: getattr(mark, name, None) for name, key in names.items()}
        return schema | {key: value for key, value in found.items() if isinstance(value, int | float | str)}

    def _object(self, model: type[BaseModel], partial: bool) -> Schema:
        properties, required = {}, []
        if not model.__pydantic_complete__:  # Its fields may name a type that is defined after it.
            model.model_rebuild()
        validators = model.__pydantic_decorators__
        reshaped = {
            name for one in validators.field_validators.values() if one.info.mode != "after" for name in one.info.fields
        }
        for name, field in model.model_fields.items():
            shape = self.of(field.annotation, partial, field.metadata)
            shape = _or_shorthand(shape) if name in reshaped else shape
            shape = {"allOf": [shape]} if "$ref" in shape else dict(shape)  # Draft 7 ignores what stands by a $ref.
            if description := field.description or field_description(model, name):
                shape["description"] = description
            if field.is_required():
                required.append(field.alias or name)
            elif not isinstance(field.default, BaseModel) and field.default_factory is None:
                shape["default"] = json.loads(json.dumps(to_jsonable_python(field.default, fallback=str)))
            properties[field.alias or name] = shape
        if issubclass(model, Record):
            kind = next((kind for kind, known in self.catalog.kinds.items() if known is model), "")
            properties["id"] = {"type": "string", "description": "Its name within your mod: letters, digits, _ and -."}
            properties["extends"] = {"allOf": [self.ids(kind)], "description": "The record to start from."}
            about = "Its earlier ids. Saves and other mods that have one of them get this record."
            properties["formerly"] = {"type": "array", "items": {"type": "string"}, "description": about}
        elif issubclass(model, Verb):
            properties["type"] = {"type": "string"}
        schema: Schema = {"title": model.__name__, "type": "object", "properties": properties}
        hooks = {hook.__name__: hook for hook in self.catalog.hooks}
        if issubclass(model, Record) and (hints := model.schema_hints(self.catalog.content, hooks)):
            schema["allOf"] = hints
        if model.model_config.get("extra") == "forbid":
            schema["additionalProperties"] = False
        if any(one.info.mode == "before" for one in validators.model_validators.values()):
            del schema["type"]  # Its own code may take a shorthand, and fill in what is missing.
        elif required and not partial:
            schema["required"] = required
        return schema | ({"description": summary(model)} if summary(model) else {})

    def _family(self, family: Any, partial: bool) -> Schema:
        meanings: dict[str, list[type[Verb]]] = {}
        for id, word in self.catalog.verbs.get(family, {}).items():
            meanings.setdefault(id.partition(":")[2], []).append(word)
            meanings[id] = [word]
        short = [
            name
            for name, words in meanings.items()
            if any(not any(field.is_required() for field in word.model_fields.values()) for word in words)
        ]

        def choice(names: list[str]) -> Schema:
            return {"enum": names, "enumDescriptions": [summary(meanings[name][0]) for name in names]}

        def fields(words: list[type[Verb]]) -> Schema:
            return self.model(words[0], partial) if len(words) == 1 else {"anyOf": [fields([one]) for one in words]}

        spellings: dict[tuple[type[Verb], ...], list[str]] = {}
        for name, words in meanings.items():
            spellings.setdefault(tuple(words), []).append(name)
        return {
            "title": family.__name__,
            "description": summary(family),
            "type": ["string", "object"] if short else "object",
            "if": {"type": "string"},
            "then": choice(short) if short else {},
            "else": {
                "properties": {"type": choice(list(meanings)) if meanings else False},
                "required": [] if partial else ["type"],
                "allOf": [when("type", names, fields(list(words))) for words, names in spellings.items()] or [{}],
            },
        }


def _or_shorthand(schema: Schema) -> Schema:
    """A plugin's own validator may accept other forms, which cannot be known from outside."""
    return {"anyOf": [schema, {}]}
