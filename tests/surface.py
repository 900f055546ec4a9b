"""The public surface as the code has it.

`python tests/surface.py` adds what is new to `release/public.txt`, from which nothing may go, and writes docs/api.
"""

import argparse
import inspect
import re
from collections import defaultdict

from api_pages import MODULES, exports, pages, public_members
from support import ROOT, build
from threehearts import Data, Event, Verb
from threehearts.cli.parsing import _ever_more_commands, parser_of
from threehearts.sim.inputs import FIXED
from threehearts_tools.reference.catalog import Catalog

LIST = ROOT / "tests/release/public.txt"
PAGES = ROOT / "docs/api"


def _parameters(function):
    return [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]


def _rows(name, thing, source):
    if inspect.isfunction(inspect.unwrap(thing)) and not inspect.isclass(thing):
        yield f"{name}()", _parameters(thing)
        return
    own = public_members(source)
    if inspect.isclass(thing) and issubclass(thing, Verb):
        own = dict.fromkeys([*thing.model_fields, *own])
    elif inspect.isclass(thing) and issubclass(thing, Event) and thing is not Event:
        own = dict.fromkeys([*own, "hook", "as_record"])
    methods = [key for key in own if inspect.isfunction(getattr(thing, key, None))]
    yield name, [key for key in own if key not in methods]
    for key in methods:
        yield f"{name}.{key}()", _parameters(getattr(thing, key))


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
    for module in MODULES:
        for export in exports(module):
            found[module].update(_rows(*export))
    found["threehearts"]["Button"] += sorted(
        {*FIXED, *(one.button for one in built.content["controls"].values())} - {None}
    )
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


def listed(file=LIST):
    found = defaultdict(dict)
    for line in file.read_text(encoding="utf-8").splitlines():
        section, name, members = (part.strip() for part in line.split("|"))
        found[section][name] = members.split()
    return found


def lacking(wanted, there):
    found = []
    for section, rows in wanted.items():
        for name, members in rows.items():
            has = there[section].get(name, there[section].get(f"{name}()"))  # A bare name may be any callable.
            found += [(section, name, one) for one in ([""] if has is None else members) if one not in (has or ())]
    return found


if __name__ == "__main__":
    now = current()
    if gone := lacking(listed(), now):
        raise SystemExit(f"These are public and may not go: {gone}")
    rows = [
        f"{section} | {name} | {' '.join(members)}".strip() for section in now for name, members in now[section].items()
    ]
    LIST.write_text("\n".join(rows) + "\n", encoding="utf-8")
    PAGES.mkdir(exist_ok=True)
    for name, text in pages().items():
        (PAGES / name).write_text(text, encoding="utf-8")
