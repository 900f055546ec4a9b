"""Fits a text into the room that it has. Only drawing may do so, because the rules never measure text."""

import functools
import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Literal

from threehearts import Frame
from threehearts_art import LINE_HEIGHT, fonts_in_use, letters, text_height, text_width
from threehearts_ui import theme

SMALLEST = 5  # Ten pixels in the usual window.
_STEP = 0.25  # Every size has glyphs of its own in the atlas.
_LONGEST_LINE, _LONGEST_TEXT = 200, 2000


def fit_text(
    frame: Frame,
    text: str,
    x: float,
    y: float,
    size: float = 9,
    color: str = theme.TEXT,
    alpha: float = 1.0,
    *,
    width: float,
    height: float | None = None,
    align: Literal["left", "center", "right"] = "left",
    bold: bool = False,
    outline: bool = False,
) -> None:
    """Like `frame.text`, but the text keeps to one line of `width`, or with `height` is wrapped into that area.

    It is drawn smaller if it must be. Only what does not fit at size 5 is cut short.
    """
    text, smaller = _fit(text, size, width, height, fonts_in_use())
    if height is None:
        y, width = y + (size - smaller) * LINE_HEIGHT / 2, math.inf
    frame.text(text, x, y, smaller, color, alpha, align=align, width=width, bold=bold, outline=outline)


def fitting_size(text: str, size: float, width: float, height: float | None = None) -> float:
    """The size at which `fit_text` would draw that text."""
    return _fit(text, size, width, height, fonts_in_use())[1]


def shrunk(size: float, fits: Callable[[float], bool]) -> float:
    """The largest text size up to `size` that `fits` accepts, and at least 5. Use it to fit several texts together."""
    while size > SMALLEST and not fits(size):
        size = (math.ceil(size / _STEP) - 1) * _STEP
    return size


@functools.lru_cache(maxsize=1024)
def _fit(text: str, size: float, width: float, height: float | None, fonts: object) -> tuple[str, float]:
    if height is None:
        size = shrunk(size, lambda size: text_width(text[:_LONGEST_LINE], size) <= width)
        return fitted(text, size, width), size
    size = shrunk(size, lambda size: text_height(text[:_LONGEST_TEXT], size, width) <= height)
    return clipped(text, size, width, height), size


def fitted(text: str, size: float, width: float, *, keep_end: bool = False) -> str:
    """As much of the text as fits on one line of that width. A "…" stands for what was left out.

    That is its end, or with `keep_end` its start.
    """
    return _fitted(text, size, width, keep_end, fonts_in_use())


@functools.lru_cache(maxsize=1024)
def _fitted(text: str, size: float, width: float, keep_end: bool, fonts: object) -> str:
    text = text.replace("\n", " ")
    if len(text) <= _LONGEST_LINE and text_width(text, size) <= width:
        return text
    parts = letters(text[-_LONGEST_LINE:] if keep_end else text[:_LONGEST_LINE])
    return _cut(parts, lambda kept: text_width(kept, size) <= width, keep_end)


def clipped(text: str, size: float, width: float, height: float) -> str:
    """As much of the text as fits in that height when it is wrapped to `width`. It ends in "…" if any was left out."""
    if not text or (len(text) <= _LONGEST_TEXT and text_height(text, size, width) <= height):
        return text
    return _cut(letters(text[:_LONGEST_TEXT]), lambda kept: text_height(kept, size, width) <= height)


def _cut(parts: Sequence[str], fits: Callable[[str], bool], keep_end: bool = False) -> str:
    def keeping(count: int) -> str:
        return "…" + "".join(parts[len(parts) - count :]) if keep_end else "".join(parts[:count]) + "…"

    return keeping(bisect_left(range(1, len(parts)), True, key=lambda count: not fits(keeping(count))))
