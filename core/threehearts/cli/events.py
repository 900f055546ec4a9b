"""The file of `sim --events`."""

import json
from array import array
from pathlib import Path

from threehearts.problems import WrongCall, describe
from threehearts.sim.events import Event


class EventFile:
    """A listener that writes each event as a line of JSON."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._starts = array("q")  # Where each event's line begins, so that those of an undone tick can be cut off.
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("wb")
        except OSError as error:
            raise WrongCall(f"--events: {path} cannot be written: {describe(error)}.") from error

    def hear(self, tick: int, event: Event) -> None:
        self._starts.append(self._file.tell() if self._file.seekable() else 0)
        if not getattr(event, "cancelled", False):
            line = json.dumps({"tick": tick, "hook": event.hook, **event.as_record()}, default=str)
            self._file.write(f"{line}\n".encode())
            self._file.flush()

    def forget(self, count: int) -> None:
        if self._starts and self._path.is_file():
            self._file.truncate(self._file.seek(self._starts[-count:][0]))
        del self._starts[-count:]

    def close(self) -> None:
        self._file.close()
