"""Checks at load that each rule's hook exists, and that its paths lead where they should."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Literal

from threehearts import Content, Entity, Problem, suggest
from threehearts_rules.aiming import Aimed
from threehearts_rules.conditions import Counter, Matches
from threehearts_rules.damage_actions import OnTheHit
from threehearts_rules.fields import CROWDS, Path, parts_of
from threehearts_rules.flow_actions import ChangeCounter, Signal
from threehearts_rules.kinds import Readout, Rule, WithPaths
from threehearts_rules.matching import Comparison, Wanted, as_id, tests_in
from threehearts_rules.numbers import Amount, IdFrom, chosen_id
from threehearts_rules.outlines import (
    CALLED,
    Fields,
    Outline,
    Spec,
    either,
    fields_of_hook,
    is_for_rules,
    outline_of,
    sort_of_value,
)
from threehearts_rules.paths import Paths
from threehearts_rules.show_actions import Notice, Popup

Finding = tuple[str, str, Literal["error", "warning"]]  # field, message, severity
_IDS = {"on_awaken": ("subject",), "on_phase_change": ("subject",), "on_reaction": ("a", "b", "change")}
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_OVER = "a readout over entities"  # It stands in for a hook.
_SURELY_MEANT = 0.8  # How alike two names are when one is a slip for the other.
_MOST_SLIPS = 50  # Each is compared with every name.


class Checker:
    def __init__(self, content: Content, scenes: Collection[str], hooks: Mapping[str, Spec], paths: Paths) -> None:
        self._content, self._scenes, self._hooks, self._paths = content, scenes, hooks, paths
        self._fields: dict[str, Fields | None] = {"": {}, _OVER: {"entity": Entity}}
        self._outlines: dict[tuple[str, str], Outline] = {}
        self._named: dict[type, set[str]] = {}
        self._slips: dict[tuple[str, type], str | None] = {}

    def problems(self, record: WithPaths) -> list[Problem]:
        kind, hook = (
            ("rules", record.on)
            if isinstance(record, Rule)
            else ("readouts", _OVER if getattr(record, "over", None) else "")
        )
        if isinstance(record, Rule) and (cause := self._meet_hook(hook)):
            return [self._placed(kind, record.id, "on", cause, "error")]
        return [self._placed(kind, record.id, *finding) for finding in self._findings(record, hook)]

    def _meet_hook(self, hook: str) -> str | None:
        """Why no rule can listen to it, if none can."""
        if hook in self._hooks and hook in self._fields:
            return None
        if hook in self._hooks and is_for_rules(hook, self._hooks[hook]):
            self._fields[hook] = fields_of_hook(hook, self._hooks[hook])
            return None
        cause = f'"{hook}" is no event of the game' if hook in self._hooks else f'there is no hook "{hook}"'
        names = sorted(name for name, spec in self._hooks.items() if is_for_rules(name, spec))
        # Without the "on_", which makes any two look alike.
        bare = {name.removeprefix("on_"): name for name in names}
        if close := difflib.get_close_matches(hook.removeprefix("on_")[:100].lower(), bare, n=1):
            return f'{cause}. Did you mean "{bare[close[0]]}"?'
        return f"{cause}. Choose from: {', '.join(names)}."

    def _findings(self, record: WithPaths, hook: str) -> Iterator[Finding]:
        if isinstance(record, Rule):
            yield from _misfits(record)
        yield from self._unknown_names(record)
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
                self._outlines[hook, path] = outline_of(path, self._fields[hook], self._paths.kinds)
            except ValueError as error:
                return f"in {hook}, {error}" if hook else str(error)
        return self._outlines[hook, path].misfit(path, path.leads_to)

    def _unknown_names(self, record: WithPaths) -> Iterator[Finding]:
        for field, word in record.parts(Notice | Popup | Readout):
            for name in dict.fromkeys(_PLACEHOLDER.findall(word.text)):
                if name not in word.values:
                    yield (
                        f"{field}.text".lstrip("."),
                        f'"{{{name}}}" has no value. Add "{name}" to "values".',
                        "warning",
                    )
        for field, word in record.parts(Counter | Amount):
            key, name = ("name", word.name) if isinstance(word, Counter) else ("counter", word.counter)
            if name and (meant := self._slip_for(name, ChangeCounter)):
                yield f"{field}.{key}", f'no action changes the counter "{name}". Did you mean "{meant}"?', "warning"
        for field, word in record.parts(IdFrom):
            setting = self._content["settings"].get(word.setting)
            if setting and not setting.choices:
                yield f"{field}.setting", f'"{setting.id}" has no "choices". List the ids there.', "error"
            for id in (chosen_id(setting.id, choice.id) for choice in setting.choices) if setting else ():
                if not id.endswith(":none") and self._is_unknown(id):
                    yield f"{field}.setting", f'nothing has the id "{id}". {suggest(id, self._ids)}', "warning"

    def _slip_for(self, name: str, action: type[ChangeCounter | Signal]) -> str | None:
        """Code may change any counter and raise any signal, so only a near miss is taken for a mistake."""
        if action not in self._named:
            self._named[action] = {
                word.name for rule in self._content.of(Rule).values() for _, word in rule.parts(action)
            }
        if name in self._named[action]:
            return None
        if (name, action) not in self._slips and len(self._slips) < _MOST_SLIPS:
            owner, _, bare = name.partition(":")
            own = [one.partition(":")[2] for one in self._named[action] if one.startswith(f"{owner}:")]
            close = difflib.get_close_matches(bare[:100], own, n=1, cutoff=_SURELY_MEANT)
            is_slip = close and not any(isinstance(word, action) and word.name == name for word in self._elsewhere)
            self._slips[name, action] = f"{owner}:{close[0]}" if is_slip else None
        return self._slips.get((name, action))

    @cached_property
    def _elsewhere(self) -> list[ChangeCounter | Signal]:
        """Those in dialogues and the like too. It is slow, and so asked only about a likely slip."""
        records = (record for records in self._content.values() for record in records.values())
        return [part for record in records for _, part in parts_of(record) if isinstance(part, ChangeCounter | Signal)]

    def _wrong_values(self, hook: str, path: str, wanted: Wanted) -> Iterator[tuple[str, Literal["error", "warning"]]]:
        sorts, choices, is_id = self._outlines[hook, path]
        if "anything" in sorts:
            return
        written = {"text" if sort == "entity" else sort for sort in sorts}
        for value in (value for value in tests_in(wanted) if value is not None):
            if isinstance(value, Comparison):
                if value.is_bounded and "number" not in sorts:
                    yield (
                        f'"{path}" is {either(sorts)}, so it has no size to compare. Give a value, or a list.',
                        "error",
                    )
                if value.starts_with is not None and "text" not in written:
                    yield f'"{path}" is {either(sorts)}, and only an id or a name starts with something.', "error"
            elif sort_of_value(value) not in written:
                fix = ' Write it without quotes, or as limits like {"above": 10}.' if written == {"number"} else ""
                yield f'"{path}" is {either(sorts)}, and never {CALLED[sort_of_value(value)]}.{fix}', "error"
            elif choices is not None and value not in choices:
                yield f'"{path}" is never "{value}". {suggest(str(value), list(map(str, choices)))}', "error"
            elif not isinstance(value, str):
                continue
            elif (hook, path) == ("on_signal", "name"):
                if meant := self._slip_for(as_id(value), Signal):
                    yield f'no action raises the signal "{as_id(value)}". Did you mean "{meant}"?', "warning"
            elif (is_id or path in _IDS.get(hook, ()) or (path == "attack" and ":" in value)) and self._is_unknown(
                value
            ):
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


def _misfits(rule: Rule) -> Iterator[Finding]:
    if rule.interval and rule.on != "on_tick":
        yield "interval", 'only a rule on "on_tick" has one. To fire less often, use "cooldown" or "every".', "error"
    for field, _ in rule.parts(OnTheHit)[:1]:
        if rule.on != "on_damage":
            yield field, f'there is no hit to change in "{rule.on}". Put it in a rule on "on_damage".', "error"
        elif rule.delay:
            yield "delay", "the hit has landed by then, and cannot be changed. Make these two rules.", "error"
