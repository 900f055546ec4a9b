"""Applies a load's patches to one record after another, and reports those that fail, match nothing or collide."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from threehearts.content.conflicts import Conflicts, Side, side_of
from threehearts.content.context import Context
from threehearts.content.dependence import Dependence, Unusable, names_a_setting
from threehearts.content.document import Steps, Written
from threehearts.content.elements import Author, follow
from threehearts.content.fields import ABSENT
from threehearts.content.history import Write, partial_sets
from threehearts.content.limits import MAX_SELECTED, measure
from threehearts.content.patches import Operation, Operator, Patch
from threehearts.content.schema import MAX_NUMBER
from threehearts.content.selectors import Miss, PatchError, Spot, Walk, is_wide, parse_path
from threehearts.content.settings import Setting, is_number
from threehearts.problems import Problem

_OPTIONAL = 'If it may be absent, add "optional": true.'


@dataclass
class Patched:
    """A record on its way through its patches."""

    id: str
    label: str
    model: type
    raw: dict[str, Any]
    writes: list[Write]
    deleted_by: Patch | None = None
    applied: list[Patch] = field(default_factory=list)


class _TooMuch(PatchError):
    pass


class Patcher:
    def __init__(self, context: Context, dependence: Dependence, problems: list[Problem]) -> None:
        self._context, self._dependence, self._problems = context, dependence, problems
        self._game = {id for id, mod in context.mods.items() if mod.is_part_of_game}
        self._conflicts = Conflicts()
        self._prepared: dict[Patch, list[Operation] | None] = {}  # None for one that does not apply.
        self._reached: set[Patch] = set()
        # For an operation, or one thing that it removes: the first record in which it missed, or None once it hit.
        self._outcomes: dict[tuple[Operation, int | None], tuple[str, Miss] | None] = {}
        self._told: set[tuple[Patch, Steps]] = set()
        self._partial: dict[tuple[str, str, int], Problem] = {}  # One a line, however many records it reaches.
        self._spent: Counter[str] = Counter()
        self._required: dict[str, set[str]] = {}

    def patch(self, record: Patched, patches: Iterable[Patch], *, quietly: bool = False) -> None:
        first = len(record.writes)
        for patch in patches:
            if (operations := self._prepare(patch, record.model)) is None or self._is_spent(patch):
                continue
            walk = partial(self._walk, patch, record)
            try:
                if record.deleted_by:
                    if not (quietly or patch.reaches_all or patch.body.get("delete")):
                        self._too_late(patch, record.deleted_by, record)
                elif self._selects(patch, walk(), record):
                    record.applied.append(patch)
                    for operation in operations:
                        self._operate(operation, walk(wide=operation.wide), record, quietly=quietly)
                    record.deleted_by = patch if patch.body.get("delete") else None
            except _TooMuch as error:
                self._tell(patch, patch.at, "limit", str(error))
        if not quietly:
            self._review(record, record.writes[first:])

    def admit(self, selector: Patch, model: type, records: int) -> None:
        """The least that a patch for "*" will cost is counted first, so that far too many are refused at once."""
        operations = self._prepare(selector, model)
        try:
            if operations is not None and not self._is_spent(selector):
                self._spend(selector.document.mod, records * (1 + len(operations)))
        except _TooMuch as error:
            self._tell(selector, selector.at, "limit", str(error))

    def _prepare(self, patch: Patch, model: type) -> list[Operation] | None:
        if patch not in self._prepared:
            self._prepared[patch] = self._operations(patch, model)
        return self._prepared[patch]

    def finish(self) -> None:
        """Only once every record is patched is it known what matched nothing."""
        for patch, operations in self._prepared.items():
            if operations is not None and not (
                patch in self._reached or patch.body.get("optional") or self._is_spent(patch)
            ):
                fix = 'Check its "where". ' if patch.body.get("where") else ""
                message = f"this patch matches no record of {patch.body['kind']}. {fix}{_OPTIONAL}"
                self._tell(patch, (*patch.at, "where"), "unmatched", message, warning=True)
        for (operation, part), outcome in self._outcomes.items():
            if outcome:
                self._missed(operation, *outcome, is_thing=part is not None)
        self._problems += (*self._partial.values(), *self._conflicts.problems())

    def _operations(self, patch: Patch, model: type) -> list[Operation] | None:
        """Every part is looked at, also of a patch that is switched off, so that its mistakes show at once."""
        applies, operations = True, []
        parts: list[tuple[str, Written, Any]] = [
            ("if_setting", name, test) for name, test in patch.body.get("if_setting", {}).items()
        ]
        for operator, path, operand in (*parts, *patch.operations()):
            try:
                if model is Setting and (operator == "if_setting" or names_a_setting(operand)):
                    raise PatchError("a patch to a setting cannot depend on a setting. Patch the other records.")
                if operator == "if_setting":
                    applies &= self._dependence.holds(patch, path, operand)
                else:
                    operations.append(self._operation(patch, operator, path, operand))
            except PatchError as error:
                applies, is_absent = False, isinstance(error, Unusable)
                if str(error) and not (is_absent and patch.body.get("optional")):
                    code = "reference" if is_absent else "patch"
                    self._tell(patch, (*patch.at, operator, path), code, f'{operator} "{path}": {error}')
        return operations if applies else None

    def _operation(self, patch: Patch, operator: str, path: Written, operand: Any) -> Operation:
        steps = parse_path(str(path), patch.document.mod)
        if steps[0] in ("id", "extends"):
            raise PatchError(f'"{steps[0]}" cannot be patched. Make a new record that extends this one.')
        calculates = operator in ("add", "multiply")
        if chosen := (calculates or operator == "set") and names_a_setting(operand):
            operand = self._dependence.operand(patch, operand, number=calculates)
        if calculates and isinstance(operand, dict):
            fix = 'Reach into an object with a dotted path, like "base_stats.hp".'
            raise PatchError(f'needs a number, or {{"setting": "its_name"}}. {fix}')
        if calculates and not (is_number(operand) and abs(operand) <= MAX_NUMBER):
            raise PatchError(f"needs a number of at most {MAX_NUMBER:,}, without quotes.")
        wide = patch.reaches_all or is_wide(steps)
        size = measure({"": operand})[0] - 1 if wide else 0
        return Operation(patch, operator, path, steps, operand, wide, chosen, size)

    def _walk(self, patch: Patch, record: Patched, *, wide: bool = False) -> Walk:
        sees, taker = partial(self._sees, patch, record.id), partial(_taker, record.writes)
        return Walk(self._context, patch.author, sees, taker, partial(self._spend, patch.document.mod), wide)

    def _sees(self, patch: Patch, id: str, other: Author) -> bool:
        """Whether a change is there whenever the patch applies, so that its author must have counted with it."""
        mod = patch.document.mod
        certain = (mod, id.partition(":")[0], *patch.document.value.get("only_with", ()))
        is_there = other.mod in self._game or any(other.mod in self._with_required(one) for one in certain)
        return other.mod == mod or (is_there and not other.by_setting)

    def _with_required(self, mod: str) -> set[str]:
        if not self._required:
            for id, one in self._context.mods.items():
                self._required[id] = {id}.union(*(self._required.get(other, ()) for other in one.manifest.requires))
        return self._required[mod]

    def _is_spent(self, patch: Patch) -> bool:
        return self._spent[patch.document.mod] > MAX_SELECTED

    def _spend(self, mod: str, work: int) -> None:
        self._spent[mod] += work
        if self._spent[mod] > MAX_SELECTED:
            fix = 'Use fewer patches with "*".'
            raise _TooMuch(f"the mod's selectors look at over {MAX_SELECTED:,} values, which is the limit. {fix}")

    def _selects(self, patch: Patch, walk: Walk, record: Patched) -> bool:
        try:
            if "where" in patch.body and not walk.matches(Spot(record.raw, record.model), patch.body["where"]):
                return False
        except _TooMuch:
            raise
        except PatchError as error:
            self._prepared[patch] = None
            self._tell(patch, (*patch.at, "where"), "patch", f'"where": {error}')
            return False
        self._reached.add(patch)
        return True

    def _operate(self, operation: Operation, walk: Walk, record: Patched, *, quietly: bool) -> None:
        operator, walk.setting = Operator(operation, walk), operation.operator == "set"
        try:
            record.raw = operator.apply(record.raw, record.model)
        except _TooMuch:
            raise
        except PatchError as error:
            self._tell(operation.patch, operation.at, "patch", _about(operation, record.label, error))
            return
        record.writes += operator.writes
        if quietly:
            return
        missed = None
        if walk.misses and not operator.writes and not operator.passed_over:
            missed = min(walk.misses, key=lambda miss: not miss.gone)
        elif not operator.writes and operation.wide and operation.operator != "remove" and operation.operand != []:
            missed = Miss(lambda: "there is nothing there.")
        for part, miss in ((None, missed), *operator.passed_over.items()):
            # What another mod has taken away is no mistake. Two mods may also remove the same thing.
            if miss is None or (miss.by and miss.by.mod != walk.author.mod):
                self._outcomes[operation, part] = None
            else:
                self._outcomes.setdefault((operation, part), (record.label, miss))
        for miss in walk.misses if operation.operator != "remove" else ():
            if miss.by and miss.by.mod != walk.author.mod:
                self._thwarted(operation, miss, miss.by, record)

    def _thwarted(self, operation: Operation, miss: Miss, by: Author, record: Patched) -> None:
        patch, mod = operation.patch, operation.patch.document.mod
        if operation.wide or by.by_setting or patch.body.get("optional"):
            theirs = [write for write in record.writes if write.document.mod == by.mod and write.operator != "define"]
            write = next((one for one in reversed(theirs) if one.path[0] == operation.steps[0]), theirs[-1])
            message = f'"{mod}" cannot {operation.operator} "{operation.path}" after the patch of "{by.mod}": {miss}'
            self._conflicts.add(record.label, side_of(write), Side(patch.document, operation.at), message)
        else:
            message = f'{_about(operation, record.label, miss)} A patch of "{by.mod}" has changed it. {_OPTIONAL}'
            self._tell(patch, operation.at, "patch", message)

    def _too_late(self, patch: Patch, deleter: Patch, record: Patched) -> None:
        self._reached.add(patch)
        if patch.body.get("optional") or deleter.author.by_setting or deleter.reaches_all:
            self._deleted(record, deleter, patch)
        else:
            cause = f'there is no "{record.id}" in {patch.body["kind"]} to patch. "{deleter.document.mod}" deletes it.'
            self._tell(patch, (*patch.at, "id"), "reference", f"{cause} {_OPTIONAL}")

    def _deleted(self, record: Patched, deleter: Patch, patch: Patch) -> None:
        message = f'"{deleter.document.mod}" deletes it, so the patch of "{patch.document.mod}" has no effect.'
        sides = Side(patch.document, patch.at), Side(deleter.document, (*deleter.at, "delete"))
        self._conflicts.add(record.label, *sides, message)

    def _review(self, record: Patched, writes: list[Write]) -> None:
        if record.deleted_by:
            for patch in record.applied:
                if not patch.reaches_all and patch.document.mod not in self._game:
                    self._deleted(record, record.deleted_by, patch)
        else:
            self._conflicts.look_through(record.label, writes, self._game)
            for problem in partial_sets(record.label, writes):
                self._partial.setdefault((problem.mod, problem.file, problem.line), problem)

    def _missed(self, operation: Operation, label: str, miss: Miss, *, is_thing: bool) -> None:
        patch, optional = operation.patch, operation.patch.body.get("optional")
        if not miss.gone:
            self._tell(patch, operation.at, "patch", _about(operation, label, miss), warning=bool(optional))
        elif not optional and (operation.wide or is_thing):
            message = f'{operation.operator} "{operation.path}" matches nothing. In {label}, {miss} {_OPTIONAL}'
            self._problems.append(patch.document.problem(operation.at, "unmatched", message, warning=True))
        elif not optional:
            self._tell(patch, operation.at, "patch", _about(operation, label, miss))

    def _tell(self, patch: Patch, at: Steps, code: str, message: str, *, warning: bool = False) -> None:
        """Once, however many records the patch reaches."""
        if (patch, at) not in self._told:
            self._told.add((patch, at))
            self._problems.append(patch.document.problem(at, code, message, warning=warning))


def _about(operation: Operation, label: str, error: PatchError) -> str:
    return f'{label}: {operation.operator} "{operation.path}": {error}'


def _taker(writes: list[Write], place: Steps) -> Author | None:
    for write in reversed(writes):
        if write.operator in ("set", "remove") and write.place == place[: len(write.place)]:
            old, new = (follow(value, place[len(write.place) :])[0] for value in (write.old, write.new))
            if old not in (ABSENT, None) and new in (ABSENT, None):
                patch = follow(write.document.value, write.at[:2])[0]
                return Author(write.document.mod, bool(patch.get("if_setting")))
    return None
