"""Remembers which records have passed their `check`, so that a reload runs only those that an edit can have changed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import is_
from typing import Any

from threehearts.content.records import Content, R
from threehearts.content.schema import Record


@dataclass
class _Passed:
    """The records of one kind that had no flaw, and all the records of each kind that their checks looked at."""

    former: object
    records: dict[str, Record] = field(default_factory=dict)
    seen: dict[str, list[Record]] = field(default_factory=dict)


_latest: dict[tuple[str, str], _Passed] = {}  # by language and kind


class Checks(Content):
    """The content as one kind's checks see it. It notes what they look at."""

    def __init__(self, content: Content, lang: str, kind: str) -> None:
        vars(self).update(vars(content))
        passed, former = _latest.get((lang, kind)), content._renames.former
        if not (passed and passed.former == former and all(map(self._is_as_it_was, passed.seen.items()))):
            passed = _latest[lang, kind] = _Passed(former)
        self._passed, self._lasting = passed, True
        self._key_of = {model: key for key, model in content._kinds.items()}

    def has_passed(self, record: Record) -> bool:
        return self._passed.records.get(record.id) is record

    def note_passed(self, record: Record) -> None:
        if self._lasting:
            self._passed.records[record.id] = record

    def _is_as_it_was(self, seen: tuple[str, list[Record]]) -> bool:
        now, then = self._by_name.get(seen[0]), seen[1]
        return now is not None and len(now) == len(then) and all(map(is_, now.values(), then))

    def of(self, model: type[R]) -> Mapping[str, R]:
        return self[self._key_of[model]]

    def __getitem__(self, kind: str) -> Mapping[str, Any]:
        if kind not in self._passed.seen:
            if kind not in self._by_name:
                self._lasting = False  # A later load may have it.
            self._passed.seen[kind] = list(self._by_name[kind].values())
        return self._by_name[kind]

    # What these answer can change while every record stays the same.

    def why(self, kind: str, id: str, field: str = "") -> list[dict[str, Any]]:
        self._lasting = False
        return super().why(kind, id, field)

    def original(self, kind: str, id: str, field: str) -> str:
        self._lasting = False
        return super().original(kind, id, field)

    def __iter__(self) -> Iterator[str]:
        self._lasting = False
        return super().__iter__()
