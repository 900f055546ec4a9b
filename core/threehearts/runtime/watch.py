"""Tells when watched files have changed and their editor has finished with them."""

import logging
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

from threehearts.mods.files import is_litter
from threehearts.paths import folded
from threehearts.problems import describe

log = logging.getLogger("threehearts")

QUIET_SECONDS = 0.015
# A file that is empty or gone is usually halfway through a save.
GAP_SECONDS = 0.4
_POLL_SECONDS = 0.25
_CHANGES = ("created", "modified", "moved", "deleted", "events_lost")
# Asked for by class, or the system would also report each of the files that a reload reads.
_WANTED = [kind for kind in vars(events).values() if getattr(kind, "event_type", None) in _CHANGES]


class Watcher(events.FileSystemEventHandler):
    def __init__(self, folders: Iterable[Path]) -> None:
        places = sorted({(place if place.is_dir() else place.parent).resolve() for place in folders})
        self.folders = [place for place in places if not any(parent in places for parent in place.parents)]
        self._changed: dict[Path, bool] = {}  # path -> whether it was there before its first event
        self._last_event = 0.0
        try:
            self._observer = self._start(Observer())
        except OSError as error:
            log.warning("Files cannot be watched (%s), so they are polled instead.", describe(error))
            self._observer = self._start(PollingObserver(timeout=_POLL_SECONDS))

    def _start(self, observer: BaseObserver) -> BaseObserver:
        try:
            for folder in self.folders:
                observer.schedule(self, str(folder), recursive=True, event_filter=_WANTED)
            observer.start()
        except OSError:
            observer.stop()
            raise
        return observer

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if event.event_type not in _CHANGES or (event.is_directory and event.event_type == "modified"):
            return
        # A save by rename names the real file only as the destination.
        for name, existed in ((event.src_path, event.event_type != "created"), (event.dest_path, False)):
            if path := self._watched(Path(os.fsdecode(name))):
                self._last_event = time.monotonic()
                self._changed.setdefault(path, existed)

    def catch_up(self, since: float) -> None:
        """Count the files that were written between that time and the start of the watch."""
        now = time.time()  # A file from the future, as an archive may hold, is no edit.
        for top, folders, files in (step for folder in self.folders for step in os.walk(folder)):
            folders[:] = [name for name in folders if not is_litter(name)]
            for path in (Path(top, name) for name in files if not is_litter(name)):
                with suppress(OSError):
                    if since < path.stat().st_mtime <= now:
                        self._changed.setdefault(path, True)

    def _watched(self, path: Path) -> Path | None:
        """The path under its folder as that was given. macOS reports the disk's spelling, which may differ."""
        for folder in sorted(self.folders, key=lambda folder: not path.is_relative_to(folder)):
            top, below = path.parts[: len(folder.parts)], path.parts[len(folder.parts) :]
            if folded(str(Path(*top))) == folded(str(folder)):
                return None if any(map(is_litter, below)) else folder.joinpath(*below)
        return None

    def settled(self) -> list[Path]:
        """The paths that changed since the last call, once things have gone quiet."""
        changed = dict(self._changed)  # Before the time is read: the observer's thread writes the time first.
        quiet = time.monotonic() - self._last_event
        if quiet < QUIET_SECONDS:
            return []
        if quiet < GAP_SECONDS and any(_in_gap(path, existed) for path, existed in changed.items()):
            return []
        for path in changed:
            del self._changed[path]
        return list(changed)

    def stop(self) -> None:
        self._observer.stop()
        self._observer.join()


def _in_gap(path: Path, existed: bool) -> bool:
    try:
        return path.stat().st_size == 0 and not path.is_dir()
    except OSError:
        return existed
