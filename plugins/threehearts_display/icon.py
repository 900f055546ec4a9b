"""The window's icon, which Panda3D takes only as a file."""

import io
import sys
from pathlib import Path

from PIL import Image, ImageOps

from threehearts import Game, user_folder, write_atomically
from threehearts_art import CoverArt

_SIDE = 256


def icon_file(game: Game) -> Path | None:
    """None if the game has no icon, or if it cannot be written."""
    art = CoverArt.named(game, game.about.icon)
    if art is None:
        return None
    kind = "ico" if sys.platform == "win32" else "png"
    resampling = Image.Resampling.NEAREST if max(art.size) <= _SIDE else Image.Resampling.LANCZOS
    data, path = io.BytesIO(), user_folder("cache") / f"icon.{kind}"
    ImageOps.pad(Image.fromarray(art.pixels), (_SIDE, _SIDE), resampling).save(data, kind)
    try:
        write_atomically(path, data.getvalue())
    except OSError:
        return None
    return path
