"""The reference pages: hooks, kinds of content and words."""

import dataclasses
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from threehearts import Event, Record, Verb
from threehearts_tools.reference.catalog import Catalog
from threehearts_tools.reference.descriptions import field_description, summary
from threehearts_tools.reference.shapes import Shapes, target_of
from threehearts_tools.reference.wording import accepts, as_code

_NOTE = "`threehearts reference` writes this page from the code, so change the docstrings there."
_LONGEST_DEFAULT = 80


def reference_pages(catalog: Catalog) -> dict[str, str]:
    writer = _Writer(catalog)
    pages = {"hooks.md": _hooks(catalog), "kinds.md": writer.kinds(), "words.md": writer.words()}
    return {name: "\n\n".join(filter(None, blocks)) + "\n" for name, blocks in pages.items()}


def _table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in (header, *rows)]
    return "\n".join((lines[0], "|---" * len(header) + "|", *lines[1:])) if lines[1:] else ""


def _type_name(annotation: Any) -> str:
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    return re.sub(r"\b(\w+\.)+", "", text)


def _subclasses(base: type) -> Iterator[type]:
    subclass: type
    for subclass in base.__subclasses__():
        # Classes from before a reload linger until they are collected.
        if getattr(sys.modules.get(subclass.__module__), subclass.__name__, None) is subclass:
            yield subclass
        yield from _subclasses(subclass)


def _signature(function: Callable[..., Any]) -> str:
    signature = inspect.signature(function)

    def typed(annotation: Any, sign: str) -> str:
        return "" if annotation is signature.empty else sign + _type_name(annotation)

    arguments = [name + typed(one.annotation, ": ") for name, one in signature.parameters.items() if name != "self"]
    return f"{function.__name__}({', '.join(arguments)}){typed(signature.return_annotation, ' -> ')}"


def _hooks(catalog: Catalog) -> Iterator[str]:
    yield from ("# Hooks", _NOTE, "Mark a function of the same name with `@hookimpl`. It may leave out any argument.")
    events = {getattr(event, "hook", ""): event for event in _subclasses(Event)}
    for hook in catalog.hooks:
        yield f"## {hook.__name__}"
        yield f"`{_signature(hook)}`, from {catalog.owner_of(hook)}"
        yield summary(hook)
        if (event := events.get(hook.__name__)) and dataclasses.is_dataclass(event):
            rows = [
                (f"`{field.name}`", f"`{_type_name(field.type)}`", field_description(event, field.name))
                for field in dataclasses.fields(event)
            ]
            for name, member in vars(event).items():
                if isinstance(member, property) and member.fget:
                    rows.append((f"`{name}`", f"`{_signature(member.fget).partition('-> ')[2]}`", summary(member)))
                elif inspect.isfunction(member) and not name.startswith("_") and not hasattr(Event, name):
                    rows.append((f"`{name}()`", "method", summary(member)))
            yield from (summary(event), _table(("Of the event", "Type", "Meaning"), rows))


class _Writer:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.shapes = catalog, Shapes(catalog)
        for model in (*catalog.kinds.values(), *catalog.verbs):
            self.shapes.model(model)

    def kinds(self) -> Iterator[str]:
        yield from ("# Kinds of content", _NOTE)
        yield "Every record has an `id`, and may have `extends` and `formerly`. A field with no default is required."
        yield ", ".join(f"[{kind}](#{kind})" for kind in self.catalog.kinds)
        for kind, model in self.catalog.kinds.items():
            yield from (f"## {kind}", f"From {self.catalog.owner_of(model)}. {summary(model)}".strip())
            yield self._fields(model)
        yield "## Parts of records"
        for name, part in sorted(self.shapes.models.items()):
            if not issubclass(part, Verb) and part not in self.catalog.kinds.values():
                yield from (f"### {name}", summary(part), self._fields(part))

    def words(self) -> Iterator[str]:
        yield from ("# Words", _NOTE)
        yield 'Write a word as `{"type": "hp_below", "fraction": 0.3}`, or as `"approach"` if it needs no field.'
        families = {name: model for name, model in sorted(self.shapes.models.items()) if Verb in model.__bases__}
        yield ", ".join(map(self._link, families))
        for name, family in families.items():
            yield from (f"## {name}", summary(family))
            methods = [f"`{_signature(getattr(family, method))}`" for method in sorted(family.__abstractmethods__)]
            yield f"A word of your own defines {' and '.join(methods)}." if methods else ""
            for id, word in sorted(self.catalog.verbs.get(family, {}).items()):  # type: ignore[arg-type]
                yield from (f"### `{id}`", summary(word), self._fields(word))

    def _link(self, name: str) -> str:
        model = self.shapes.models[name]
        kind = next((kind for kind, known in self.catalog.kinds.items() if known is model), None)
        page = "words.md" if issubclass(model, Verb) else "kinds.md"
        return f"[{model.__name__}]({page}#{kind or name.replace('.', '').lower()})"

    def _fields(self, model: Any) -> str:
        schema = self.shapes.definitions[target_of(self.shapes.model(model))]
        implied = (
            ("id", "extends", "formerly") if issubclass(model, Record) else ("type",) if issubclass(model, Verb) else ()
        )
        rows = []
        for name, field in schema["properties"].items():
            if name not in implied:
                default = as_code(field["default"]) if "default" in field else ""
                if name not in schema.get("required", ()) and not 0 < len(default) <= _LONGEST_DEFAULT:
                    default = "optional"
                takes = accepts(field, self.shapes, self._link)
                rows.append((f"`{name}`", takes, default, field.get("description", "")))
        return _table(("Field", "Takes", "Default", "Meaning"), rows)
