"""Messages that the terminal prints in English, and the window shows in the player's language."""

import functools
import json
import unicodedata
from collections.abc import Callable

from threehearts import Refusal, bundled
from threehearts.tooling import WrongCall

_LONGEST_VALUE = 400


def plain(text: object) -> str:
    """A stranger's text on one line, without the marks that move a cursor, reverse letters or hide them."""
    words = " ".join(str(text).split())
    return words if words.isprintable() else "".join(c for c in words if unicodedata.category(c) not in ("Cc", "Cf"))


def size_in_words(size: int) -> str:
    return f"{size / 2**20:,.1f} MB" if size >= 2**20 else f"{-(-size // 1024)} kB"


@functools.cache
def _english() -> dict[str, str]:
    texts: dict[str, str] = json.loads((bundled("assets") / "tools/locale/en.json").read_bytes())
    return texts


class Line:
    """One sentence of `locale/`, with the values for its gaps."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = f"tools.{key}"
        self.values = {name: plain(value)[:_LONGEST_VALUE] for name, value in values.items()}

    def __str__(self) -> str:
        return _english()[self.key].format(**self.values)

    def said(self, text: Callable[..., str]) -> str:
        """`text` is `game.text`."""
        return text(self.key, **self.values)


class Trouble(Refusal):
    """A refusal whose lines can be translated."""


class Unknown(Trouble, WrongCall):
    """The player has named something that does not exist."""
