"""Lets a mod's code read the mod's other files."""

import sys

from threehearts.content.assets import Asset
from threehearts.content.context import read_asset
from threehearts.mods.code import reader_of
from threehearts.problems import FileFault


def own_file(path: str) -> Asset:
    """A file of the mod whose code calls this, from a folder or a zip alike: `own_file("names.txt").text`.

    `path` starts at the mod's top. It raises `FileNotFoundError` if the mod has no such file.
    """
    reader = reader_of(sys._getframe(1).f_globals.get("__name__", ""))
    if reader is None or reader.mod.files is None:
        raise RuntimeError("own_file can only be called from the code of a mod that the game has loaded")
    try:
        name = reader.mod.files.find(str(path))
    except FileFault as fault:
        raise FileNotFoundError(str(fault)) from None
    asset = read_asset(reader.mod, name)
    reader.checksums[name] = reader.mod.files.checksums[name]
    return asset
