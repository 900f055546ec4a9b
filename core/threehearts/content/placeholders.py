"""The `{names}` in a text, which the game fills in."""

import functools
import re
from collections.abc import Mapping

from threehearts.content.particles import PARTICLE, particle_after

PLACEHOLDER = re.compile(r"\{(\w+)\}")


def filled(text: str, values: Mapping[str, object]) -> str:
    def fill(found: re.Match[str]) -> str:
        if found[1] not in values:
            return found[0]
        value = str(values[found[1]])
        return value + found[2] + particle_after(value, found[3]) if found.lastindex == 3 else value

    return (_with_particle() if "(" in text or "/" in text else PLACEHOLDER).sub(fill, text) if values else text


@functools.cache
def _with_particle() -> re.Pattern[str]:
    return re.compile(rf"{PLACEHOLDER.pattern}(?:([\"'”’」』》〉\])]*)({PARTICLE}))?")


def names_in(text: str) -> set[str]:
    return set(PLACEHOLDER.findall(text))


def loose_braces(text: str) -> int:
    """How many braces belong to no placeholder."""
    rest = PLACEHOLDER.sub("", text)
    return rest.count("{") + rest.count("}")
