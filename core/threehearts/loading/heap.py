"""Hides loaded content from the garbage collector, whose pass over it would show as a hitch."""

import functools
import gc
from collections.abc import Iterator
from contextlib import contextmanager

from threehearts.collecting import uncollected

LOADS_A_COLLECTION = 8
_YOUNG_OBJECTS = 10_000  # More than a frame's description, which is freed whole and needs no collecting.


@functools.cache
def _freeze_once() -> None:
    """A process's first load is mostly its code, which stays."""
    gc.freeze()


@contextmanager
def loading() -> Iterator[None]:
    with uncollected():
        try:
            yield
        finally:
            _freeze_once()


class Freezer:
    """What a later load replaces is frozen garbage, so every few loads it is all thawed and collected."""

    def __init__(self) -> None:
        self._load: int | None = None
        self._loads = 0
        self._scenes: set[str] = set()

    @contextmanager
    def reloading(self) -> Iterator[None]:
        """What it loads is frozen before the collector has had a look."""
        with loading():
            yield
            if self._load is not None:
                gc.freeze()

    def freeze(self, load: int, scene: str) -> None:
        """After each load, and on the first visit to each scene, which may import and compile much more."""
        if load != self._load:
            if self._loads and self._loads % LOADS_A_COLLECTION == 0:
                gc.unfreeze()
                gc.collect()
            self._load, self._loads, self._scenes = load, self._loads + 1, {scene}
            gc.freeze()
            gc.set_threshold(_YOUNG_OBJECTS)
        elif scene not in self._scenes:
            self._scenes.add(scene)
            gc.collect()
            gc.freeze()
