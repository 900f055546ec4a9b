"""Remembers validated records, so that a reload pays only for what was edited."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from threehearts.content.context import Context, Lookups
from threehearts.content.drafts import Draft
from threehearts.content.schema import Record


@dataclass
class _Entry:
    inputs: tuple[Any, ...]
    lookups: Lookups
    record: Record
    names: object  # The ids, words and translations among which it last stood.


_SOURCE = attrgetter("document", "at", "place", "chosen")
_latest: dict[tuple[str, str, str], _Entry] = {}
_latest_names: dict[str, object] = {}  # by language


class Memo:
    """A record stands while the same documents write it, and all that its validators looked up is as it was."""

    def __init__(self, context: Context) -> None:
        self._context, lang = context, context.locale.lang
        # Most edits change no name. They are compared once here, and then not for each record.
        if _latest_names.get(lang) != (
            names := (context.ids, context.verbs, context.locale.inputs, context.renames.former)
        ):
            _latest_names[lang] = names
        self._names = _latest_names[lang]

    def _inputs(self, draft: Draft, model: type[Record]) -> tuple[Any, ...]:
        # An unchanged file is the very same document, so comparing these is comparing identities.
        return model, *map(_SOURCE, draft.writes)

    def recall(self, draft: Draft, model: type[Record]) -> Record | None:
        context = self._context
        entry = _latest.get((context.locale.lang, draft.kind, draft.id))
        if entry is None or entry.inputs != self._inputs(draft, model):
            return None
        lookups = entry.lookups
        if (lookups.assets or lookups.links) and not lookups.files_hold(context):
            return None
        if lookups.settings and any(context.settings.get(id) != one for id, one in lookups.settings.items()):
            return None
        if entry.names is not self._names and not lookups.names_hold(context):
            return None
        entry.names, context.lookups = self._names, lookups
        return entry.record

    def keep(self, draft: Draft, model: type[Record], record: Record) -> None:
        lookups = self._context.lookups
        entry = _Entry(self._inputs(draft, model), lookups, record, self._names)
        _latest[self._context.locale.lang, draft.kind, draft.id] = entry
