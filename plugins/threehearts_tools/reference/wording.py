"""Says in a few words what a schema accepts."""

import json
from collections.abc import Callable

from threehearts_tools.reference.shapes import Schema, Shapes, target_of

_TYPES = {"string": "string", "integer": "whole number", "number": "number", "boolean": "true or false", "null": "null"}
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}


def as_code(value: object) -> str:
    return f"`{json.dumps(value, ensure_ascii=False)}`"


def accepts(schema: Schema, shapes: Shapes, link: Callable[[str], str] | None = None) -> str:
    """`link` words a model's name, given that of its definition."""

    def inner(part: Schema) -> str:
        return accepts(part, shapes, link)

    if target := target_of(schema):
        return link(target) if link and target in shapes.models else str(shapes.definitions[target]["title"])
    if "title" in schema:
        return str(schema["title"])
    if "enum" in schema:
        return ", ".join(map(as_code, schema["enum"]))
    if "anyOf" in schema:
        return " or ".join(inner(option) if option else "a shorthand" for option in schema["anyOf"])
    if schema.get("type") == "array":
        items = schema["items"]
        return f"[{'; '.join(map(inner, items))}]" if isinstance(items, list) else f"list of {inner(items)}"
    if schema.get("type") == "object":
        keys = inner(schema["propertyNames"]) if "propertyNames" in schema else "name"
        return f"{{{keys}: {inner(schema['additionalProperties'])}}}"
    bounds = " and ".join(f"{sign} {schema[key]:g}" for key, sign in _BOUNDS.items() if key in schema)
    return f"{_TYPES.get(schema.get('type', ''), 'anything')} {bounds}".strip()
