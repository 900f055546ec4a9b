"""What is left behind when something goes wrong: the log, and recordings that lead up to faults."""

from __future__ import annotations

import contextlib
import logging
import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from threehearts.guards import Fault
from threehearts.paths import user_folder
from threehearts.recording import Recording

if TYPE_CHECKING:
    from threehearts.session import Session

log = logging.getLogger("threehearts")

MOST_KEPT = 10


def log_path() -> Path:
    return user_folder("logs") / "threehearts.log"


class Crash(Exception):
    """An unexpected error that has been logged, with whatever could be saved saved."""

    def __init__(self, cause: str, saved: bool) -> None:
        self.cause, self.saved, self.log = cause, saved, log_path()
        progress = "Your progress was saved." if saved else "The last save stands."
        super().__init__(f"Three Hearts stopped on an unexpected error ({cause}). {progress} See {self.log}.")


class FaultNews:
    """Tells the player of each fault once. It can also write a recording of each, off the tick."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._writer: ThreadPoolExecutor | None = None
        self._writing: list[Future[None]] = []
        self._recorded: set[Fault] = set()

    def keep_recordings(self) -> None:
        self._writer = self._writer or ThreadPoolExecutor(1, "faults")
        for fault in self._session.faults.values():
            self._record(fault)

    def announce(self) -> None:
        session, shell, guards = self._session, self._session.shell, self._session.build.guards
        if shell._muted:
            return
        news, guards.news = guards.news, []
        for fault in news:
            if session.faults.get((fault.mod, fault.hook)) != fault:
                session.faults[fault.mod, fault.hook] = fault
                self._tell(fault)
            self._record(fault)

    def _tell(self, fault: Fault) -> None:
        session, shell = self._session, self._session.shell
        shell.notify(str(fault), warning=True)
        if fault.trace:
            log.warning("Its traceback:", extra={"lines": fault.trace.splitlines()})
        if shell.interactive:
            shell.notify(session.played.text("core.undone", mod=fault.mod, log=log_path()))
        session.saving.after_a_fault()

    def _record(self, fault: Fault) -> None:
        session = self._session
        if self._writer and session.timeline and not session.shell.lobby and fault not in self._recorded:
            self._recorded.add(fault)
            path = log_path().with_name(re.sub(r"[^\w-]", "_", f"fault-{fault.mod}-{fault.hook}")[:100] + ".json")
            self._writing.append(self._writer.submit(_write, session.timeline.lead_up(), path))
            session.shell.notify(f"A recording that leads up to it is in {path}", warning=True)

    def failures(self) -> list[str]:
        done = [work for work in self._writing if work.done()]
        self._writing = [work for work in self._writing if work not in done]
        return [str(error) for work in done if (error := work.exception())]

    def close(self) -> None:
        self.announce()
        if self._writer:
            self._writer.shutdown()
            self._writer = None


def _write(make: Callable[[], Recording], path: Path) -> None:
    make().write(path)
    with contextlib.suppress(OSError):
        for old in sorted(path.parent.glob("fault-*.json"), key=lambda one: one.stat().st_mtime_ns)[:-MOST_KEPT]:
            old.unlink()
