"""Checks at load that each rule's hook exists, and that its paths lead where they should."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Literal

from threehearts import Content, Problem, suggest
from threehearts_rules.aiming import CROWDS, Aimed
from threehearts_rules.conditions import Matches
from threehearts_rules.fields import Path
from threehearts_rules.kinds import Rule, WithPaths
from threehearts_rules.matching import Comparison, Wanted, as_id, values_of
from threehearts_rules.outlines import Fields, Outline, Spec, fields_of_hook, is_for_rules, outline_of, sort_of_value
from threehearts_rules.paths import Paths

Finding = tuple[str, str, Literal["error", "warning"]]  # field, message, severity
_CALLED = {
    "entity": "an entity",
    "place": "a place",
    "number": "a number",
    "text": "an id or a name",
    "words": "a text that changes with the language",
    "switch": "true or false",
    "more": "a list or an object",
}
_IDS = {"on_awaken": ("subject",), "on_phase_change": ("subject",), "on_reaction": ("a", "b", "change")}


class Checker:
    def __init__(self, content: Content, scenes: Collection[str], hooks: Mapping[str, Spec], paths: Paths) -> None:
        self._content, self._scenes, self._hooks, self._paths = content, scenes, hooks, paths
        self._fields: dict[str, Fields | None] = {"": {}}
        self._outlines: dict[tuple[str, str], Outline] = {}

    def problems(self, record: WithPaths) -> list[Problem]:
        kind, hook = ("rules", record.on) if isinstance(record, Rule) else ("readouts", "")
        if isinstance(record, Rule) and (cause := self._meet_hook(hook)):
            return [self._placed(kind, record.id, "on", cause, "error")]
        return [self._placed(kind, record.id, *finding) for finding in self._findings(record, hook)]

    def _meet_hook(self, hook: str) -> str | None:
        """Why no rule can listen to it, if none can."""
        if hook and hook in self._fields:
            return None
        if hook in self._hooks and is_for_rules(hook, self._hooks[hook]):
            self._fields[hook] = fields_of_hook(hook, self._hooks[hook])
            return None
        cause = f'"{hook}" is no event of the game' if hook in self._hooks else f'there is no hook "{hook}"'
        return f"{cause}. {suggest(hook, [name for name, spec in self._hooks.items() if is_for_rules(name, spec)])}"

    def _findings(self, record: WithPaths, hook: str) -> Iterator[Finding]:
        crowds = {f"{field}.who" for field, word in record.parts(Aimed) if word.who in CROWDS}
        broken = set()
        for field, path in record.parts(Path):
            if field not in crowds and (cause := self._wrong_path(hook, path)):
                broken.add(field)
                yield field, cause, "error"
        for field, word in record.parts(Rule | Matches):
            for path, wanted in word.match.items():
                if (at := f"{field}.match.{path}".lstrip(".")) not in broken:
                    yield from ((at, *found) for found in self._wrong_values(hook, path, wanted))

    def _wrong_path(self, hook: str, path: Path) -> str | None:
        if (hook, path) not in self._outlines:
            try:
                self._outlines[hook, path] = outline_of(path, self._fields[hook], self._paths)
            except ValueError as error:
                return f"in {hook}, {error}" if hook else str(error)
        sorts = self._outlines[hook, path].sorts
        if sorts.isdisjoint((*path.leads_to, "anything")):
            return f'"{path}" is {_either(sorts)}. Write a path to {_either(path.leads_to)}.'
        return None

    def _wrong_values(self, hook: str, path: str, wanted: Wanted) -> Iterator[tuple[str, Literal["error", "warning"]]]:
        sorts, choices, is_id = self._outlines[hook, path]
        if "anything" in sorts:
            return
        if isinstance(wanted, Comparison) and wanted.is_bounded and "number" not in sorts:
            yield f'"{path}" is {_either(sorts)}, so it has no size to compare. Give a value, or a list.', "error"
        for value in (value for value in values_of(wanted) if value is not None):
            if sort_of_value(value) not in {"text" if sort == "entity" else sort for sort in sorts}:
                yield f'"{path}" is {_either(sorts)}, and never {_CALLED[sort_of_value(value)]}.', "error"
            elif choices is not None and value not in choices:
                yield f'"{path}" is never "{value}". {suggest(str(value), list(map(str, choices)))}', "error"
            elif isinstance(value, str) and (is_id or path in _IDS.get(hook, ())) and self._is_unknown(value):
                # Code may make an entity with any id, so this is no certain mistake.
                yield f'nothing has the id "{as_id(value)}". {suggest(as_id(value), self._ids)}', "warning"

    def _is_unknown(self, value: str) -> bool:
        """An id of a mod that is absent is no mistake."""
        if value == "player" or as_id(value) in self._scenes:
            return False
        if any(as_id(value) in records for records in self._content.values()):
            return False
        return ":" not in value or value.partition(":")[0] in {id.partition(":")[0] for id in self._ids}

    @cached_property
    def _ids(self) -> set[str]:
        return {"player", *self._scenes, *(id for records in self._content.values() for id in records)}

    def _placed(self, kind: str, id: str, field: str, message: str, severity: Literal["error", "warning"]) -> Problem:
        writes, near = self._content.why(f"rules:{kind}", id), field
        while not (found := [one for one in writes if not near or f"{one['field']}.".startswith(f"{near}.")]):
            near = near.rpartition(".")[0]
        mod, file, line = (found[-1][key] for key in ("mod", "file", "line"))
        return Problem(mod, file, line, "rule", f'{kind} "{id}": "{field}": {message}', severity)


def _either(sorts: Collection[str]) -> str:
    return " or ".join(called for sort, called in _CALLED.items() if sort in sorts)
