"""Every line, task and scene of the garden can be reached.

It is worked out from the data. Starting from nothing, whatever has conditions that could hold is reached, and what it
does becomes possible in turn. Conditions about the moment, such as the hour or the bag, are taken as possible.
"""

import functools
from collections.abc import Mapping
from typing import get_args

import pytest
from pydantic import BaseModel

from support import build, write_mod
from threehearts import Ref
from threehearts_story import Condition

ONLY_REFER = ("stagings",)  # They name a dialogue without playing it.
STEPS = ("tasks", "dialogues", "bond_scenes")


def names(annotation, kind):
    if isinstance(annotation, Ref):
        return annotation.kind == kind
    return any(names(inner, kind) for inner in get_args(annotation))


@functools.cache
def dialogue_fields(model):
    fields = model.model_fields.items()
    return {
        name for name, field in fields if any(names(one, "dialogues") for one in (field.annotation, *field.metadata))
    }


def word(verb):
    return verb.type.partition(":")[2]


def gives(value, when=(), is_dialogue=False):
    """Each fact that a value can bring about, with the conditions on the way to it."""
    if isinstance(value, Condition):
        return
    if isinstance(value, str):
        yield ("dialogues" if is_dialogue else "named", value), when
    elif isinstance(value, BaseModel):
        when += tuple(one for one in getattr(value, "when", None) or () if isinstance(one, Condition))
        if getattr(value, "type", "") == "edengo:bloom":
            yield ("named", f"{value.region}_bloomed"), when
        for name, inner in value:
            if name == "says" and hasattr(value, "rounds"):
                inner = {round: said for round, said in inner.items() if round <= value.rounds}
            yield from gives(inner, when, name in dialogue_fields(type(value)))
    elif isinstance(value, tuple | Mapping):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from gives(inner, when, is_dialogue)


class Reach:
    def __init__(self, content):
        self.content, self.facts = content, set()
        self.scene_of = {id: scene for scene in content["bond_scenes"].values() for id in scene.steps}
        pending = [
            ((kind, id) if kind in STEPS else None, fact, when)
            for kind in content
            if kind not in (*ONLY_REFER, "sprites", "sounds", "maps", "effects")
            for id, record in content[kind].items()
            for fact, when in gives(record)
        ]
        while True:
            known = len(self.facts)
            self.facts |= {("tasks", id) for id, task in content["tasks"].items() if self.opens(task)}
            self.facts |= {("bond_scenes", id) for id, one in content["bond_scenes"].items() if self.is_offered(one)}
            self.facts |= {fact for by, fact, when in pending if (by is None or by in self.facts) and self.may(when)}
            staged = (one for id, one in content["stagings"].items() if ("named", id) in self.facts)
            self.facts |= {("dialogues", one.dialogue) for one in staged}  # To play a staging is to play its dialogue.
            pending = [one for one in pending if one[1] not in self.facts]
            if len(self.facts) == known:
                return

    def opens(self, task):
        if task.id in self.scene_of:
            return ("bond_scenes", self.scene_of[task.id].id) in self.facts
        return all(("tasks", id) in self.facts for id in task.after) and self.may(task.when, task.after)

    def is_offered(self, scene):
        own = [one for one in self.content["bond_scenes"].values() if one.person == scene.person]
        before, levels = own[: own.index(scene)], self.content["garden_tuning"]["edengo:tuning"].bonds.levels
        top = next((at for at, level in enumerate(levels) if (level.scenes or 0) > len(before)), len(levels))
        asked = [one.at_least or 0 for one in scene.when if word(one) == "bond" and one.who == scene.person]
        return (
            all(("bond_scenes", one.id) in self.facts for one in before)
            and max(asked, default=0) <= top
            and self.may(scene.when)
        )

    def earlier(self, tasks):
        found = list(tasks)
        for id in found:
            found += [one for one in self.content["tasks"][id].after if one not in found]
        return found

    def may(self, conditions, after=()):
        """Nothing can ask for a task to be undone that one which it asks for has waited on."""
        undone = [one.condition.task for one in conditions if word(one) == "not" and word(one.condition) == "done"]
        done = [*after, *(one.task for one in conditions if word(one) == "done")]
        return all(map(self.may_hold, conditions)) and not (undone and set(undone) & set(self.earlier(done)))

    def may_hold(self, condition):
        match word(condition):
            case "done":
                return ("tasks", condition.task) in self.facts
            case "heard":
                return ("dialogues", condition.dialogue) in self.facts
            case "played":
                return ("bond_scenes", condition.scene) in self.facts
            case "flag":
                return ("named", condition.name) in self.facts or not condition.name.startswith("edengo:")
            case "bond":
                return (condition.at_least or 0) <= 10
            case "any_of":
                return any(map(self.may_hold, condition.conditions))
        return True

    def missing(self, owner):
        records = [(kind, id) for kind in STEPS for id in self.content[kind] if id.startswith(f"{owner}:")]
        return [id for kind, id in records if (kind, id) not in self.facts]


def lines_cut_off(content):
    """Those that follow a line whose every choice leads elsewhere."""
    return [
        id
        for id, dialogue in content["dialogues"].items()
        for line in dialogue.lines[:-1]
        if line.choices and all(choice.next and not choice.when for choice in line.choices)
    ]


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    """The whole game, since the garden also speaks of the kingdom, and a mod whose lines are out of reach."""
    mods, said = tmp_path_factory.mktemp("mods"), [{"text": "Hello."}]
    never = [
        {"type": "done", "task": "edengo:fields_song"},
        {"type": "not", "condition": {"type": "done", "task": "edengo:fields_span"}},
    ]
    topics = [
        {"dialogue": "too_late", "when": never},
        {"dialogue": "no_flag", "when": [{"type": "flag", "name": "edengo:unset"}]},
    ]
    data = {
        "dialogues": [{"id": id, "lines": said} for id in ("unused", "too_late", "no_flag", "fine")],
        "patches": [{"kind": "people", "id": "edengo:on", "append": {"topics": [*topics, {"dialogue": "fine"}]}}],
    }
    write_mod(mods, "lost", data, manifest='[requires]\nedengo = "*"')
    return build(mods).content


def test_every_line_task_and_scene_of_the_garden_can_be_reached(content):
    reach = Reach(content)
    assert reach.missing("lost") == ["lost:unused", "lost:too_late", "lost:no_flag"]
    # That one closes the story where the plugin `endings` is left out, which otherwise puts its ending in its place.
    assert reach.missing("edengo") + lines_cut_off(content) == ["edengo:school_circle"]
