"""Puts mods into the player's folder and takes them out. None of it runs a mod's code."""

import os
import shutil
import tempfile
import time
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from threehearts import Mod, user_folder
from threehearts.tooling import MAX_BYTES, folded, is_litter, is_portable, open_mod
from threehearts_tools.catalog.words import Line, Trouble
from threehearts_tools.packing import zipped

_STAGING, _BIN = ".installing-", ".removed"
_DAY = 24 * 60 * 60
_LONGEST_PATH = 247  # What Windows allows a folder, unless long paths are switched on.


def installed_copies(ids: Collection[str]) -> list[Path]:
    return [place for place, mod in installed().items() if mod.id in ids]


def installed() -> dict[Path, Mod]:
    folder = user_folder("mods")
    places = sorted(folder.iterdir()) if folder.is_dir() else []
    return {place: open_mod(place, "player") for place in places if not is_litter(place.name)}


def removed_copies(id: str) -> Iterator[Mod]:
    """Those in the bin that are whole, the latest first."""
    for place in sorted((user_folder("mods") / _BIN).glob(f"*-{id}*"), reverse=True):
        if (mod := open_mod(place, "player")).id == id and not mod.errors:
            yield mod


def staging_folder() -> tempfile.TemporaryDirectory[str]:
    """It is hidden from the game, and on the same disk as the mods, so that one rename puts a mod in its place."""
    user_folder("mods").mkdir(parents=True, exist_ok=True)
    for left in user_folder("mods").glob(f"{_STAGING}*"):  # By a game that was killed in the middle of a download.
        if time.time() - left.stat().st_mtime > _DAY:
            shutil.rmtree(left, ignore_errors=True)
    return tempfile.TemporaryDirectory(dir=user_folder("mods"), prefix=_STAGING, ignore_cleanup_errors=True)


def stage(mod: Mod, staging: Path) -> Mod:
    """A copy of the mod, as it will lie in the mods folder."""
    assert mod.files is not None
    if _unpacks_anywhere(mod.id, mod.files.names, user_folder("mods")):
        staged = staging / mod.id
        for name in mod.files.names:
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            _write(staged / name, mod.sources.get(name) or mod.files.read(name, MAX_BYTES))
    else:
        _write(staged := staging / f"mod-{mod.id}.zip", zipped(mod, mod.files.names))
    return open_mod(staged, "player")


def moves_into_place(staged: Mapping[str, Mod]) -> list[tuple[Path, Path]]:
    """Any other versions of them go to the bin first."""
    moves = moves_to_the_bin(staged) if staged else []
    for mod in staged.values():
        if (target := user_folder("mods") / mod.place.name).exists() and target not in dict(moves):
            raise Trouble(Line("install.in_the_way", file=target))
        moves.append((mod.place, target))
    return moves


def moves_to_the_bin(ids: Collection[str]) -> list[tuple[Path, Path]]:
    """Nothing is deleted, since it may be its author's only copy."""
    return [(place, place.parent / _BIN / f"{time.time_ns()}-{place.name}") for place in installed_copies(ids)]


def _write(path: Path, data: bytes) -> None:
    """Through to the disk, or a power cut could leave empty files in the place of a mod."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _unpacks_anywhere(id: str, names: list[str], folder: Path) -> bool:
    """If some system would refuse or merge these files, the mod is kept as a zip, which loads the same."""
    parts = [(id, *name.split("/")) for name in names]
    paths = {"/".join(path[:depth]) for path in parts for depth in range(1, len(path) + 1)}
    return (
        all(is_portable(part) for path in parts for part in path)
        and len(set(map(folded, paths))) == len(paths)
        and len(f"{folder}/{_STAGING}12345678/") + max(map(len, paths)) <= _LONGEST_PATH
    )
