"""Plays a patch, and counts the work of each tick and frame."""

import copy
import dataclasses
import gc
import json
import sys
import threading
from contextlib import contextmanager, suppress
from contextvars import copy_context

from pydantic import ValidationError

from bounds.samples import SAMPLES
from bounds.values import FILES
from support import ROOT, build, loaded, write_mod
from threehearts import Content, Frame, testing
from threehearts.content.context import Lookups
from threehearts.content.document import Document, sign
from threehearts.content.limits import measure, wild_numbers
from threehearts.content.patches import Operation, Operator, Patch
from threehearts.content.records import Records
from threehearts.content.selectors import PatchError, Walk, parse_path
from threehearts_rules.fields import HAS_EVENT

# For one tick or one frame. An ordinary tick makes some thousands of calls.
MOST_CALLS = 3_000_000
MOST_SHAPES = 400_000
MOST_BYTES = 64 * 2**20  # of a picture, a sound or a snapshot
SHORT_CAVE = [{"kind": "depth_bands", "id": f"alchemy:{band}", "set": {"forks": 1}} for band in ("upper", "lower")]
_FONT = {  # No built-in plugin has a record of one.
    "data/fonts.json": '{"fonts": [{"id": "sample", "file": "sample.ttf"}]}',
    "sample.ttf": (ROOT / "assets/art/fonts/NotoSans.ttf").read_bytes(),
}
SETTINGS = [
    {"id": "switch", "name": "Switch", "default": False},
    {"id": "number", "name": "Number", "default": 1, "min": 0.5, "max": 3},
    {"id": "choice", "name": "Choice", "default": "a", "choices": ["a", "b"]},
]
_ANYWHERE = Patch(Document("wild", "", None, {}, ()), (), {}, 0)  # It stands in no file.


class TooMuchWork(KeyboardInterrupt):
    """The one kind of error that the game does not take for a plugin's fault."""


class Trial(testing.Play):
    def __init__(self, built, scene, seed, patience):
        self._built, self.patience, self.calls, self._painted = built, patience, 0, set()
        built._rules.guards.set_off({})
        built._rules.guards.set_hidden(set())
        with self.counting():
            super().__init__(scene, seed=seed)

    def _load(self):
        return self._built

    @contextmanager
    def counting(self):
        def count(frame, event, argument):
            self.calls += 1
            if self.calls > MOST_CALLS:
                raise TooMuchWork(f"over {MOST_CALLS:,} calls, the last to {frame.f_code.co_qualname}")

        before, self.calls = sys.gettrace(), 0
        sys.settrace(count)
        threading.settrace(count)  # Caves are made in the background.
        try:
            yield
        finally:
            sys.settrace(before)
            threading.settrace(None)

    def advance(self, given):
        with self.counting():
            super().advance(given)
        self._fail_on_fault()

    def look(self):
        with self.counting():
            frame = self.game.draw()
        self._fail_on_fault()
        shapes = [shape for layer in frame.layers for shape in layer]
        assert len(shapes) + len(frame.lights) <= MOST_SHAPES
        pictures = [one for one in shapes if isinstance(one, Frame.Picture) and one.key not in self._painted]
        for picture in pictures[len(pictures) // 2 :][:1] + pictures[-1:] if len(self._painted) < 4 else ():
            self._painted.add(picture.key)
            assert picture.paint().nbytes <= MOST_BYTES
        return self

    def save(self):
        snapshot = self.game.snapshot()
        self._fail_on_fault()
        text = snapshot.model_dump_json()
        assert len(text) <= MOST_BYTES
        type(snapshot).model_validate_json(text)


class Bench:
    """A whole load takes most of a second, so a patch is tried on its one record, and loaded only if it then fails."""

    def __init__(self, folder):
        self._folder = folder
        self.build = self.load()
        self._drafts = self.build.content._explain.args[0]
        self.kinds, self.verbs = self._drafts._kinds, self._drafts._context.verbs
        # Compiling the cave's kernel is no work of any data's, so it is done before anything is counted.
        for picture in testing.Play("alchemy:expedition", folder).step(9).game.draw().layers[0]:
            if isinstance(picture, Frame.Picture):
                picture.paint()
        gc.freeze()  # Or every full collection would walk through the content.

    def load(self, *patches, **data):
        """None if the mod is refused."""
        data = {"patches": [*SHORT_CAVE, *patches], "settings": SETTINGS, **SAMPLES, **data}
        write_mod(self._folder, "wild", json.dumps(data), manifest="", files=FILES | _FONT)
        built = build(self._folder)
        return built if loaded(built) == ["wild"] else None

    def patched(self, patch):
        """None if the record is refused. What is let through may still be refused by `load`."""
        kind, id, context = patch["kind"], patch["id"], self._drafts._context
        model, draft = self.kinds[kind], self._drafts.by_kind[kind][id]
        raw, context.lookups = draft.raw, Lookups()
        try:
            for path, value in sign(patch["set"], "wild").items():
                operation = Operation(_ANYWHERE, "set", path, parse_path(str(path), "wild"), value, False, False, 0)
                raw = Operator(operation, walk := Walk(context, _ANYWHERE.author)).apply(raw, model)
                if walk.misses:
                    return None
            record = None if measure(raw)[1] else model.model_validate(raw, context=context)
        except (PatchError, ValidationError):
            return None
        if record is None or any(wild_numbers(record)):
            return None
        built = self.replacing(kind, {**self.build.content[kind], id: record})
        total = model.total_limit and sum(one.adds_to_total(built.content) for one in built.content[kind].values())
        return None if any(record.check(built.content)) or (total and total > model.total_limit[0]) else built

    def word(self, model, raw):
        """None if it is refused."""
        self._drafts._context.lookups = Lookups()
        as_in_a_rule = copy_context()
        as_in_a_rule.run(HAS_EVENT.set, True)
        with suppress(ValidationError):
            return as_in_a_rule.run(model.model_validate, sign(raw, "wild"), context=self._drafts._context)

    def replacing(self, kind, records, built=None):
        built = copy.copy(built or self.build)
        was = built.content
        every = {key: Records(found) for key, found in {**was, kind: records}.items()}
        built.content = Content(self._drafts._context, every, was.why, was.original)
        built._rules = dataclasses.replace(built._rules, content=built.content, cache={})
        return built
