"""Opens image files, within the limit."""

import functools
import io
import struct
import warnings
from typing import Any, NamedTuple

from threehearts import Asset
from threehearts_art.formats import format_of, wrong_format

MAX_IMAGE_SIDE = 8192
_FORMATS = ("PNG", "JPEG", "GIF", "BMP")
_DEPTH_AT = 24  # Where a PNG file gives its bits a sample.
_PNG_NOTES = (b"tEXt", b"zTXt", b"iTXt", b"iCCP")
_ORIENTATION = 274
_TURNS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}


class _Facts(NamedTuple):
    stored_size: tuple[int, int]
    size: tuple[int, int]  # Once it is turned as its camera's orientation tag says.
    animated: bool


def measure(image: Asset, *, upright: bool = True) -> tuple[int, int]:
    facts = _inspect(image)
    return facts.size if upright else facts.stored_size


def is_animated(image: Asset) -> bool:
    return _inspect(image).animated


@functools.lru_cache(maxsize=256)
def _inspect(image: Asset) -> _Facts:
    from PIL import Image

    try:
        opened = _open(image)
        if max(opened.size) <= MAX_IMAGE_SIDE:
            animated = opened.format in ("PNG", "GIF") and getattr(opened, "is_animated", False)
            opened.load()
            return _Facts(opened.size, _turned_upright(opened).size, animated)
    except Image.DecompressionBombError:
        pass
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error):
        if not any(name in format_of(image) for name in _FORMATS):
            raise wrong_format(image, "PNG") from None
        raise image.fault(
            f"this is {format_of(image)} that is damaged or cut short. Export or copy it again."
        ) from None
    raise image.fault(
        f"the image is over {MAX_IMAGE_SIDE:,} pixels a side, which is the limit. Split it.", code="limit"
    )


def _open(image: Asset) -> Any:
    from PIL import Image

    with warnings.catch_warnings(action="ignore"):  # Of odd camera tags, and of a limit that is above our own.
        return Image.open(io.BytesIO(_without_notes(image.data)), formats=_FORMATS)


def _without_notes(data: bytes) -> bytes:
    """Pillow refuses a PNG for a long or odd note, such as an editor's history, which changes no pixel."""
    if not data.startswith(b"\x89PNG"):
        return data
    kept, start, at = [], 0, 8
    while (name := data[at + 4 : at + 8]).isalpha():
        end = at + 12 + int.from_bytes(data[at : at + 4])
        if name in _PNG_NOTES:
            kept.append(data[start:at])
            start = end
        at = end
    return b"".join((*kept, data[start:]))


def _turned_upright(opened: Any) -> Any:
    """Pillow's `exif_transpose` also writes the other tags anew, and fails on odd ones."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            turn = _TURNS.get(opened.getexif().get(_ORIENTATION))
    except (SyntaxError, ValueError, TypeError, struct.error):  # A viewer shows it as it is stored, too.
        return opened
    return opened.transpose(Image.Transpose[turn]) if turn else opened


def rgba(image: Asset, *, upright: bool = True) -> Any:
    opened = _open(image)
    clear = opened.info.get("transparency") if opened.format == "PNG" else None
    if upright:
        opened = _turned_upright(opened)
    if opened.mode == "I;16":
        return _from_deep_grey(opened, clear)
    # Pillow brings the pixels to 8 bits, but leaves the transparent shade at the file's depth.
    if clear is not None and opened.mode in ("1", "L"):
        white = (1 << image.data[_DEPTH_AT]) - 1
        opened = opened.convert("L")
        opened.info["transparency"] = (clear & white) * 255 // white
    elif clear is not None and opened.mode == "RGB" and image.data[_DEPTH_AT] == 16:
        opened.info["transparency"] = tuple(part >> 8 for part in clear)
    return opened.convert("RGBA")


def _from_deep_grey(opened: Any, clear: int | None) -> Any:
    """Pillow would clip 16 bits of grey to white."""
    import numpy as np
    from PIL import Image

    shades = np.asarray(opened)
    grey, alpha = (shades >> 8).astype(np.uint8), (shades != clear).astype(np.uint8) * 255
    return Image.fromarray(np.dstack((grey, grey, grey, alpha)))
