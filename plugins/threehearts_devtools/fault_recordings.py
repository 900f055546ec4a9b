"""Writes a recording that leads up to each fault, off the tick."""

import contextlib
import logging
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from threehearts import Profiles, Refusal, Session
from threehearts.tooling import Fault, Observer, Recording, log_path
from threehearts_devtools.timeline import Timeline

MOST_KEPT = 10


class FaultRecordings(Observer):
    def __init__(self, session: Session) -> None:
        self._shell = session.shell
        self._timeline = session.shell.find(Timeline) or Timeline(session, rewindable=False)
        self._writer = ThreadPoolExecutor(1, "faults")
        self._recorded: set[Fault] = set()
        session.live.observers.append(self)
        for fault in session.faults.values():
            self.faulted(fault)

    def faulted(self, fault: Fault) -> None:
        if fault not in self._recorded and not self._shell.find(Profiles):  # The title screen has no past.
            self._recorded.add(fault)
            path = log_path().with_name(re.sub(r"[^\w-]", "_", f"fault-{fault.mod}-{fault.hook}")[:100] + ".json")
            self._writer.submit(_write, self._timeline.lead_up(), path)
            self._shell.notify(f"A recording that leads up to it is in {path}", warning=True)

    def close(self) -> None:
        self._writer.shutdown()


def _write(make: Callable[[], Recording], path: Path) -> None:
    try:
        make().write(path)
    except Refusal as refusal:
        logging.getLogger("threehearts").warning("%s", refusal)
    with contextlib.suppress(OSError):
        for old in sorted(path.parent.glob("fault-*.json"), key=lambda one: one.stat().st_mtime_ns)[:-MOST_KEPT]:
            old.unlink()
