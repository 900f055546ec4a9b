"""The JSON Schemas of a mod's files. They are draft 7, which every editor reads."""

import copy
import json
import re
from collections.abc import Iterator

from threehearts import Credit, GameTable, Manifest
from threehearts_tools.reference.catalog import Catalog
from threehearts_tools.reference.descriptions import field_description, summary
from threehearts_tools.reference.shapes import Schema, Shapes, pointer, target_of, when
from threehearts_tools.reference.wording import accepts

_DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}
_JSON5 = {"allowComments": True, "allowTrailingCommas": True}  # For VS Code.
_ANY_STEP = "[^.]+"
_SELECTING = r"\[|(^|\.)\*(\.|$)"  # A path with a selector, which only a load can check.
_OPERATORS = {
    "set": "Dotted paths, and the values that replace theirs.",
    "add": "Dotted paths, and what to add to their numbers.",
    "multiply": "Dotted paths, and what to multiply their numbers by.",
    "append": "Dotted paths to lists, and an element or a list of them to add.",
    "remove": "Dotted paths, and the elements (by name, value or some of their fields) or keys to take out.",
}
_FROM_SETTING = {
    "description": "The value of a setting, multiplied by `times` if that is given.",
    "type": "object",
    "properties": {"setting": {"type": "string"}, "times": {"type": "number"}},
    "required": ["setting"],
    "additionalProperties": False,
}
_TEST = {
    "description": "A value, a list of values of which one must be met, or comparisons.",
    "properties": {
        **{name: {"type": "number"} for name in ("above", "at_least", "below", "at_most")},
        "not": {"description": "What it must not be."},
        "starts_with": {"type": "string"},
    },
}


def schema_files(catalog: Catalog) -> dict[str, Schema]:
    return {
        "data.schema.json": _data(catalog),
        "mod.schema.json": _manifest(catalog),
        "locale.schema.json": {
            **_DRAFT,
            **_JSON5,
            "title": "A locale file",
            "description": "Texts or keys, and their translations.",
            "type": "object",
            "additionalProperties": {
                "type": ["string", "object"],
                "description": "A text, or its plural forms.",
                "properties": {
                    **{form: {"type": "string"} for form in ("zero", "one", "two", "few", "many", "other")},
                    "by": {"type": "string", "description": "The placeholder whose number chooses the form."},
                },
                "additionalProperties": False,
            },
        },
    }


def _data(catalog: Catalog) -> Schema:
    shapes = Shapes(catalog)
    kinds = {
        kind: {
            "description": summary(model) or f"Records of the kind {kind}, from {catalog.owner_of(model)}.",
            "type": "array",
            "items": {
                "type": "object",
                "required": ["id"],
                "if": {"required": ["extends"]},
                "then": shapes.model(model, partial=True),
                "else": shapes.model(model),
            },
        }
        for kind, model in catalog.kinds.items()
    }
    patch = _patch(shapes)
    _describe_fields(shapes)
    return {
        **_DRAFT,
        **_JSON5,
        "title": "A data file",
        "type": "object",
        "properties": {
            "$schema": {"type": "string"},
            "only_with": {
                "description": "Read this file only when all of these plugins are loaded.",
                "type": "array",
                "items": {"type": "string", "examples": catalog.plugins},
            },
            "patches": {"description": "Changes to records, your own or others'.", "type": "array", "items": patch},
            **{name: _any_of([kinds[key] for key in keys]) for name, keys in catalog.spellings.items()},
        },
        "additionalProperties": False,
        "definitions": shapes.definitions,
    }


def _any_of(options: list[Schema]) -> Schema:
    return {"anyOf": options} if options[1:] else options[0]


def _describe_fields(shapes: Shapes) -> None:
    """An editor's tooltip shows only the description, so it should also say what the field takes."""
    for definition in shapes.definitions.values():
        for field in definition.get("properties", {}).values() if definition.get("title") != "text" else ():
            takes = accepts(field, shapes).replace("`", "")
            about = field.get("description") or shapes.definitions.get(target_of(field), {}).get("description")
            field["description"] = f"{about} ({takes})" if about else takes


def _patch(shapes: Shapes) -> Schema:
    shapes.definitions |= {"patch.setting": copy.deepcopy(_FROM_SETTING), "patch.test": copy.deepcopy(_TEST)}
    return {
        "type": "object",
        "required": ["kind", "id"],
        "properties": {
            "kind": {"description": "The kind of the record to change.", "enum": list(shapes.catalog.spellings)},
            "id": {"description": 'The record to change, or "*" for all that pass `where`.', "type": "string"},
            "where": {
                "description": "Dotted paths, and what a record must have there.",
                "type": "object",
                "additionalProperties": pointer("patch.test"),
            },
            "if_setting": {
                "description": "Settings, and the values with which this patch applies.",
                "type": "object",
                "properties": dict.fromkeys(shapes.catalog.settings, pointer("patch.test")),
                "additionalProperties": pointer("patch.test"),
            },
            **{name: {"description": about, "type": "object"} for name, about in _OPERATORS.items()},
            "delete": {"description": "Drop the record.", "type": "boolean"},
            "optional": {"description": "Pass over a record, a path or a setting that is absent.", "type": "boolean"},
        },
        "additionalProperties": False,
        "allOf": [
            when("kind", [name], _any_of([_patch_of(key, shapes) for key in keys]))
            for name, keys in shapes.catalog.spellings.items()
        ],
    }


def _patch_of(kind: str, shapes: Shapes) -> Schema:
    operators: dict[str, Schema] = {
        name: {"properties": {}, "patternProperties": {_SELECTING: {}}, "additionalProperties": False}
        for name in _OPERATORS
    }
    where: Schema = {}
    for steps, shape, meant in _paths(shapes, shapes.model(shapes.catalog.kinds[kind]), (), ()):
        if steps and ".+" not in steps and steps[0] not in ("extends", "formerly"):
            where[".".join("*" if step == _ANY_STEP else step for step in steps)] = pointer("patch.test")
        if steps and steps[0] not in ("id", "extends", "formerly"):
            fixed = not {_ANY_STEP, ".+"}.intersection(steps)
            pattern = r"\.".join(step if step in (_ANY_STEP, ".+") else re.escape(step) for step in steps)
            for name, operand in _operands(shape, meant).items():
                table = operators[name]["properties" if fixed else "patternProperties"]
                key = ".".join(steps) if fixed else f"^{pattern}$"
                table[key] = {"anyOf": [table[key], operand]} if table.get(key, operand) != operand else operand
    return {
        "properties": operators | {"where": {"properties": where}},
        "if": {"properties": {"optional": {"const": True}}, "required": ["optional"]},
        "else": {"properties": {"id": shapes.ids(kind)}},
    }


def _operands(shape: Schema, meant: Schema) -> dict[str, Schema]:
    """What each operator takes at a field. `meant` is the field's shape with its pointer followed."""
    operands = {"set": copy.deepcopy(shape)}
    sort, number = meant.get("type"), {"anyOf": [{"type": "number"}, pointer("patch.setting")]}
    if sort != "array" and meant:
        operands["set"] = {"anyOf": [operands["set"], pointer("patch.setting")]}
    if sort in ("integer", "number") or not meant:
        operands |= {"add": number, "multiply": number}
    if sort == "array" or not meant:
        element = meant["items"] if isinstance(meant.get("items"), dict) else {}
        operands["append"] = {"anyOf": [element, {"type": "array", "items": element}]}
    if sort in ("array", "object") or "if" in meant or not meant:
        operands["remove"] = {}
    return operands


def _paths(
    shapes: Shapes, shape: Schema, steps: tuple[str, ...], within: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Schema, Schema]]:
    for option in shape.get("anyOf", [shape]):
        target = target_of(option)
        meant = shapes.definitions[target] if target else option
        yield steps, shape, meant
        if "if" in meant or target in within or not meant:  # A word's fields depend on which word is there.
            yield (*steps, ".+"), {}, {}
            continue
        parts = list(meant.get("properties", {}).items())
        items = meant.get("items", meant.get("additionalProperties"))
        if isinstance(items, list):
            parts = [(str(index), item) for index, item in enumerate(items)]
        elif isinstance(items, dict):
            parts = [(_ANY_STEP, items)]
        for step, part in parts:
            yield from _paths(shapes, part, (*steps, step), (*within, target) if target else within)


def _manifest(catalog: Catalog) -> Schema:
    schema = json.loads(json.dumps(Manifest.model_json_schema()).replace("$defs", "definitions"))
    for model, shape in (
        (Manifest, schema),
        *((one, schema["definitions"][one.__name__]) for one in (GameTable, Credit)),
    ):
        for name, described in shape["properties"].items():
            described["description"] = field_description(model, name)
    for table in ("requires", "optional", "conflicts"):
        field = schema["properties"][table]
        field["properties"] = {id: field["additionalProperties"] for id in catalog.plugins if id not in catalog.edited}
    return {**_DRAFT, **schema, "title": "mod.toml"}
