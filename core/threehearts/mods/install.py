"""Puts mods into the player's folder and takes them out. None of it runs a mod's code."""

import shutil
import tempfile
import time
from pathlib import Path

from threehearts.mods.files import MAX_BYTES, is_litter
from threehearts.mods.mod import Mod, open_mod
from threehearts.paths import user_folder
from threehearts.problems import FileFault, Refusal, describe


def installed_copies(id: str) -> list[Path]:
    folder = user_folder("mods")
    places = sorted(folder.iterdir()) if folder.is_dir() else []
    return [place for place in places if not is_litter(place.name) and open_mod(place, "player").id == id]


def install(mod: Mod) -> Path:
    """Copy the mod in, in place of any other version of it. A failure leaves the folder as it was."""
    assert mod.files is not None
    folder = user_folder("mods")
    target = folder / mod.id
    old = installed_copies(mod.id)
    if target.exists() and target not in old:
        raise Refusal(f"{target} holds something else. Move it away, then install again.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".installing-") as staging:
            staged = Path(staging) / mod.id
            for name in mod.files.names:
                if ":" in name:
                    raise Refusal(f'"{name}" cannot be installed: a file name may not have a colon.')
                (staged / name).parent.mkdir(parents=True, exist_ok=True)
                (staged / name).write_bytes(mod.sources.get(name) or mod.files.read(name, MAX_BYTES))
            for place in old:
                set_aside(place)
            staged.rename(target)
    except (OSError, FileFault) as error:
        raise Refusal(f'"{mod.id}" could not be installed in {folder}: {describe(error)}') from error
    return target


def set_aside(place: Path) -> Path:
    """Move a mod to the folder's bin. It may be its author's only copy."""
    kept = place.parent / ".removed" / f"{time.time_ns()}-{place.name}"
    kept.parent.mkdir(exist_ok=True)
    shutil.move(place, kept)
    return kept
