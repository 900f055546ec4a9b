"""Restore points: earlier saves of one profile, thinned so that hours, days and weeks back remain."""

import gzip
import json
import time
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from threehearts.paths import patiently, remove_if_possible, write_atomically

Reason = Literal["sitting", "fault", "mods", "version", "trial", "restore"]

MOST_BYTES = 64 * 2**20
_NEWEST = 10
_HOUR = 3600
_SPANS = {_HOUR: 12, 24 * _HOUR: 14, 7 * 24 * _HOUR: 12}  # seconds -> how many such spans keep their first point


class RestorePoint(BaseModel):
    """An earlier save of a profile."""

    number: int
    """What `profile restore` takes. A later point has a higher one."""
    time: float = Field(ge=0, le=2**35)
    """When it was kept, in seconds since 1970."""
    reason: str
    """Why it was kept: "sitting", "fault", "mods", "version", "trial" or "restore"."""
    mods: dict[str, str]
    """The version of each mod that it was saved with."""
    size: int = 0
    """Its bytes on disk."""


class Points:
    """Each file is a line of JSON that describes the point, and then the save as it was, under gzip."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def all(self) -> list[RestorePoint]:
        """Newest first, by number: a clock can be set back."""
        found = (self._describe(number) for number in sorted(self._numbers(), reverse=True))
        return [point for point in found if point]

    def read(self, number: int) -> bytes:
        """Raises `OSError` or `ValueError`."""
        try:
            return gzip.decompress(patiently(self._path(number).read_bytes)).partition(b"\n")[2]
        except (EOFError, zlib.error) as error:
            raise ValueError(str(error)) from error

    def keep(self, save: bytes, reason: Reason, mods: Mapping[str, str]) -> None:
        number = max(self._numbers(), default=0) + 1
        about = json.dumps({"time": time.time(), "reason": reason, "mods": dict(mods)})
        write_atomically(self._path(number), gzip.compress(about.encode() + b"\n" + save, 1))
        points = self.all()
        kept = {point.number for point in thinned(points)}
        for point in points:
            if point.number not in kept:
                remove_if_possible(self._path(point.number))

    def _path(self, number: int) -> Path:
        return self.folder / f"{number}.gz"

    def _numbers(self) -> list[int]:
        return [int(path.stem) for path in self.folder.glob("*.gz") if path.stem.isdecimal()]

    def _describe(self, number: int) -> RestorePoint | None:
        try:
            with gzip.open(path := self._path(number)) as file:
                about = json.loads(file.readline())
            return RestorePoint.model_validate({**about, "number": number, "size": path.stat().st_size})
        except (OSError, EOFError, ValueError, TypeError, zlib.error):
            return None


def thinned(points: Sequence[RestorePoint], most_bytes: int = MOST_BYTES) -> list[RestorePoint]:
    """Those worth keeping, newest first. Only spans that have a point count, so a year away thins nothing."""
    numbers = {point.number for point in points[:_NEWEST]}
    for span, count in _SPANS.items():
        firsts = {point.time // span: point.number for point in points}
        numbers.update(list(firsts.values())[:count])
    kept = [point for point in points if point.number in numbers]
    while len(kept) > 1 and sum(point.size for point in kept) > most_bytes:
        # The one that is nearest to the point before it, for its age, goes first. The oldest goes last.
        gaps = {
            at: abs(kept[at].time - kept[at + 1].time) / (1 + abs(kept[0].time - kept[at].time))
            for at in range(1, len(kept) - 1)
        }
        del kept[min(gaps, key=gaps.__getitem__, default=1)]
    return kept
