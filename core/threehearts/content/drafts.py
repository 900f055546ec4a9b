"""Gathers records and patches from the data files, and works them into raw records that are ready to validate."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from threehearts.content.context import Context
from threehearts.content.dependence import Dependence
from threehearts.content.document import Document, Steps, qualify
from threehearts.content.fields import ABSENT
from threehearts.content.history import Write
from threehearts.content.kinds import Kinds
from threehearts.content.limits import MAX_OPERATIONS, MAX_RECORDS
from threehearts.content.patcher import Patched, Patcher
from threehearts.content.patches import OPERATORS, PATCH_FIELDS, Patch, merge
from threehearts.problems import Problem, nearest, suggest

_NAME = re.compile(r"\w[\w-]*")
_MAX_ANCESTORS = 64
_TESTS = {"where": '{"type": "boss"}', "if_setting": '{"hard": true}'}


@dataclass(slots=True)
class Draft:
    kind: str
    id: str
    document: Document
    at: Steps
    body: dict[str, Any]
    patches: list[Patch] = field(default_factory=list)
    deleted_by: Patch | None = None
    raw: dict[str, Any] | None = None  # After inheritance and patches; None if it could not be worked out.
    writes: list[Write] = field(default_factory=list)
    first_own: int = 0  # The writes before this one are its ancestors'.
    worked: bool = False
    selected: bool = False  # A patch for "*" has reached it.
    unselected: Patched | None = None  # What it would be without those, once a record extends it.

    @property
    def label(self) -> str:
        return f'{self.kind} "{self.id}"'


class Drafts:
    def __init__(self, kinds: Kinds, context: Context, dependence: Dependence) -> None:
        self._kinds, self._context = kinds, context
        self._patches: list[Patch] = []
        self.by_kind: dict[str, dict[str, Draft]] = {kind: {} for kind in kinds}
        self._counts: Counter[tuple[str, ...]] = Counter()  # A mod's records, and its operations on each record.
        self.problems: list[Problem] = []
        self.uses: list[tuple[Document, Steps, str]] = []  # Where a mod extends or patches an id.
        self._selectors: dict[str, list[Patch]] = {kind: [] for kind in kinds}
        self._patcher = Patcher(context, dependence, self.problems)

    def add(self, document: Document) -> None:
        if document.value is None:
            return
        if not isinstance(document.value, dict):
            self._complain(document, (), "invalid", 'a data file is one object, like {"sprites": [...]}.')
            return
        needed = document.value.get("only_with", [])
        if not isinstance(needed, list) or not all(isinstance(id, str) for id in needed):
            self._complain(document, ("only_with",), "invalid", '"only_with" is a list of ids, like ["world"].')
            return
        if any(id not in self._context.mods for id in needed):
            return
        for kind, entries in document.value.items():
            if kind in ("$schema", "only_with"):
                continue
            key = kind if kind == "patches" else self._key_of(document, (kind,), kind)
            if key is None:
                self._unknown_kind(document, (kind,), kind)
            elif not isinstance(entries, list):
                self._complain(document, (kind,), "invalid", f'"{kind}" must be a list. Put [ and ] round its entries.')
            else:
                for index, body in enumerate(entries):
                    if not isinstance(body, dict) or not isinstance(body.get("id"), str):
                        message = f'each entry of "{kind}" is an object with an id, like {{"id": "my_thing", ...}}.'
                        self._complain(document, (kind, index), "invalid", message)
                    elif kind == "patches":
                        self._patches.append(Patch(document, (kind, index), body, len(self._patches)))
                    else:
                        self._add_record(document, key, (kind, index), body)

    def work_out(self, read_settings: Callable[[], None]) -> None:
        """Call once, after every document is in: a mod may use content that loads after it."""
        for patch in self._patches:
            self._aim(patch)
        for kind in sorted(self.by_kind, key=lambda kind: kind != "settings"):  # Other patches depend on them.
            for patch in self._selectors[kind]:
                self._patcher.admit(patch, self._kinds[kind], len(self.by_kind[kind]))
            for draft in self.by_kind[kind].values():
                self._work(draft, ())
            if kind == "settings":
                read_settings()
        self._patcher.finish()

    @property
    def selecting(self) -> set[str]:
        """The mods that have a patch for "*"."""
        return {patch.document.mod for patches in self._selectors.values() for patch in patches}

    def _complain(self, document: Document, at: Steps, code: str, message: str) -> None:
        self.problems.append(document.problem(at, code, message))

    def _key_of(self, document: Document, at: Steps, name: str) -> str | None:
        keys = self._kinds.meant(name, document.mod, self._context.builds_on[document.mod])
        if len(keys) > 1:
            names = " or ".join(f'"{self._kinds.whole_name(key)}"' for key in keys)
            self._complain(document, at, "unknown-kind", f'two plugins have a kind "{name}". Write {names}.')
        return keys[0] if keys else None

    def _unknown_kind(self, document: Document, at: Steps, kind: str) -> None:
        known = [*self._kinds, "patches"]
        absent = [id for id in self._context.mods[document.mod].manifest.optional if id not in self._context.mods]
        if absent:  # It may be content for an optional plugin that is not here, however like a slip it looks.
            if nearest(kind, known):
                message = f'kind "{kind}" is passed over, as "{absent[0]}" is not loaded. {suggest(kind, known)}'
                self.problems.append(document.problem(at, "unknown-kind", message, warning=True))
            return
        if (provider := self._kinds.provider_of(kind)) and provider not in self._context.mods:
            fix = f'It belongs to the plugin "{provider}". Add {provider} = "*" under [requires].'
        elif nearest(kind, known):
            fix = suggest(kind, known)
        else:
            fix = "No plugin that is loaded provides it. Name one that does."
        self._complain(document, at, "unknown-kind", f'unknown kind "{kind}". {fix}')

    def _add_record(self, document: Document, kind: str, place: Steps, body: dict[str, Any]) -> None:
        id, at = qualify(body["id"]), (*place, "id")
        owner, _, name = id.partition(":")
        if owner != document.mod:
            message = f'{kind} "{id}": a mod can only define its own records. Drop "{owner}:", or use "patches".'
            self._complain(document, at, "invalid", message)
        elif not _NAME.fullmatch(name):
            self._complain(document, at, "invalid", f'{kind} "{name}": write an id with letters, digits, "_" and "-".')
        elif twin := self.by_kind[kind].get(id):
            first = f"{twin.document.file}:{twin.document.line((*twin.at, 'id'))}"
            self._complain(
                document, at, "duplicate", f"{twin.label} is defined twice, here and at {first}. Rename one."
            )
        elif self._has_room((owner,), 1, MAX_RECORDS, document, at, "records"):
            self.by_kind[kind][id] = Draft(kind, id, document, place, body)

    def _has_room(self, key: tuple[str, ...], more: int, most: int, document: Document, at: Steps, what: str) -> bool:
        """It complains only of the first that does not fit."""
        before = self._counts[key]
        self._counts[key] += more
        if before <= most < before + more:
            self._complain(document, at, "limit", f"the mod has over {most:,} {what}, which is the limit. Remove some.")
        return before + more <= most

    def _aim(self, patch: Patch) -> None:
        document, body = patch.document, patch.body
        before = len(self.problems)
        for key, value in body.items():
            if key not in PATCH_FIELDS:
                message = f'unknown field "{key}" in a patch. {suggest(key, PATCH_FIELDS)}'
                self._complain(document, (*patch.at, key), "unknown-field", message)
            elif key in OPERATORS and not isinstance(value, dict):
                message = f'"{key}" must be an object of paths and values, like {{"base_stats.hp": 80}}.'
                self._complain(document, (*patch.at, key), "invalid", message)
            elif key in _TESTS and not isinstance(value, dict):
                self._complain(document, (*patch.at, key), "invalid", f'"{key}" must be an object like {_TESTS[key]}.')
            elif key in ("delete", "optional") and not isinstance(value, bool):
                self._complain(document, (*patch.at, key), "invalid", f'"{key}" must be true or false.')
        kind, id = body.get("kind"), qualify(body["id"])
        if not isinstance(kind, str):
            self._complain(document, patch.at, "invalid", 'a patch needs its "kind", like "kind": "sprites".')
        if not isinstance(kind, str) or len(self.problems) > before:
            return
        # The id says which of two kinds of one name is meant.
        namesakes = [key for whole, key in self._kinds.whole_names.items() if kind in (whole, whole.partition(":")[2])]
        holding = [key for key in namesakes if self._context.renames.in_kind(key, id) in self.by_kind[key]]
        kind = holding[0] if len(holding) == 1 else self._key_of(document, (*patch.at, "kind"), kind) or kind
        id = self._context.renames.in_kind(kind, id)
        draft, count = self.by_kind.get(kind, {}).get(id), len(list(patch.operations()))
        if draft or (patch.reaches_all and kind in self._kinds):
            what = f"changes to {draft.label if draft else f'every record of {kind}'}"
            if self._has_room((document.mod, kind, id), count, MAX_OPERATIONS, document, patch.at, what):
                self.uses += [(document, (*patch.at, "id"), id)] if draft else []
                (draft.patches if draft else self._selectors[kind]).append(patch)
        elif body.get("optional"):
            pass
        elif kind not in self._kinds:
            self._unknown_kind(document, (*patch.at, "kind"), kind)
        else:
            hint = suggest(id, self.by_kind[kind])
            message = f'there is no "{id}" in {kind} to patch. {hint} If it may be absent, add "optional": true.'
            self._complain(document, (*patch.at, "id"), "reference", message)

    def _work(self, draft: Draft, descendants: tuple[str, ...]) -> None:
        if draft.worked:
            return
        draft.worked = True
        model, inherited = self._kinds[draft.kind], ABSENT
        if "extends" in draft.body:
            parent = self._parent(draft, descendants)
            if parent is None or parent.raw is None:
                return
            inherited, writes = self._heritage(parent)
            draft.writes = list(writes)
        own = {**draft.body, "id": draft.id}
        own.pop("formerly", None)
        if inherited is not ABSENT:
            del own["extends"]
            own = {**merge(inherited, own, model, self._context), "id": draft.id}
        draft.raw = own
        draft.first_own = len(draft.writes)
        draft.writes.append(Write("define", (), (), draft.document, draft.at, inherited, draft.raw))
        if patches := [*self._selectors[draft.kind], *draft.patches]:
            record = Patched(draft.id, draft.label, model, draft.raw, draft.writes)
            self._patcher.patch(record, sorted(patches, key=lambda patch: patch.order))
            draft.raw, draft.deleted_by = record.raw, record.deleted_by
            draft.selected = any(patch.reaches_all for patch in record.applied)

    def _heritage(self, parent: Draft) -> tuple[Any, list[Write]]:
        """A patch for "*" meets each record itself, so what it did to the parent is not handed down."""
        if not parent.selected:
            return parent.raw, parent.writes
        if parent.unselected is None:
            writes = parent.writes[: parent.first_own + 1]
            parent.unselected = Patched(parent.id, parent.label, self._kinds[parent.kind], writes[-1].new, writes)
            self._patcher.patch(parent.unselected, parent.patches, quietly=True)
        return parent.unselected.raw, parent.unselected.writes

    def _parent(self, draft: Draft, descendants: tuple[str, ...]) -> Draft | None:
        """A deleted record can still be extended, so that deleting one does not take its kin along."""
        name, at, siblings = draft.body["extends"], (*draft.at, "extends"), self.by_kind[draft.kind]
        id = self._context.renames.in_kind(draft.kind, qualify(name)) if isinstance(name, str) else str(name)
        chain = (*descendants, draft.id)
        if id not in siblings:
            hint = suggest(id, siblings.keys() - {draft.id})
            self._complain(draft.document, at, "reference", f'{draft.label}: there is no "{id}" to extend. {hint}')
        elif id in chain:
            circle = " extends ".join((*chain[chain.index(id) :], id))
            self._complain(draft.document, at, "reference", f'{draft.label}: a circle: {circle}. Remove one "extends".')
        elif len(chain) > _MAX_ANCESTORS:
            message = f"{draft.label}: over {_MAX_ANCESTORS} records extend each other in a row, which is the limit."
            self._complain(draft.document, at, "limit", message)
        else:
            self.uses.append((draft.document, at, id))
            self._work(siblings[id], chain)
            return siblings[id]
        return None
