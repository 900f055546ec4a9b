"""Cuts a text down to the room that it has. Only drawing may do so, because the rules never measure text."""

import functools

from threehearts_art import text_height, text_width


def fitted(text: str, size: float, width: float, *, keep_end: bool = False) -> str:
    """As much of the text as fits on one line of that width. A "…" stands for what was left out.

    That is its end, or with `keep_end` its start.
    """
    return _fitted(text[::-1], size, width)[::-1] if keep_end else _fitted(text, size, width)


@functools.lru_cache(maxsize=1024)
def _fitted(text: str, size: float, width: float) -> str:
    text = text.replace("\n", " ")[:200]
    while text_width(text, size) > width and len(text) > 1:
        text = text[:-2] + "…"
    return text


def clipped(text: str, size: float, width: float, height: float) -> str:
    """As much of the text as fits in that height when it is wrapped to `width`. It ends in "…" if any was left out."""
    text = text[:2000]
    while text_height(text, size, width) > height and len(text) > 12:
        text = text[:-12] + "…"
    return text
