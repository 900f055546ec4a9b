"""Splits a long line into the pages of the dialogue box.

How many presses a line takes is part of the game, so no font and no text library may have a say in it: another
machine has other versions. The rules cut by a reckoning of their own, and drawing makes each page fit.
"""

import functools
import re
from bisect import bisect_right
from itertools import accumulate, pairwise
from unicodedata import ucd_3_2_0 as unicode_3_2  # Unlike the current tables, these are the same in every Python.

from threehearts_art import letters, words

ROWS = 4
_SENTENCE_END = re.compile(r"""[.!?…؟।]["'”’»)]* +|[。！？][」』）]*|\n""")
_NARROW, _BROAD = frozenset(" !'(),.:;Ifijlrt|‘’"), frozenset("@MWmw—…")
_LONGEST_WORD = 24


@functools.lru_cache(maxsize=8192)
def _reckoned(char: str) -> int:
    """About how wide it is, in hundredths of the text's size."""
    category = unicode_3_2.category(char)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if char in _BROAD or unicode_3_2.east_asian_width(char) in ("W", "F"):
        return 100
    return 32 if char in _NARROW else 68 if category == "Lu" else 58


def _row_end(text: str, start: int, room: int) -> int:
    for at in range(start, len(text)):
        if text[at] == "\n":
            return at + 1
        room -= _reckoned(text[at])
        if room < 0 and text[at] != " " and at > start:
            return text.rfind(" ", max(start, at - _LONGEST_WORD), at) + 1 or at
    return len(text)


def page_ends(text: str, room: int) -> tuple[int, ...]:
    """Where each page ends, after a sentence if one ends in its lower half. `room` is a row's width in hundredths."""
    ends, last = [0], len(text.rstrip())
    while True:
        rows = [ends[-1]]
        while len(rows) <= ROWS:
            rows.append(_row_end(text, rows[-1], room))
        if rows[-1] >= last:
            return (*ends[1:], len(text))
        sentences = [found.end() for found in _SENTENCE_END.finditer(text, rows[ROWS // 2], rows[-1])]
        ends.append(max(sentences, default=rows[-1]))


@functools.lru_cache(maxsize=64)
def drawn_pages(text: str, ends: tuple[int, ...]) -> list[tuple[int, str]]:
    """For drawing: each page's start and text, with its end moved back to where its script allows a break."""
    if len(ends) == 1:
        return [(0, text)]
    breaks, whole = ([0, *accumulate(map(len, split(text)))] for split in (words, letters))
    cuts = [0]
    for end in ends:
        cut = breaks[bisect_right(breaks, end) - 1]
        cuts.append(cut if cut > max(cuts[-1], end - _LONGEST_WORD) else whole[bisect_right(whole, end) - 1])
    return [(start, text[start:end].rstrip()) for start, end in pairwise(cuts)]
