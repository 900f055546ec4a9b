"""Names the place of a text in a record, so that two texts with the same English can be told apart."""

from collections.abc import Iterator
from typing import Any

from threehearts.content.drafts import Draft, Drafts
from threehearts.content.elements import place_of
from threehearts.content.fields import descend, name_of
from threehearts.content.history import blame
from threehearts.content.locale import is_translated_text, source_of
from threehearts.problems import clean_text

Path = tuple[str, ...]


class Places:
    """Called with a string of one record, it gives `kind/id/path`."""

    __slots__ = ("_paths", "draft")

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._paths: dict[int, Path] | None = None

    def __call__(self, text: str, field: str) -> str:
        """An inherited text has its ancestor's place, so that it is translated once."""
        path, id = self.path_to(text), self.draft.id
        for write in self.draft.writes[: self.draft.first_own + 1] if path else ():
            inherited = descend(write.old, path or ())[0] if write.operator == "define" else None
            if any(one is text for one in (inherited.values() if isinstance(inherited, dict) else [inherited])):
                id = write.old["id"]
                break
        return f"{self.draft.kind}/{id}/{'.'.join(path or (field,))}"

    def path_to(self, text: str) -> Path | None:
        """None for a text that comes from elsewhere, such as a map's file."""
        if self._paths is None:
            self._paths = dict(_strings(self.draft.raw, ()))
        return self._paths.get(id(text))

    def write_of(self, text: str, *more: str) -> tuple[str, str, int] | None:
        """The mod, file and line that wrote it. `more` is the code of one of its languages."""
        path = self.path_to(text)
        if path is None:
            return None
        write = blame(self.draft.writes, place := place_of(self.draft.raw, (*path, *more)))
        return write.document.mod, write.document.file, write.document.line(write.steps_to(place))


def original_at(drafts: Drafts, kind: str, id: str, field: str) -> str:
    value = descend(drafts.by_kind[kind][id].raw, tuple(field.split(".")))[0]
    text = source_of(value) if is_translated_text(value) else value
    return clean_text(text) if isinstance(text, str) else ""


def _strings(value: Any, path: Path) -> Iterator[tuple[int, Path]]:
    if isinstance(value, str):
        yield id(value), path
    elif is_translated_text(value):
        yield from ((id(version), path) for version in value.values())
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _strings(inner, (*path, str(key)))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            if not isinstance(inner, int | float):
                yield from _strings(inner, (*path, name_of(inner, index)))
