"""Measures and wraps text in view pixels, so that lines break at the same words at every window size."""

import functools
import math
import re
from typing import Any

from threehearts import bundled

LINE_HEIGHT = 1.45
"""The height of a line of text, as a multiple of the text's size."""
_MEASURED_AT = 200


@functools.lru_cache(maxsize=32)
def font_at(pixels: float) -> Any:
    """NanumGothic as a Pillow font."""
    from PIL import ImageFont

    path = bundled("assets") / "art/fonts/NanumGothic.ttf"
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)


@functools.cache
def advance(char: str) -> float:
    """A character's width at size 1."""
    return float(font_at(_MEASURED_AT).getlength(char)) / _MEASURED_AT


def text_width(text: str, size: float) -> float:
    """How wide the text is on one line, at that size."""
    return sum(map(advance, text)) * size


def text_height(text: str, size: float, width: float = math.inf) -> float:
    """How tall the text is at that size, once it is wrapped to `width`."""
    return len(wrap(text, size, width)) * size * LINE_HEIGHT


@functools.lru_cache(maxsize=512)
def wrap(text: str, size: float, width: float) -> tuple[str, ...]:
    """Lines that join back into `text`, each with its closing space or newline. Korean breaks at spaces too."""
    lines, used = [""], 0.0
    for word in re.findall(r"[^ \n]*(?:\n| +|$)", text):
        for piece in [word] if text_width(word.rstrip(), size) <= width else word:
            if lines[-1].endswith("\n") or (used and used + text_width(piece.rstrip(), size) > width and piece.strip()):
                lines.append("")
                used = 0.0
            lines[-1] += piece
            used += text_width(piece.rstrip("\n"), size)
    return tuple(lines)
