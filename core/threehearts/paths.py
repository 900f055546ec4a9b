"""Where the game reads its own files and writes the player's."""

import os
import re
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, TypeVar

import platformdirs

T = TypeVar("T")

CORE = Path(__file__).resolve().parent
DEFAULT_GAME = "threehearts"
_game = DEFAULT_GAME
_OPEN_FILES_ARE_LOCKED = sys.platform == "win32"
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds
_NOT_ON_WINDOWS = re.compile(
    r'[<>:"/\\|?*\x00-\x1f]|[. ]$|^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)', re.I
)


def bundled(folder: Literal["assets", "mods", "game"]) -> Path:
    """A shipped folder: inside the package in a wheel, at the top of a checkout. Only a built game has `game`."""
    packed = CORE / "_bundled"
    return (packed if packed.is_dir() or folder == "game" else CORE.parent.parent) / folder


def program_name() -> str:
    """What a person types to run this program. A game's stand-alone folder has its own."""
    return Path(sys.executable).stem if getattr(sys, "frozen", False) else DEFAULT_GAME


def use_folders_of(game: str) -> None:
    """A process plays one game at a time, so `user_folder` need not be told which."""
    global _game
    _game = game


def game_in_use() -> str:
    return _game


@contextmanager
def restoring_folders() -> Iterator[None]:
    before = _game
    try:
        yield
    finally:
        use_folders_of(before)


def user_folder(name: Literal["saves", "mods", "logs", "cache", "config"]) -> Path:
    """One of the player's folders for this game. It may not exist yet."""
    if home := os.environ.get("THREEHEARTS_HOME"):
        return Path(home).expanduser().resolve() / ("" if _game == DEFAULT_GAME else f"games/{_game}") / name
    folders = platformdirs.PlatformDirs(_game, appauthor=False)
    special = {"logs": folders.user_log_path, "cache": folders.user_cache_path, "config": folders.user_config_path}
    return special.get(name, folders.user_data_path / name).resolve()


def is_portable(name: str) -> bool:
    """Whether every system can give a file this name."""
    return not _NOT_ON_WINDOWS.search(name)


def folded(name: str) -> str:
    """Equal for two names that Windows or macOS may take for the same file."""
    return unicodedata.normalize("NFC", name).casefold()


def is_inside(path: Path, folder: Path) -> bool:
    """Asks the disk, because one folder has many spellings."""
    return folder.exists() and any(place.exists() and place.samefile(folder) for place in (path, *path.parents))


def patiently(action: Callable[[], T]) -> T:
    """On Windows a scanner, indexer or editor that has a file open locks others out, usually for a moment."""
    for wait in _WAITS if _OPEN_FILES_ARE_LOCKED else ():
        with suppress(PermissionError):
            return action()
        time.sleep(wait)
    return action()


def move(path: Path, target: Path) -> Path:
    """One rename, which happens whole or not at all."""
    return patiently(lambda: path.replace(target))


def remove_if_possible(path: Path) -> None:
    with suppress(OSError):
        patiently(path.unlink)


def write_atomically(path: Path, data: bytes) -> None:
    """After a crash or a full disk, `path` holds either its old bytes or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not mkstemp, which on Windows takes a forbidden folder for a name in use, and tries for hours.
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    file = draft.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        move(draft, path)
    finally:
        remove_if_possible(draft)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's own cache. Network volumes do not offer more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def bytes_of(path: str) -> bytes:
    """Every reload reads a thousand files, and `pathlib` would take longer over them than the disk."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        return file.read()
