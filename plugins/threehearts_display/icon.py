"""The window's icon. Panda3D takes it only as a file, and on X11 does nothing with that."""

import ctypes
import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from threehearts import Game, user_folder, write_atomically
from threehearts_art import CoverArt

_SIDE = 256
_XA_CARDINAL = 6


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


def set_x11_icon(window_id: int, file: Path) -> None:
    """`_NET_WM_ICON` holds a width, a height and ARGB pixels. Xlib takes each of them as a C long."""
    with Image.open(file) as image:
        pixels = np.frombuffer(image.convert("RGBA").tobytes("raw", "BGRA"), "<u4")
        values = np.concatenate((image.size, pixels)).astype(ctypes.c_ulong)
    x11 = ctypes.CDLL("libX11.so.6")  # Panda3D has opened the window with it.
    x11.XOpenDisplay.restype, x11.XInternAtom.restype = ctypes.c_void_p, ctypes.c_ulong
    if display := ctypes.c_void_p(x11.XOpenDisplay(None)):
        ids = map(ctypes.c_ulong, (window_id, x11.XInternAtom(display, b"_NET_WM_ICON", 0), _XA_CARDINAL))
        x11.XChangeProperty(display, *ids, 32, 0, values.ctypes.data_as(ctypes.c_void_p), len(values))
        x11.XCloseDisplay(display)
