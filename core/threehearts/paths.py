"""Where the game reads its own files and writes the player's."""

import os
import tempfile
from pathlib import Path
from typing import Literal

import platformdirs

CORE = Path(__file__).resolve().parent


def bundled(folder: Literal["assets", "mods"]) -> Path:
    """A shipped folder: inside the package in a wheel, at the top of a checkout."""
    packed = CORE / "_bundled"
    return (packed if packed.is_dir() else CORE.parent.parent) / folder


def user_folder(name: Literal["saves", "mods", "logs", "cache", "config"]) -> Path:
    """One of the player's folders. It may not exist yet."""
    if home := os.environ.get("THREEHEARTS_HOME"):
        return Path(home).expanduser().resolve() / name
    folders = platformdirs.PlatformDirs("threehearts", appauthor=False)
    special = {"logs": folders.user_log_path, "cache": folders.user_cache_path, "config": folders.user_config_path}
    return special.get(name, folders.user_data_path / name)


def write_atomically(path: Path, data: bytes) -> None:
    """After a crash or a full disk, `path` holds either its old bytes or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
