"""Korean particles, whose form follows the last sound of the word before them."""

import re

_PAIRS = (
    *(("이", "가"), ("은", "는"), ("을", "를"), ("과", "와"), ("아", "야")),
    *(("으로", "로"), ("이에요", "예요"), ("이었", "였")),
)
# How a particle is written while its word is unknown -> its form after a consonant, and after a vowel.
_FORMS = {
    spelling: pair
    for pair in _PAIRS
    for one, other in (pair, pair[::-1])
    for spelling in (f"{one}({other})", f"({one}){other}", f"{one}/{other}")
} | {"(으)로": ("으로", "로"), "(이)": ("이", "")}
PARTICLE = "|".join(map(re.escape, sorted(_FORMS, key=len, reverse=True)))

_NONE, _RIEUL, _OTHER = 0, 8, 1  # Final consonants, as Unicode numbers them within a syllable.
_READ_ALOUD = dict.fromkeys("178LR", _RIEUL) | dict.fromkeys("036MN", _OTHER)
_ASIDE = re.compile(r"(?<=.)\([^()]*\)\W*$")
_SPELT_OUT = re.compile(r"([0-9]|(?<![a-z])[A-Z])$")


def particle_after(word: str, written: str) -> str:
    """The form that follows this word. Nobody can tell how a foreign word ends, so after one it stays as written."""
    final = _final_consonant(word)
    if final is None:
        return written
    after_consonant, after_vowel = _FORMS[written]
    return after_vowel if final == _NONE or (final == _RIEUL and after_vowel == "로") else after_consonant


def _final_consonant(word: str) -> int | None:
    spoken = _ASIDE.sub("", word[-200:]).replace("%", "퍼센트")
    spoken = spoken[: max((at + 1 for at, letter in enumerate(spoken) if letter.isalnum()), default=0)]
    if "가" <= spoken[-1:] <= "힣":
        return (ord(spoken[-1]) - ord("가")) % 28
    return _READ_ALOUD.get(spoken[-1], _NONE) if _SPELT_OUT.search(spoken) else None
