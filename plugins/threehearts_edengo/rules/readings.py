"""Names are Hangul in every language. Where the player must know who is meant, their reading is put beside them."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from threehearts import Data, Game

Told = TypeVar("Told", bound=Data)
_NAMED_KINDS = ("people", "lions", "regions")
_WITH_READING = re.compile(r"([가-힣][가-힣 ]*?) ?([(（].+[)）])")
_OTHER_LETTER = re.compile(r"[^\W\d가-힣]")


def name_and_reading(name: str) -> tuple[str, str]:
    """The reading comes without its brackets, and is empty if the name has none."""
    found = _WITH_READING.fullmatch(name)
    return (found[1], found[2][1:-1]) if found else (name, "")


def _names(game: Game) -> tuple[dict[str, str], re.Pattern[str]]:
    def gather() -> tuple[dict[str, str], re.Pattern[str]]:
        names = (getattr(record, "name", "") for kind in _NAMED_KINDS for record in game.content[kind].values())
        whole = {found[1]: name for name in names if (found := _WITH_READING.fullmatch(name))}
        return whole, re.compile(f"(?<![가-힣])({'|'.join(sorted(whole, key=len, reverse=True))})(?![가-힣])")

    return game.cached("edengo:readings", gather)


def with_readings(game: Game, text: str) -> str:
    """Each name gets its reading where it first comes, unless the text gives it. Only drawing may ask."""
    whole, pattern = _names(game)
    if not whole or text.isascii():
        return text
    for name in dict.fromkeys(pattern.findall(text)):
        if whole[name] not in text:
            text = re.sub(f"(?<![가-힣]){name}(?![가-힣])", whole[name].replace("\\", ""), text, count=1)
    return text


def as_shown(game: Game, data: Told) -> Told:
    """A copy to draw from, with readings in all its sentences. A name that stands alone may be a puzzle's answer."""

    def read_out(value: Any) -> Any:
        if isinstance(value, str):
            return with_readings(game, value) if _OTHER_LETTER.search(value) else value
        if isinstance(value, Data):
            changed = {name: new for name, old in value if (new := read_out(old)) != old}
            return value.model_copy(update=changed) if changed else value
        if isinstance(value, Mapping):
            return {key: read_out(inner) for key, inner in value.items()}
        return tuple(map(read_out, value)) if type(value) is tuple else value

    # The original is kept with it, so that its id is never another's.
    return cast(Told, game.cached(("edengo:as_shown", id(data)), lambda: (read_out(data), data))[0])
