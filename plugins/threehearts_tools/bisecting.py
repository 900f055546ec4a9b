"""Finds the fewest mods with which a recording still faults."""

import itertools
import logging
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path

from threehearts import Input, Refusal, Session, Settings, Shell
from threehearts.tooling import Fault, Playback, Recording, Selection

_MOST_SMALLER_SETS = 200


@dataclass(frozen=True)
class Trial:
    recording: Recording
    selection: Selection
    settings: Settings
    drawing: bool = False
    wanted: Fault | None = None  # Without it, any fault counts.

    def run(self, ids: Iterable[str]) -> Fault | None:
        """In a process of its own, since a mod's globals and monkey patches would outlive it in this one."""
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        with ProcessPoolExecutor(1, context) as pool:
            try:
                return pool.submit(self._quietly, tuple(ids)).result()
            except BrokenProcessPool:
                return None

    def _quietly(self, ids: tuple[str, ...]) -> Fault | None:
        logging.disable()
        with (
            Path(os.devnull).open("w", encoding="utf-8") as nowhere,
            redirect_stdout(nowhere),
            redirect_stderr(nowhere),
        ):
            try:
                return self._replay(ids)
            except Refusal:
                return None  # The game does not start with these mods.

    def _replay(self, ids: tuple[str, ...]) -> Fault | None:
        recording = self.recording
        shell = Shell(self.settings.model_copy(deep=True))
        session = Playback(recording, replace(self.selection, only=ids), shell, exactly=False).session
        while session.running and not self._fault_in(session):
            session.advance(Input())
            if self.drawing:
                session.game.draw()
        session.live.snapshot()  # State that cannot be saved is a fault too.
        return self._fault_in(session)

    def _fault_in(self, session: Session) -> Fault | None:
        faults = session.faults
        return faults.get((self.wanted.mod, self.wanted.hook)) if self.wanted else next(iter(faults.values()), None)


def smallest_set(
    requires: Mapping[str, Iterable[str]], culprit: str, faults: Callable[[list[str]], bool]
) -> tuple[list[str], bool]:
    """The fewest mods of `requires` for which `faults` holds, as it does for all, and whether fewer were ruled out."""
    tried = {tuple(requires): True}

    def completed(ids: Iterable[str]) -> list[str]:
        chosen, pending = set(), [culprit, *ids]
        while pending:
            if (id := pending.pop()) in requires and id not in chosen:
                chosen.add(id)
                pending += requires[id]
        return [id for id in requires if id in chosen]

    def still_faults(ids: Iterable[str]) -> bool:
        key = tuple(completed(ids))
        if key not in tried:
            tried[key] = faults(list(key))
        return tried[key]

    base = completed(())
    if still_faults(()):
        return base, True
    others = [id for id in requires if id not in base]
    best = completed(_shrunk(others, still_faults))
    # No one mod can leave that set, but an altogether different one may be smaller.
    budget = len(tried) + max(_MOST_SMALLER_SETS, len(others))
    for size in range(1, len(best) - len(base)):
        for ids in itertools.combinations(others, size):
            if len(completed(ids)) == len(base) + size:
                if len(tried) >= budget:
                    return best, False
                if still_faults(ids):
                    return completed(ids), True
    return best, True


def _shrunk(ids: list[str], still_faults: Callable[[list[str]], bool]) -> list[str]:
    """Delta debugging: drop halves, then quarters, down to single mods."""
    size = len(ids)
    while size > 1:
        size = (size + 1) // 2
        for chunk in [ids[start : start + size] for start in range(0, len(ids), size)]:
            rest = [id for id in ids if id not in chunk]
            if still_faults(rest):
                ids = rest
    return ids
