"""Turns one line into glyphs. The bidi algorithm orders it, and HarfBuzz joins and places its letters."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from threehearts_art.breaks import letters
from threehearts_art.font_stack import FontStack, has_right_to_left, is_invisible, shipped
from threehearts_art.nanum import nanum_advance

_LEVEL = re.compile(r"Level\(\s*(\d+)")
_UNJOINED = (None, "Latn", "Cyrl", "Grek", "Hani", "Hira", "Kana", "Hang")


class Glyph(NamedTuple):
    """One shape of a line. Its lengths are at size 1."""

    shape: Any
    """What `glyph_mask` takes."""
    at: int
    """Where in the line its letter starts. A letter and its marks have the same."""
    advance: float
    """How far it moves the pen to the right."""
    x: float = 0
    """How far right of the pen it is drawn."""
    y: float = 0
    """How far below the baseline it is drawn."""
    joins: bool = False
    """It may have to meet its neighbours exactly, so it must not be moved to a whole pixel."""


class _Run(NamedTuple):
    level: int  # It is odd for right to left.
    font: Any  # None for letters that Pillow sets one by one.
    script: str | None
    letters: list[tuple[int, str]]  # Where each starts, and its text.


def levels_of(paragraph: str, stack: FontStack) -> tuple[bool, Sequence[int]]:
    """Whether it runs from right to left, and the bidi level of each character."""
    if not has_right_to_left(paragraph):
        return False, [0] * len(paragraph)
    from bidi import get_base_level, get_display

    # An Arabic sentence may well begin with a Latin name.
    backwards = stack.right_to_left or get_base_level(paragraph) == 1
    # The library gives levels only in this report, one for each byte.
    report = str(get_display(paragraph, base_dir="R" if backwards else "L", debug=True))
    of_bytes = zip(paragraph.encode(), _LEVEL.findall(report.rpartition("levels: [")[2]), strict=False)
    return backwards, [int(level) for byte, level in of_bytes if byte & 0xC0 != 0x80]


def shape(line: str, levels: Sequence[int], stack: FontStack) -> list[Glyph]:
    if line.endswith("\N{SOFT HYPHEN}"):
        line = line[:-1] + "-"
    runs = _runs(line, levels, stack)
    for level in range(max(levels, default=0), 0, -1):  # Rule L2 of the bidi algorithm.
        stretches = groupby(runs, lambda run: run.level >= level)  # noqa: B023
        runs = [run for turned, stretch in stretches for run in list(stretch)[:: -1 if turned else 1]]
    return [glyph for run in runs for glyph in _glyphs(run, line, stack.lang)]


def _runs(line: str, levels: Sequence[int], stack: FontStack) -> list[_Run]:
    at, runs, last = 0, list[_Run](), None
    for letter in letters(line):
        level = levels[at]
        font, script = _font_and_script(letter, level % 2, stack)
        if last and last.font is font and last.level == level and script in (None, last.script):
            last.letters.append((at, letter))
        else:
            runs.append(last := _Run(level, font, script, [(at, letter)]))
        at += len(letter)
    return runs


@functools.lru_cache(maxsize=16384)
def _font_and_script(letter: str, backwards: int, stack: FontStack) -> tuple[Any | None, str | None]:
    # A mark that no font has together with its letter shows as a box beside it. HarfBuzz can make any space.
    font = stack.font_for(letter) or stack.font_for(" " if letter.isspace() else letter[0])
    as_it_is = len(letter) == 1 and not is_invisible(letter) and not (backwards and unicodedata.mirrored(letter))
    if font is None or (font is shipped() and as_it_is and font.get_nominal_glyph(ord(letter))):
        return None, None
    return font, _script(letter[0])


def _script(char: str) -> str | None:
    from uharfbuzz import Buffer

    buffer = Buffer()
    buffer.add_str(char)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script


def _glyphs(run: _Run, line: str, lang: str) -> list[Glyph]:
    backwards = run.level % 2
    if run.font is None:
        in_order = run.letters[:: -1 if backwards else 1]
        return [Glyph(letter[0], at, nanum_advance(letter[0])) for at, letter in in_order]
    import uharfbuzz

    starts = [at for at, letter in run.letters for _ in letter]
    buffer, first = uharfbuzz.Buffer(), starts[0]
    before = min(first, 5)  # HarfBuzz looks this far into the neighbours, to join across a change of font.
    buffer.add_codepoints(list(map(ord, line[first - before : first + len(starts) + 5])), before, len(starts))
    buffer.direction, buffer.language = "rtl" if backwards else "ltr", lang
    buffer.guess_segment_properties()
    uharfbuzz.shape(run.font, buffer)
    em, joins = run.font.face.upem, run.script not in _UNJOINED
    return [
        Glyph(
            (run.font, info.codepoint),
            starts[info.cluster - before],
            place.x_advance / em,
            place.x_offset / em,
            -place.y_offset / em,
            joins,
        )
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
    ]
