"""What an editor offers while a rule is written: the hooks, and the paths into each one's event."""

import inspect
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from threehearts import Content, Record
from threehearts_rules.fields import CROWDS
from threehearts_rules.occasions import EVERYWHERE
from threehearts_rules.outlines import Fields, Outline, Spec, fields_of_hook, is_for_rules, outline_of
from threehearts_rules.paths import OF_ENTITY, Paths

Schema = dict[str, Any]
Kinds = Collection[type[Record]]
_MATCHED = {"entity", "number", "text", "switch", "anything"}


def rule_hints(content: Content, hooks: Mapping[str, Spec]) -> list[Schema]:
    specs, kinds = {name: spec for name, spec in hooks.items() if is_for_rules(name, spec)}, Paths(content).kinds
    steps = {step: about for step, (_, about) in OF_ENTITY.items()}
    for model in (one for one in kinds if one.serves_as == "entity"):
        steps = dict.fromkeys(_steps_into(model), "A field of its record.") | steps
    about = [" ".join((inspect.getdoc(spec) or "").split()) for spec in specs.values()]
    return [
        {"properties": {"on": {"enum": list(specs), "enumDescriptions": about}}},
        *(
            {
                "if": {"properties": {"on": {"const": name}}, "required": ["on"]},
                "then": _for_hook(fields_of_hook(name, spec), kinds, steps),
            }
            for name, spec in specs.items()
        ),
    ]


def _steps_into(model: type[BaseModel], depth: int = 2) -> Iterator[str]:
    for name, field in model.model_fields.items():
        yield name
        if depth > 1 and isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from (f"{name}.{step}" for step in _steps_into(field.annotation, depth - 1))


def _offered(fields: Fields | None, kinds: Kinds, steps: dict[str, str]) -> Iterator[tuple[str, Outline, str]]:
    for root in (*(fields or ()), *EVERYWHERE):
        outline = outline_of(root, fields, kinds)
        yield root, outline, EVERYWHERE[root][1] if root in EVERYWHERE else ""
        for step, about in steps.items() if "entity" in outline.sorts else ():
            if root != "player" or step in OF_ENTITY:  # The player has no record.
                yield f"{root}.{step}", outline_of(f"{root}.{step}", fields, kinds), about


def _for_hook(fields: Fields | None, kinds: Kinds, steps: dict[str, str]) -> Schema:
    offered = list(_offered(fields, kinds, steps))

    def leading_to(*sorts: str) -> list[str]:
        return [path for path, outline, _ in offered if not outline.sorts.isdisjoint(sorts)]

    def values(outline: Outline, about: str) -> Schema:
        examples = outline.choices or ((True, False) if outline.sorts == {"switch"} else ())
        return {key: value for key, value in (("description", about), ("examples", list(examples))) if value}

    match: Schema = {
        "properties": {path: values(outline, about) for path, outline, about in offered if outline.sorts & _MATCHED}
    }
    if fields is not None:
        match["propertyNames"] = {"pattern": rf"^({'|'.join(dict.fromkeys((*fields, *EVERYWHERE)))})(\.|$)"}
    word = {
        "properties": {
            "who": {"examples": [*leading_to("entity"), *CROWDS]},
            "besides": {"examples": leading_to("entity")},
            "at": {"examples": leading_to("entity", "place")},
        },
        "additionalProperties": {"properties": {"event": {"examples": leading_to("number", "text")}}},
    }
    return {"properties": {"match": match, "when": {"items": word}, "then": {"items": word}}}
