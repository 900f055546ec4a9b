"""What an editor offers while a rule is written: the hooks, and the paths into each one's event."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any

from threehearts import Content
from threehearts_rules.aiming import CROWDS
from threehearts_rules.occasions import EVERYWHERE
from threehearts_rules.outlines import Fields, Outline, Spec, fields_of_hook, is_for_rules, outline_of
from threehearts_rules.paths import OF_ENTITY, Paths

Schema = dict[str, Any]
_MATCHED = {"entity", "number", "text", "switch", "anything"}
_OF_A_RECORD = "type"  # The one field of an entity's record that is offered. Any other can be written.


def rule_hints(content: Content, hooks: Mapping[str, Spec]) -> list[Schema]:
    specs, paths = {name: spec for name, spec in hooks.items() if is_for_rules(name, spec)}, Paths(content)
    about = [" ".join((inspect.getdoc(spec) or "").split()) for spec in specs.values()]
    return [
        {"properties": {"on": {"enum": list(specs), "enumDescriptions": about}}},
        *(
            {
                "if": {"properties": {"on": {"const": name}}, "required": ["on"]},
                "then": _for_hook(fields_of_hook(name, spec), paths),
            }
            for name, spec in specs.items()
        ),
    ]


def _offered(fields: Fields | None, paths: Paths) -> Iterator[tuple[str, Outline, str]]:
    typed = any(_OF_A_RECORD in model.model_fields for model in paths.kinds)
    for root in (*(fields or ()), *EVERYWHERE):
        outline = outline_of(root, fields, paths)
        yield root, outline, EVERYWHERE[root][1] if root in EVERYWHERE else ""
        if "entity" in outline.sorts:
            steps = {step: about for step, (_, about) in OF_ENTITY.items()}
            for step, about in (steps | ({_OF_A_RECORD: "The type in its record."} if typed else {})).items():
                yield f"{root}.{step}", outline_of(f"{root}.{step}", fields, paths), about


def _for_hook(fields: Fields | None, paths: Paths) -> Schema:
    offered = list(_offered(fields, paths))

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
            "at": {"examples": leading_to("entity", "place")},
        },
        "additionalProperties": {"properties": {"event": {"examples": leading_to("number", "text")}}},
    }
    return {"properties": {"match": match, "when": {"items": word}, "then": {"items": word}}}
