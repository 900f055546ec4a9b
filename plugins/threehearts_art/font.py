"""Measures, wraps and sets text in view pixels, so that lines break at the same words at every window size."""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from threehearts_art.breaks import letters, words
from threehearts_art.font_stack import FontStack, stack_in_use
from threehearts_art.nanum import is_plain, nanum_advance
from threehearts_art.shaping import Glyph, levels_of, shape

LINE_HEIGHT = 1.45
"""The height of a line of text, as a multiple of the text's size."""


class SetLine(NamedTuple):
    """One line of a text, ready to be drawn."""

    glyphs: Sequence[Glyph]
    """Its glyphs, from left to right."""
    start: int
    """Where in the text it starts."""
    width: float
    """How wide it is."""
    left: float
    """How far right of the label's x it begins."""


def advance(char: str) -> float:
    """A character's width at size 1, when it stands alone."""
    return text_width(char, 1)


def text_width(text: str, size: float) -> float:
    """How wide the text is on one line, at that size."""
    return _width(text, stack_in_use()) * size


def text_height(text: str, size: float, width: float = math.inf) -> float:
    """How tall the text is at that size, once it is wrapped to `width`."""
    return len(wrap(text, size, width)) * size * LINE_HEIGHT


def wrap(text: str, size: float, width: float) -> tuple[str, ...]:
    """Lines that join back into `text`, each with its closing space or newline. They break by each script's rules."""
    return _wrap(text, size, width, stack_in_use())


def typeset(text: str, size: float, width: float = math.inf, align: str = "left") -> Sequence[SetLine]:
    """A text as `frame.text` shows it. Where a wrapped paragraph runs from right to left, "left" is its right edge."""
    return _typeset(text, size, width, align, stack_in_use())


@functools.lru_cache(maxsize=4096)
def _width(text: str, stack: FontStack) -> float:
    if is_plain(text):
        return sum(map(nanum_advance, text))
    return sum(glyph.advance for glyph in shape(text, levels_of(text, stack)[1], stack))


@functools.lru_cache(maxsize=512)
def _wrap(text: str, size: float, width: float, stack: FontStack) -> tuple[str, ...]:
    # Shaped words may add up to a little more than the whole.
    if "\n" not in text and (width == math.inf or _width(text, stack) * size <= width):
        return (text,)
    lines, used = [""], 0.0
    for word in words(text):
        for piece in [word] if text_width(word.rstrip(), size) <= width else letters(word):
            if lines[-1].endswith("\n") or (used and used + text_width(piece.rstrip(), size) > width and piece.strip()):
                lines.append("")
                used = 0.0
            lines[-1] += piece
            used += text_width(piece.rstrip("\n"), size)
    return tuple(lines)


@functools.lru_cache(maxsize=512)
def _typeset(text: str, size: float, width: float, align: str, stack: FontStack) -> tuple[SetLine, ...]:
    lines = []
    for start, glyphs, backwards in _shaped_lines(text, _wrap(text, size, width, stack), stack):
        wide = sum(glyph.advance for glyph in glyphs) * size
        left = -wide * {"center": 0.5, "right": 1}.get(align, 0)
        if backwards and align == "left" and width < math.inf:
            left = width - wide
        lines.append(SetLine(glyphs, start, wide, left))
    return tuple(lines)


def _shaped_lines(text: str, lines: Sequence[str], stack: FontStack) -> Iterator[tuple[int, list[Glyph], bool]]:
    start, paragraphs, plain = 0, iter(text.split("\n")), is_plain(text)
    for whole in lines:
        line = whole.rstrip()
        if plain:
            yield start, [Glyph(char, at, nanum_advance(char)) for at, char in enumerate(line)], False
        else:
            if not start or text[start - 1] == "\n":  # Direction is settled for a paragraph, and not for a line.
                first, (backwards, levels) = start, levels_of(next(paragraphs), stack)
            yield start, shape(line, levels[start - first : start - first + len(line)], stack), backwards
        start += len(whole)
