"""Puts mods into the player's folder and takes them out. None of it runs a mod's code."""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from threehearts import Mod, Refusal, user_folder
from threehearts.tooling import MAX_BYTES, FileFault, describe, folded, is_litter, is_portable, move, open_mod
from threehearts_tools.packing import zipped

_STAGING = ".installing-"
_LONGEST_PATH = 247  # What Windows allows a folder, unless long paths are switched on.


def installed_copies(id: str) -> list[Path]:
    folder = user_folder("mods")
    places = sorted(folder.iterdir()) if folder.is_dir() else []
    return [place for place in places if not is_litter(place.name) and open_mod(place, "player").id == id]


def install(mod: Mod) -> Path:
    """Copy the mod in, in place of any other version of it. A failure leaves the folder as it was."""
    assert mod.files is not None
    folder = user_folder("mods")
    unpack = _unpacks_anywhere(mod.id, mod.files.names, folder)
    target = folder / (mod.id if unpack else f"mod-{mod.id}.zip")
    old = installed_copies(mod.id)
    if target.exists() and target not in old:
        raise Refusal(f"{target} holds something else. Move it away, then install again.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=_STAGING, ignore_cleanup_errors=True) as staging:
            staged = Path(staging) / target.name
            if unpack:
                for name in mod.files.names:
                    (staged / name).parent.mkdir(parents=True, exist_ok=True)
                    (staged / name).write_bytes(mod.sources.get(name) or mod.files.read(name, MAX_BYTES))
            else:
                staged.write_bytes(zipped(mod, mod.files.names))
            with ExitStack() as undo:
                for place in old:
                    undo.callback(move, set_aside(place), place)
                move(staged, target)
                undo.pop_all()
    except (OSError, FileFault) as error:
        raise Refusal(f'"{mod.id}" could not be installed in {folder}: {describe(error)}') from error
    return target


def set_aside(place: Path) -> Path:
    """Move a mod to the folder's bin. It may be its author's only copy."""
    kept = place.parent / ".removed" / f"{time.time_ns()}-{place.name}"
    kept.parent.mkdir(exist_ok=True)
    return move(place, kept)


def _unpacks_anywhere(id: str, names: list[str], folder: Path) -> bool:
    """If some system would refuse or merge these files, the mod is kept as a zip, which loads the same."""
    parts = [(id, *name.split("/")) for name in names]
    paths = {"/".join(path[:depth]) for path in parts for depth in range(1, len(path) + 1)}
    return (
        all(is_portable(part) for path in parts for part in path)
        and len(set(map(folded, paths))) == len(paths)
        and len(f"{folder}/{_STAGING}12345678/") + max(map(len, paths)) <= _LONGEST_PATH
    )
