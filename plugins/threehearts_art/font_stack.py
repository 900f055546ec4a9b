"""The fonts of a load in their order, and which of them draws a letter."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from threehearts import Content, Game
from threehearts_art import nanum
from threehearts_art.font_files import Font

_REGULAR_WEIGHT = 400
_LAST_RESORT = "Unifont.otf"  # It has nearly every script, in coarse dots.
_RIGHT_TO_LEFT = frozenset(("R", "AL", "AN", "RLE", "RLO", "RLI"))
_SELECTOR = re.compile("[\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def is_invisible(char: str) -> bool:
    """Joiners, direction marks and variation selectors steer other letters, so no font has to have them."""
    return unicodedata.category(char) == "Cf" or _SELECTOR.match(char) is not None


def has_right_to_left(text: str) -> bool:
    return not _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text))


def _opened(source: Any, index: int = 0) -> Any:
    import uharfbuzz

    font = uharfbuzz.Font(uharfbuzz.Face(source, index))
    font.set_variations({"wght": _REGULAR_WEIGHT})  # A variable font often starts at its thinnest.
    return font


@functools.cache
def shipped(name: str = nanum.FILE.name) -> Any:
    """As a HarfBuzz font."""
    import uharfbuzz

    return _opened(uharfbuzz.Blob.from_file_path(nanum.FILE.with_name(name)))


class FontStack:
    """No file is opened until a text needs more than NanumGothic's plain letters."""

    def __init__(self, records: Iterable[Font] = (), lang: str = "en", right_to_left: bool = False) -> None:
        self.lang, self.right_to_left = lang.replace("_", "-").lower(), right_to_left
        self._files = [(record.file, record.index, self._is_among(record.first_for)) for record in records]
        self._drawn: set[str] = set()
        self.recipe = (self._files, self.lang, right_to_left)

    def _is_among(self, codes: Iterable[str]) -> bool:
        """A code also stands for its regions and scripts: "zh" for "zh-Hans"."""
        return any(f"{self.lang}-".startswith(f"{code.replace('_', '-').lower()}-") for code in codes)

    @functools.cached_property
    def _fonts(self) -> list[Any]:
        fonts = [shipped(), shipped("NotoSans.ttf")]
        for file, index, leads in dict.fromkeys(self._files):
            fonts.insert(0 if leads else len(fonts), _opened(file.data, index))
        return [*fonts, shipped(_LAST_RESORT)]

    def font_for(self, letter: str) -> Any | None:
        """The first font that has a letter and all of its marks."""
        needed = [ord(char) for char in letter if not is_invisible(char)]
        fonts = [shipped()] if nanum.is_plain(letter) else self._fonts
        fonts = [font for font in fonts if font is not shipped()] if nanum.is_unfit(letter) else fonts
        return next((font for font in fonts if all(map(font.get_nominal_glyph, needed))), None)

    def lacking(self, text: str) -> list[str]:
        unknown = [] if nanum.is_plain(text) else [char for char in dict.fromkeys(text) if char not in self._drawn]
        self._drawn.update(
            char for char in unknown if char.isspace() or self.font_for(char) not in (None, shipped(_LAST_RESORT))
        )
        return [char for char in unknown if char not in self._drawn]


_in_use = FontStack()


def fonts_in_use() -> object:
    """Stands for the fonts that text is measured with now. Put it in the key of any cache of measurements."""
    return _in_use


def stack_in_use() -> FontStack:
    return _in_use


def use_fonts(game: Game) -> None:
    """Measure and draw with this game's fonts and language. Each load does so, so only a second game needs it."""
    global _in_use
    # A language's name for itself shows which way it is written.
    stack = FontStack(game.content.of(Font).values(), game.shell.lang, has_right_to_left(game.text("core.language")))
    if stack.recipe != _in_use.recipe:
        _in_use = stack


def missing_letters(text: str, content: Content | None = None) -> list[str]:
    """The letters of a text that are drawn in coarse dots or as boxes, for want of a font that has them.

    It asks the fonts in use, or with `content`, the fonts of that load.
    """
    return (_in_use if content is None else _stack_of(tuple(content.of(Font).values()))).lacking(text)


_stack_of = functools.lru_cache(maxsize=1)(FontStack)
