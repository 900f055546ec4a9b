"""The public surface as the code has it. `python tests/surface.py` adds what is new to docs/api.md."""

import argparse
import dataclasses
import enum
import importlib
import inspect
import re
from collections import defaultdict

from pydantic import BaseModel

from support import ROOT, build
from threehearts import Data, Verb
from threehearts.cli.parsing import _ever_more_commands, parser_of
from threehearts_tools.reference.catalog import Catalog

PAGE = ROOT / "docs/api.md"
MODULES = [
    "threehearts",
    "threehearts.maths",
    "threehearts.testing",
    "threehearts.tooling",
    *sorted(path.parent.name for path in ROOT.glob("plugins/*/plugin.py")),
]
# These also have members that only the core and the built-in plugins may use.
ONLY = {
    "Game": "cached close component content despawn digest emit entities finish go guarded has_component has_scene "
    "held hook input open outcome panels paused player pressed random scene seed settings shell spawn state text tick "
    "has_state jump jumped return_home set_run_aside",
    "Frame": "ambient camera circle light line look picture quad rect sprite swarm text",
    "Shell": "lang loops notify play save_soon wait_for",
    "Session": "advance close console faults game poll ready running shell use_bot",
    "Mod": "id loaded",
    "Grid": "fits height is_wall map middle_of nearest_free places reach tile_at width",
}
_ROW = re.compile(r"\| `(.+?)` \|(.*)\|")


def _parameters(function):
    return [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]


def _members(name, thing):
    """Rows for one exported name."""
    if inspect.isfunction(thing):
        yield f"{name}()", _parameters(thing)
    elif not inspect.isclass(thing):
        yield name, []
    elif issubclass(thing, enum.Enum):
        yield name, list(thing.__members__)
    else:
        is_model = issubclass(thing, BaseModel)
        fields = list(thing.model_fields) if is_model else list(getattr(thing, "_fields", ()))
        if dataclasses.is_dataclass(thing):
            fields = [field.name for field in dataclasses.fields(thing)]
        own = [key for key in vars(thing) if not key.startswith(("_", "model_")) and key not in fields]
        if name.endswith("State"):  # What a plugin keeps may be read, but its shape is the plugin's to change.
            fields, own = [], []
        elif is_model and not issubclass(thing, Verb):  # A record's fields stand under its kind.
            fields, own = [], ["check"] * (name == "Record")
        kept = ONLY[name].split() if name in ONLY else [*fields, *own]
        assert name not in ONLY or all(_is_member(thing, key) for key in kept), name
        methods = [key for key in kept if inspect.isfunction(getattr(thing, key, None))]
        yield name, [key for key in kept if key not in methods]
        for key in methods:
            yield f"{name}.{key}()", _parameters(getattr(thing, key))


def _is_member(thing, key):
    source = inspect.getsource(thing)
    return hasattr(thing, key) or bool(re.search(rf"self\.{key}\b[^\n]*=|^    {key}:", source, re.MULTILINE))


def _fields(model, path="", seen=()):
    for name, field in model.model_fields.items():
        yield path + (field.alias or name)
        pending = [field.annotation]
        while pending:
            inner = pending.pop()
            pending += getattr(inner, "__args__", ())
            if inspect.isclass(inner) and issubclass(inner, Data) and not issubclass(inner, Verb) and inner not in seen:
                yield from _fields(inner, f"{path}{field.alias or name}.", (*seen, inner))


def _commands(parser, path):
    flags = [action.option_strings[-1] for action in parser._actions if action.option_strings and action.dest != "help"]
    yield path, flags
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                yield from _commands(inner, f"{path} {name}")


def current():
    """section -> name -> its arguments, fields or flags"""
    built, found = build(), defaultdict(dict)
    catalog = Catalog(built)
    for module in map(importlib.import_module, MODULES):
        for name in getattr(module, "__all__", ()):
            found[f"`{module.__name__}`"].update(_members(name, getattr(module, name)))
    for name, caller in sorted(vars(built._rules.hook).items()):
        found["Hooks"][name] = list(caller.spec.argnames)
    for kind, model in catalog.kinds.items():
        found["Content kinds"][kind] = list(dict.fromkeys(_fields(model)))
    for family, verbs in catalog.verbs.items():
        for id, verb in verbs.items():
            if not re.search(r"\.act_\d\.", verb.__module__):  # An act's set pieces serve its own story alone.
                found["Words"][f"{family.__name__} {id}"] = [
                    name for name in dict.fromkeys(_fields(verb)) if name != "type"
                ]
    found["Commands"].update(
        _commands(
            parser_of({one.name: one for more in _ever_more_commands([]) for one in more}.values()), "threehearts"
        )
    )
    found["Scenes and bots"] = {"scenes": list(built.scenes), "bots": list(built.bots)}
    return found


def listed():
    found = defaultdict(dict)
    for section in PAGE.read_text(encoding="utf-8").split("\n## ")[1:]:
        for name, members in _ROW.findall(section):
            found[section.partition("\n")[0]][name] = members.split()
    return found


def lacking(wanted, there):
    return [
        (section, name, member)
        for section, rows in wanted.items()
        for name, members in rows.items()
        for member in (
            [""] if name not in there[section] else [one for one in members if one not in there[section][name]]
        )
    ]


if __name__ == "__main__":
    now = current()
    if gone := lacking(listed(), now):
        raise SystemExit(f"These are public and may not go: {gone}")
    text = PAGE.read_text(encoding="utf-8").split("\n## ")[0]
    for section, rows in now.items():
        text += f"\n## {section}\n\n| Name | Has |\n|---|---|\n"
        text += "".join(f"| `{name}` | {' '.join(members)} |\n" for name, members in rows.items())
    PAGE.write_text(text, encoding="utf-8")
