"""Where a text may be cut. ICU knows each script's rules, and the words of those that have no spaces."""

import re
from itertools import accumulate, pairwise

from threehearts_art.nanum import is_plain

_WORDS = re.compile(r"[^ \n]*(?:\n| +|$)")
# "Strict" also keeps small kana and the long vowel mark from the start of a line.
_RULES = "en@lb=strict"
_INSIDE_KOREAN = re.compile(r"[가-힣]\w|\w[가-힣]")


def letters(text: str) -> list[str]:
    """A text as the letters that a reader sees, each with its marks. Cut a text only between two of them."""
    if is_plain(text):
        return list(text)
    from icu4py.breakers import CharacterBreaker

    return list(CharacterBreaker(text, _RULES))


def words(text: str) -> list[str]:
    """A text in the pieces between which a line may break, each with its closing spaces or newline."""
    if is_plain(text):
        return _WORDS.findall(text)
    from icu4py.breakers import LineBreaker

    offered = accumulate(map(len, LineBreaker(text, _RULES)))
    ends = [end for end in offered if not _INSIDE_KOREAN.match(text, end - 1)]  # ICU breaks it after any syllable.
    return [text[start:end] for start, end in pairwise((0, *ends))]
