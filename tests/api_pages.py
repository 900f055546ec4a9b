"""The pages of docs/api, made from the signatures and docstrings of each public module."""

import functools
import importlib
import inspect

import griffe

from support import ROOT
from threehearts import Data, Verb

MODULES = [
    "threehearts",
    "threehearts.maths",
    "threehearts.testing",
    "threehearts.tooling",
    *sorted(path.parent.name for path in ROOT.glob("plugins/*/plugin.py")),
]
_SIGNS = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}


@functools.cache
def _sources():
    loader = griffe.GriffeLoader(search_paths=[ROOT / "core", ROOT / "plugins"], allow_inspection=False)
    for package in {module.partition(".")[0] for module in MODULES}:
        loader.load(package)
    return loader.modules_collection


def exports(module):
    """Each name in `__all__`, with its object and griffe's reading of its source."""
    imported = importlib.import_module(module)
    for name in getattr(imported, "__all__", ()):
        source = _sources()[module][name]
        yield name, getattr(imported, name), source.final_target if source.is_alias else source


def is_content(thing):
    """The fields of records and words stand in docs/reference."""
    return inspect.isclass(thing) and issubclass(thing, Data) and thing not in (Data, Verb)


def members(source):
    """A class's own members whose names do not say that they are private."""
    own = source.members.items() if source.is_class or (source.is_module and source.path not in MODULES) else ()
    return {name: one for name, one in own if not one.is_alias and not name.startswith(("_", "model_"))}


def public_members(source):
    return {name: one for name, one in members(source).items() if one.docstring}


def _signature(function):
    words, starred = [], False
    for one in function.parameters:
        if one.kind is griffe.ParameterKind.keyword_only and not starred:
            words.append("*")
        starred |= one.kind in (griffe.ParameterKind.keyword_only, griffe.ParameterKind.var_positional)
        default = f" = {one.default}" if one.default is not None and one.kind not in _SIGNS else ""
        if one.name not in ("self", "cls") and not one.name.startswith("_"):
            words.append(f"{_SIGNS.get(one.kind, '')}{one.name}{f': {one.annotation}' * bool(one.annotation)}{default}")
    return f"({', '.join(words)})"


def _declaration(source):
    if source.is_function:
        return f"{source.name}{_signature(source)} -> {source.returns}"
    if source.is_class:
        bases = ", ".join(str(base) for base in source.bases if not str(base).startswith("_"))
        return f"class {source.name}{f'({bases})' * bool(bases)}"
    if source.is_module:
        return f"module {source.name}"
    value = str(source.value or "") if "class-attribute" in source.labels or source.parent.is_module else ""
    shown = f" = {value}" if 0 < len(value) <= 70 and not value.lower().startswith(("field(", "_")) else ""
    return f"{source.name}{f': {source.annotation}' * bool(source.annotation)}{shown}"


def _cell(text):
    return " ".join(text.split()).replace("|", r"\|")


def _entry(name, thing, source):
    lines = [_declaration(source)]
    maker = source.members.get("__init__") if source.is_class else None
    if maker and maker.docstring:
        lines.append(name + _signature(maker))
    yield from (f"## {name}", "```python\n" + "\n".join(lines) + "\n```")
    yield from (one.docstring.value for one in (source, maker) if one and one.docstring)
    if rows := [
        f"| `{_cell(_declaration(one))}` | {_cell(one.docstring.value)} |" for one in public_members(source).values()
    ]:
        yield "\n".join(("| Member | Meaning |", "|---|---|", *rows))
    if is_content(thing) and thing.model_fields.keys() - {"id", "type", *public_members(source)}:
        yield f"The [reference](../reference/{'words' if issubclass(thing, Verb) else 'kinds'}.md) has all its fields."


def pages():
    """file name -> text"""
    found = {}
    for module in MODULES:
        if entries := list(exports(module)):
            blocks = [f"# `{module}`", _sources()[module].docstring.value]
            blocks.append("This page is made from the code by `python tests/surface.py`.")
            blocks.append(", ".join(f"`{name}`" for name, _, _ in entries))
            blocks += [block for entry in entries for block in _entry(*entry)]
            found[f"{module}.md"] = "\n\n".join(blocks) + "\n"
    return found
