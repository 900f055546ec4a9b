"""Makes a change of the mods folder and the settings all or nothing, even if the program is killed half-way.

The way back is written down first, and struck out last. Whoever finds it still there takes it.
"""

import logging
import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from threehearts.paths import move, patiently, user_folder, write_atomically
from threehearts.problems import describe

log = logging.getLogger("threehearts")

_LOCK_SECONDS = 5


class _Journal(BaseModel):
    model_config = ConfigDict(defer_build=True, ser_json_bytes="base64", val_json_bytes="base64")

    moves: list[tuple[str, str]]  # Within the mods folder.
    files: dict[str, bytes | None]  # What each held before, within the folder of settings.


def _path() -> Path:
    return user_folder("config") / ".unfinished-change.json"


@contextmanager
def sole_writer() -> Iterator[None]:
    """Keep other programs from changing the settings or the mods. Raises `OSError` if one does not let go."""
    import filelock  # Slow to import, and most commands never write.

    user_folder("config").mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(user_folder("config") / "settings.lock", timeout=_LOCK_SECONDS, is_singleton=True) as lock:
        if lock.lock_counter == 1 and _path().exists():
            _undo()
            log.warning("A change of your mods was cut short, and has been undone. Make it again if you want it.")
        yield


@contextmanager
def all_or_nothing(moves: Sequence[tuple[Path, Path]], files: Collection[str]) -> Iterator[None]:
    """Make these moves in the mods folder, and run a block that writes those `files` beside the settings.

    If that fails, all of it is undone. If the program is killed, the next one to start undoes it.
    """
    mods, config = user_folder("mods"), user_folder("config")
    with sole_writer():
        journal = _Journal(
            moves=[(str(source.relative_to(mods)), str(target.relative_to(mods))) for source, target in moves],
            files={name: _held_by(config / name) for name in files},
        )
        write_atomically(_path(), journal.model_dump_json().encode())
        try:
            for source, target in moves:
                _move(source, target)
            yield
            patiently(_path().unlink)
        except BaseException:
            with suppress(OSError):  # The journal then stays, for the next start.
                _undo()
            raise


def undo_unfinished_change() -> None:
    """If another program is still at it, this waits for that one."""
    if os.path.exists(_path()):  # noqa: PTH110  Path.exists raises in a folder that cannot be read.
        try:
            with sole_writer():
                pass
        except OSError as error:
            log.warning("A change of your mods is unfinished, and cannot be undone yet: %s.", describe(error))


def _undo() -> None:
    """It can be cut short too, and begun again."""
    mods = user_folder("mods")
    try:
        journal = _Journal.model_validate_json(_path().read_bytes())
    except ValidationError:
        journal = _Journal(moves=[], files={})  # A damaged one must not bar every later change.
    vacated = dict(journal.moves)
    for source, target in reversed(journal.moves):
        # While the older copy has not left, or is back, what lies in its place is not the new one.
        is_the_older = target in vacated and not os.path.lexists(mods / vacated[target])
        if os.path.lexists(mods / target) and not os.path.lexists(mods / source) and not is_the_older:
            _move(mods / target, mods / source)
    for name, data in journal.files.items():
        if data is None:
            (user_folder("config") / name).unlink(missing_ok=True)
        elif data != _held_by(user_folder("config") / name):
            write_atomically(user_folder("config") / name, data)
    patiently(_path().unlink)


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    move(source, target)


def _held_by(path: Path) -> bytes | None:
    return patiently(path.read_bytes) if path.exists() else None
