"""Profiles on disk. Whatever happens during a write, a whole save remains."""

import contextlib
import hashlib
import json
import logging
import re
import time
import unicodedata
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from threehearts.paths import (
    folded,
    is_portable,
    move,
    patiently,
    program_name,
    remove_if_possible,
    user_folder,
    write_atomically,
)
from threehearts.problems import Refusal, WrongCall, describe
from threehearts.runtime.formats import FORMAT, upgraded
from threehearts.runtime.points import Points, Reason, RestorePoint
from threehearts.sim.snapshot import Snapshot, VersionText

log = logging.getLogger("threehearts")

_NAME = re.compile(r"\w([\w -]{0,46}\w)?")


class _Damaged(ValueError):
    pass


class _Unusable(Refusal):
    """Both the save and its backup are damaged."""


class Save(NamedTuple):
    snapshot: Snapshot
    mods: Mapping[str, str]  # id -> version, of every plugin and mod that was loaded
    data: bytes


def profile_names() -> list[str]:
    return sorted(_stems())


def _stems() -> dict[str, str]:
    """Each profile's name as the disk spells it. Some Mac disks, and copies from them, take Hangul apart."""
    folder = user_folder("saves")
    files = [*folder.glob("*.backup"), *folder.glob("*.json")]
    return {unicodedata.normalize("NFC", path.stem): path.stem for path in files if is_profile_name(path.stem)}


def is_profile_name(name: str) -> bool:
    return _NAME.fullmatch(unicodedata.normalize("NFC", name)) is not None and is_portable(name)


def _checksum(state: str) -> str:
    return hashlib.blake2b(state.encode(), digest_size=16).hexdigest()


class Profile:
    def __init__(self, name: str) -> None:
        name = unicodedata.normalize("NFC", name)
        if not is_profile_name(name):
            raise WrongCall(f'"{name}" cannot name a profile. Use up to 48 letters, digits, spaces, "_" and "-".')
        stems = _stems()
        # "Hana" opens "hana" on every system, as it must on most.
        alike = (known for known in sorted(stems) if folded(known) == folded(name))
        self.name = name if name in stems else next(alike, name)
        self.path = user_folder("saves") / f"{stems.get(self.name, name)}.json"
        self.backup = self.path.with_suffix(".backup")
        self._held = contextlib.ExitStack()
        self._writer: ThreadPoolExecutor | None = None
        self.points = Points(self.path.parent / "history" / self.path.stem)
        self._last_good: Save | None = None
        self._point_due: Reason | None = "sitting"

    @property
    def mods(self) -> Mapping[str, str]:
        """Those of the save that was last read or written."""
        return self._last_good.mods if self._last_good else {}

    @property
    def is_claimed(self) -> bool:
        return self._writer is not None

    def claim(self) -> None:
        """Become the one process that may write this profile. The system frees the lock if we are killed."""
        import filelock  # Slow to import, and most commands never write.

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._held.enter_context(filelock.FileLock(self.path.with_suffix(".lock"), blocking=False))
            for draft in (*self.path.parent.glob(f".{self.path.stem}.*.tmp"), *self.points.folder.glob(".*.tmp")):
                remove_if_possible(draft)
        except filelock.Timeout:
            message = (
                f'The profile "{self.name}" is open in another copy of the game. Close that, or use another --profile.'
            )
            raise Refusal(message) from None
        except OSError as error:
            raise Refusal(f"{self.path.parent} cannot be written: {describe(error)}.") from error
        self._writer = self._held.enter_context(ThreadPoolExecutor(1, "save"))

    def release(self) -> None:
        self._held.close()
        self._writer = None

    def read(self, warn: Callable[[str], None]) -> Snapshot | None:
        """The save, else its backup, else None for a new profile."""
        damage: dict[Path, str] = {}
        for path in (self.path, self.backup):
            try:
                self._last_good = _parse(patiently(path.read_bytes), str(path))
            except FileNotFoundError:
                continue
            except OSError as error:
                raise Refusal(f"{path} cannot be read: {describe(error)}.") from error
            except _Damaged as error:
                damage[path] = str(error)
                continue
            if self.path in damage:
                kept = self._keep_damaged() if self._writer else self.path
                cause = f'The save "{self.name}" is damaged ({damage[self.path]}).'
                warn(f"{cause} Its backup is used, and the damaged file is kept as {kept}.")
            return self._last_good.snapshot
        if damage:
            causes = "; ".join(f"{path} is damaged ({cause})" for path, cause in damage.items())
            fix = "Use another --profile to play."
            if self.points.all():
                fix = f'"{program_name()} profile history {self.name}" lists earlier saves that you can restore.'
            raise _Unusable(f"{causes}, and there is no good backup. Nothing was changed. {fix}")
        return None

    def write(self, snapshot: Snapshot, mods: Mapping[str, str] | None = None) -> Future[None]:
        """Save off the tick. The result raises `Refusal` if the disk does."""
        return self._submit(self._write, snapshot, mods or {})

    def keep_point_first(self, reason: Reason) -> None:
        """Before the next write, keep the save that it replaces."""
        self._submit(setattr, self, "_point_due", reason)

    def keep_point(self, reason: Reason) -> None:
        """Keep the last save as a restore point now. Raises `Refusal` if the disk does."""
        self._submit(self._keep_point, reason).result()

    def point(self, number: int) -> Save:
        what = f'Restore point {number} of "{self.name}"'
        try:
            return _parse(self.points.read(number), what)
        except (OSError, ValueError) as error:
            raise Refusal(f"{what} cannot be read ({describe(error)}). Choose another.") from error

    def restore(self, point: RestorePoint) -> None:
        """Make a point the save. The save that it replaces becomes a point."""
        self._submit(self._restore, self.point(point.number)).result()

    def discard(self) -> Path:
        """Move all its files to a folder of their own, from which the player can take them back."""
        assert self._writer, "claim the profile first"
        bin = self.path.parent / "deleted" / f"{self.name}-{time.time_ns()}"
        try:
            bin.mkdir(parents=True)
            for path in (self.backup, self.path):
                if path.exists():
                    move(path, bin / path.name)
            if self.points.folder.exists():
                (bin / "history").mkdir()
                move(self.points.folder, bin / "history" / self.points.folder.name)
        except OSError as error:
            raise Refusal(f"{self.path} could not be moved to {bin}: {describe(error)}.") from error
        return bin

    def _keep_damaged(self) -> Path:
        try:
            return move(self.path, self.path.with_suffix(f".damaged-{time.time_ns()}"))
        except OSError as error:
            cause = f"{self.path} is damaged, and cannot be set aside: {describe(error)}."
            raise Refusal(f"{cause} Close what has it open, then start again.") from error

    def _submit(self, work: Callable[..., None], *args: Any) -> Future[None]:
        assert self._writer, "claim the profile first"
        return self._writer.submit(work, *args)

    def _keep_point(self, reason: Reason) -> None:
        if self._last_good:
            try:
                self.points.keep(self._last_good.data, reason, self._last_good.mods)
            except OSError as error:
                raise Refusal(f"No restore point could be kept in {self.points.folder}: {describe(error)}.") from error
        self._point_due = None

    def _restore(self, save: Save) -> None:
        try:
            self.read(log.warning)
        except _Unusable:
            if self.path.exists():
                self._keep_damaged()
        self._keep_point("restore")
        self._replace(save)

    def _write(self, snapshot: Snapshot, mods: Mapping[str, str]) -> None:
        state, listed = json.dumps(snapshot.model_dump()), json.dumps(dict(mods))
        data = f'{{"format": {FORMAT}, "checksum": "{_checksum(listed + state)}", "mods": {listed}, "state": {state}}}'
        if self._last_good and self._last_good.mods != mods and self._point_due in (None, "sitting"):
            self._point_due = _what_changed(self._last_good.mods, mods)
        try:
            if self._point_due:
                self._keep_point(self._point_due)
        except Refusal as refusal:
            log.warning("%s", refusal)  # The present is worth more than the past, so the save goes ahead.
        self._replace(Save(snapshot, mods, data.encode()))

    def _replace(self, save: Save) -> None:
        if self._last_good and save.data == self._last_good.data and self.path.exists():
            return
        try:
            write_atomically(self.backup, (self._last_good or save).data)
            write_atomically(self.path, save.data)
        except OSError as error:
            cause = f"The game could not be saved to {self.path}: {describe(error)}."
            raise Refusal(f"{cause} The last save stands.") from error
        self._last_good = save


def _what_changed(before: Mapping[str, str], now: Mapping[str, str]) -> Reason:
    unlisted = not any(before.values()) and before.keys() <= now.keys()  # Format 1 lists no mods.
    return "version" if unlisted or before.keys() == now.keys() else "mods"


def _parse(data: bytes, what: str) -> Save:
    try:
        stored = json.loads(data)
        if not isinstance(stored, dict):
            raise ValueError("it is not a save")
        snapshot = upgraded(stored.get("state"), stored.get("format"), what)
        listed = json.dumps(stored["mods"]) if "mods" in stored else ""
        if stored.get("checksum") != _checksum(listed + json.dumps(stored["state"])):
            raise ValueError("its checksum does not match")
        mods = TypeAdapter(dict[str, VersionText]).validate_json(listed) if listed else _mods_named_in(snapshot)
    except (ValueError, RecursionError) as error:
        raise _Damaged(describe(error).removeprefix("ValueError: ")) from error
    return Save(snapshot, mods, data)


def _mods_named_in(snapshot: Snapshot) -> dict[str, str]:
    """For a save of format 1, which lists none: those that left a mark on it."""
    ids = (snapshot.scene, *(entity.id for entity in snapshot.entities))
    return dict.fromkeys([*snapshot.plugins, *(id.partition(":")[0] for id in ids if ":" in id)], "")
