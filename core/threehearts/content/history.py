"""Who wrote what. It places errors, and answers `content why`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from threehearts.content.document import Document, Steps
from threehearts.content.elements import follow, step_to
from threehearts.content.fields import ABSENT, descend
from threehearts.content.locale import is_translated_text
from threehearts.problems import Problem


@dataclass(frozen=True, eq=False)
class Write:
    operator: str  # "define", or a patch's
    path: tuple[str, ...]  # in the record as it then was, with list elements by id or index
    place: Steps  # the same, in steps that hold when a list is rearranged
    document: Document
    at: Steps  # where the written value stands in the document
    old: Any
    new: Any
    chosen: tuple[Any, ...] = ()  # The operand, if a setting gave it.
    erases: bool = False  # Arithmetic whose result does not depend on what was there.
    taken: Mapping[str | int, str] | None = None  # For "remove": the step to each thing, and what identifies it.
    key_of: Callable[[Any], str] | None = None  # What identifies an element of that list.

    def touches(self, place: Steps) -> bool:
        shared = min(len(place), len(self.place))
        return self.place[:shared] == place[:shared]

    def inherits(self, place: Steps) -> bool:
        """For a definition, whether the value at `place` is its parent's very own."""
        old = follow(self.old, place)[0]
        return old is not ABSENT and old is follow(self.new, place)[0] and len(self._keys(place)) < len(place)

    def steps_to(self, place: Steps) -> Steps:
        return self.at + self._keys(place)

    def _keys(self, place: Steps) -> Steps:
        inner = place[len(self.place) :]
        keys = follow(self.new, inner)[1]
        return descend(descend(self.document.value, self.at)[0], keys + inner[len(keys) :])[1]


def blame(writes: list[Write], place: Steps) -> Write:
    """The last write that gave the value at `place`, or for a missing one the object that lacks it."""
    touching = [write for write in writes if write.touches(place)]
    # A definition is merged into its parent, so it answers only for what it spells out.
    while len(touching) > 1 and touching[-1].operator == "define":
        if not touching[-1].inherits(place):
            break
        touching.pop()
    spelt = [write for write in touching if write.operator != "remove" or len(place) <= len(write.place)]
    return (spelt or touching or writes)[-1]


def explain(writes: list[Write], field: Steps) -> Iterator[dict[str, Any]]:
    """Every write to the place `field` and what lies under it, oldest first."""
    for write in writes:
        if not write.touches(field):
            continue
        inner = field[len(write.place) :]
        given = descend(write.document.value, write.at)[0] if write.operator == "define" else write.new
        places = [inner] if write.operator in ("append", "remove") else list(_leaves(follow(given, inner)[0], inner))
        if write.operator == "set":  # What it leaves out of an object goes back to its default.
            places += _leaves(follow(write.old, inner)[0], inner)
        for place in dict.fromkeys(places):
            (old, old_keys), (new, keys) = follow(write.old, place), follow(write.new, place)
            names = descend(write.old, old_keys)[2] if new is ABSENT else descend(write.new, keys)[2]
            if place == ("extends",):
                new, names = given["extends"], ("extends",)
            if (inner and old == new and write.operator == "remove") or (old is new is ABSENT):
                continue
            yield {
                "field": ".".join(write.path + names),
                "mod": write.document.mod,
                "file": write.document.file,
                "line": write.document.line(write.steps_to(write.place + place)),
                "old": None if old is ABSENT else old,
                "new": None if new is ABSENT else new,
            }


def _leaves(value: Any, place: Steps) -> Iterator[Steps]:
    if isinstance(value, dict) and value and not is_translated_text(value):
        for key, element in value.items():
            yield from _leaves(element, (*place, str(key)))
    elif isinstance(value, list) and value and all(isinstance(element, dict) for element in value):
        for index, element in enumerate(value):
            yield from _leaves(element, (*place, step_to(value, index)))
    elif value is not ABSENT:
        yield place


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
