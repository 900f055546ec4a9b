"""Finds where one mod's patch discards or defeats another's, and names both."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from threehearts.content.document import Document, Steps
from threehearts.content.elements import follow
from threehearts.content.fields import ABSENT
from threehearts.content.history import Write
from threehearts.problems import Problem

_SWAP = "Change the load order to swap them."
_VERBS = {"set": "sets", "add": "adds to", "multiply": "multiplies", "append": "appends to", "remove": "removes from"}


class Side(NamedTuple):
    document: Document
    at: Steps


@dataclass
class _Node:
    """The writes at one place of a record that still count, and those under it."""

    writes: list[Write] = field(default_factory=list)
    last_set: Write | None = None
    removed: dict[str, Write] = field(default_factory=dict)  # by what identifies the thing
    below: dict[str | int, "_Node"] = field(default_factory=dict)

    def all_writes(self) -> Iterator[Write]:
        yield from self.writes
        for node in self.below.values():
            yield from node.all_writes()


class Conflicts:
    """Two selectors may meet in thousands of records, so each pair of operations is reported once."""

    def __init__(self) -> None:
        self._found: dict[tuple[Side, Side], tuple[str, dict[str, None]]] = {}

    def add(self, label: str, earlier: Side, later: Side, message: str) -> None:
        if earlier.document.mod != later.document.mod:
            self._found.setdefault((earlier, later), (message, {}))[1][label] = None

    def look_through(self, label: str, writes: list[Write], game: set[str]) -> None:
        """What the parts of the `game` patch in is its content, which any mod may remove."""
        if len({write.document.mod for write in writes}) > 1:
            for earlier, later in _defeats(writes):
                if later.operator != "remove" or earlier.document.mod not in game:
                    self.add(label, side_of(earlier), side_of(later), _message(earlier, later))

    def problems(self) -> Iterator[Problem]:
        for sides, (message, labels) in self._found.items():
            subject = next(iter(labels)) + (f" and {len(labels) - 1} more" if len(labels) > 1 else "")
            for document, at in sides:
                yield document.problem(at, "conflict", f"{subject}: {message}", warning=True)


def side_of(write: Write) -> Side:
    return Side(write.document, write.at[:4])


def _message(earlier: Write, later: Write) -> str:
    loser, winner = earlier.document.mod, later.document.mod
    if earlier.operator == later.operator == "set":
        field = ".".join(later.path + earlier.path[len(later.path) :])
        return f'"{loser}" and "{winner}" both set "{field}", and "{winner}" wins. {_SWAP}'
    return f"{_deed(earlier)}, but then {_deed(later)}, which undoes that. {_SWAP}"


def _deed(write: Write) -> str:
    path = write.path[:-1] if write.operator == "append" else write.path
    return f'"{write.document.mod}" {_VERBS[write.operator]} "{".".join(path)}"'


def _defeats(writes: list[Write]) -> Iterator[tuple[Write, Write]]:
    """A write is dropped once it has been replaced, so the cost is linear."""
    root = _Node()
    for later in writes:
        nodes, replaces = [root], later.operator == "set" or later.erases
        for step in later.place:
            nodes.append(nodes[-1].below.setdefault(step, _Node()))
        parent, node = nodes[-2:]
        lost = [later.place] if replaces and later.old != later.new else []
        lost += [(*later.place, step) for step in later.taken or ()]
        for above in filter(None, (one.last_set for one in (nodes[:-1] if replaces else nodes))):
            if any(follow(above.new, place[len(above.place) :])[0] is not ABSENT for place in lost):
                yield above, later
        if parent.removed and later.operator in ("set", "append"):
            key_of = next(iter(parent.removed.values())).key_of
            if remover := parent.removed.get(key_of(later.new) if key_of else str(later.place[-1])):
                yield remover, later
        if replaces:
            yield from ((earlier, later) for earlier in node.all_writes() if _is_undone(earlier, later))
            node = parent.below[later.place[-1]] = _Node(last_set=later if later.operator == "set" else None)
        for step, key in (later.taken or {}).items():
            node.removed[key] = later
            yield from ((earlier, later) for earlier in node.below.pop(step, _Node()).all_writes())
        node.writes.append(later)


def _is_undone(earlier: Write, later: Write) -> bool:
    inner = earlier.place[len(later.place) :]
    after: Any = follow(later.new, inner)[0]
    if earlier.taken is None:
        return bool(after != follow(later.old, inner)[0])
    keys = map(earlier.key_of or str, after) if isinstance(after, list | dict) else ()
    return not set(earlier.taken.values()).isdisjoint(keys)
