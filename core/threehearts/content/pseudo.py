"""The pseudo-language `en-XA`, which shows how a layout bears a longer language before anyone has translated it."""

import functools

from threehearts.content.placeholders import PLACEHOLDER

_GROWTH = 0.4
_ACCENTED = str.maketrans("aceginorstuyzdlkhwACEGINORSTUYZDLKHW", "áçéğíñöřšţüýžđłķĥŵÅÇÉĞÎÑÖŘŠŢÜÝŽĐŁĶĤŴ")


@functools.lru_cache(maxsize=8192)
def pseudo(text: str) -> str:
    """Accented, 40% longer, and in brackets, so that a lost end shows. Placeholders and digits stay."""
    parts = PLACEHOLDER.split(text)
    words = "".join(parts[::2])
    # Vowels are drawn out, so that words grow as a translation's do and lines still break between them.
    stretchy = set("aeiouAEIOU").intersection(words) or set(filter(str.isalpha, words))
    if not stretchy:
        return text
    places, more, met = sum(map(words.count, stretchy)), max(0, round(len(words) * _GROWTH) - 2), 0
    result = []
    for index, part in enumerate(parts):
        if index % 2:
            result.append(f"{{{part}}}")
            continue
        for letter in part:
            times = 1
            if letter in stretchy:
                met += 1
                times += more * met // places - more * (met - 1) // places
            result.append(letter.translate(_ACCENTED) * times)
    return f"[{''.join(result)}]"
