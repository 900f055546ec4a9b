"""Who wrote what. It places errors, answers `content why`, and finds mods that overwrite each other."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from threehearts.content.document import Document, Steps
from threehearts.content.fields import ABSENT, descend, name_of
from threehearts.content.locale import is_translated_text
from threehearts.problems import Problem

Path = tuple[str, ...]


@dataclass(frozen=True)
class Write:
    operator: str  # "define", or a patch's
    path: Path  # in the record, with list elements by name
    document: Document
    at: Steps  # where the written value stands in the document
    old: Any
    new: Any

    def touches(self, path: Path) -> bool:
        shared = min(len(path), len(self.path))
        return self.path[:shared] == path[:shared]

    def inherits(self, path: Path) -> bool:
        """For a definition, whether the value at `path` is its parent's very own."""
        old = descend(self.old, path)[0]
        return old is not ABSENT and old is descend(self.new, path)[0] and len(self._keys(path)) < len(path)

    def steps_to(self, path: Path) -> Steps:
        return self.at + self._keys(path)

    def _keys(self, path: Path) -> Steps:
        return descend(descend(self.document.value, self.at)[0], path[len(self.path) :])[1]


def blame(writes: list[Write], path: Path) -> Write:
    """The last write that gave the value at `path`, or for a missing one the object that lacks it."""
    touching = [write for write in writes if write.touches(path)]
    # A definition is merged into its parent, so it answers only for what it spells out.
    while len(touching) > 1 and touching[-1].operator == "define":
        if not touching[-1].inherits(path):
            break
        touching.pop()
    spelt = [write for write in touching if write.operator != "remove" or len(path) <= len(write.path)]
    return (spelt or touching or writes)[-1]


def explain(writes: list[Write], field: Path) -> Iterator[dict[str, Any]]:
    """Every write to `field` and what lies under it, oldest first."""
    for write in writes:
        if not write.touches(field):
            continue
        inner = field[len(write.path) :]
        given = descend(write.document.value, write.at)[0] if write.operator == "define" else write.new
        paths = [inner] if write.operator in ("append", "remove") else list(_leaves(descend(given, inner)[0], inner))
        if write.operator == "set":  # What it leaves out of an object goes back to its default.
            paths += _leaves(descend(write.old, inner)[0], inner)
        for path in dict.fromkeys(paths):
            old, new = descend(write.old, path)[0], descend(write.new, path)[0]
            if path == ("extends",):
                new = given["extends"]
            if (inner and old == new and write.operator == "remove") or (old is new is ABSENT):
                continue
            yield {
                "field": ".".join(write.path + path),
                "mod": write.document.mod,
                "file": write.document.file,
                "line": write.document.line(write.steps_to(write.path + path)),
                "old": None if old is ABSENT else old,
                "new": None if new is ABSENT else new,
            }


def _leaves(value: Any, path: Path) -> Iterator[Path]:
    if isinstance(value, dict) and value and not is_translated_text(value):
        for key, element in value.items():
            yield from _leaves(element, (*path, str(key)))
    elif isinstance(value, list) and value and all(isinstance(element, dict) for element in value):
        for index, element in enumerate(value):
            yield from _leaves(element, (*path, name_of(element, index)))
    elif value is not ABSENT:
        yield path


def partial_sets(label: str, writes: list[Write]) -> Iterator[Problem]:
    """`extends` merges objects but `set` replaces them, which is easy to forget."""
    for write in writes:
        if write.operator == "set" and isinstance(write.old, dict) and isinstance(write.new, dict) and write.new:
            dropped = [key for key in write.old if key not in write.new]
            if dropped and "type" not in write.new and not is_translated_text(write.new):
                field = ".".join(write.path)
                fix = f'To keep the rest, set "{field}.{next(iter(write.new))}".'
                message = f'{label}: setting all of "{field}" drops its {", ".join(dropped)}. {fix}'
                yield write.document.problem(write.at, "partial-set", message, warning=True)


def overwrites(label: str, writes: list[Write]) -> Iterator[Problem]:
    """A warning for both mods wherever one `set` undoes another mod's."""
    sets = [write for write in writes if write.operator == "set"]
    latest: dict[Path, Write] = {}
    for later in sets:
        for earlier in latest.values():
            if earlier.document.mod != later.document.mod and earlier.touches(later.path):
                field = ".".join(later.path + earlier.path[len(later.path) :])
                winner = later.document.mod
                message = (
                    f'{label}: "{earlier.document.mod}" and "{winner}" both set "{field}", and "{winner}" wins. '
                    "Change the load order to swap them."
                )
                for write in (earlier, later):
                    yield write.document.problem(write.at, "conflict", message, warning=True)
        latest[later.path] = later
