"""The `fonts` kind."""

import re
import struct
from typing import Self

from pydantic import Field, model_validator

from threehearts import Asset, Flaw, Record

_SINGLE, _COLLECTION = (b"\0\1\0\0", b"OTTO", b"true"), b"ttcf"
_CODE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*")
_OUTLINES = {b"glyf", b"CFF ", b"CFF2"}
_TABLE = struct.Struct(">4s4xII")  # Its name, where it starts and its length.


class Font(Record):
    """A font that supplies the letters which the fonts before it lack. NanumGothic and Noto Sans come first."""

    file: Asset
    """A TrueType or OpenType file: .ttf, .otf, .ttc or .otc."""
    index: int = Field(default=0, ge=0)
    """Which font of a .ttc or .otc collection to use, counted from 0."""
    first_for: tuple[str, ...] = Field(default=(), max_length=64)
    """Codes of languages in which it comes before all other fonts, except for English and Korean letters."""

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        from uharfbuzz import Face  # Slow to import, and most games have no font of their own.

        for code in (code for code in self.first_for if not _CODE.fullmatch(code)):
            raise Flaw("first_for", f'"{code}" is no language code. Write one like "ja" or "zh-Hans".')
        data = self.file.data
        if data.startswith((b"wOFF", b"wOF2")):
            raise self.file.fault("this is a web font (WOFF). Use the .ttf or .otf file of the same font.")
        if not data.startswith((*_SINGLE, _COLLECTION)):
            raise self.file.fault("this is not a TrueType or OpenType font. Use a .ttf, .otf, .ttc or .otc file.")
        face = Face(data, self.index if self.index < Face(data).count else 0)
        if self.index >= face.count > 0:
            raise Flaw("index", f"must be less than {face.count}, which is how many fonts {self.file.path} holds.")
        if not (tables := _whole_tables(data, self.index)):
            raise self.file.fault("this font is damaged or cut short. Download or export it again.")
        if not tables & _OUTLINES:
            raise self.file.fault("this font has pictures and no outlines. Use an outline font, such as Noto Emoji.")
        if not face.unicodes:
            raise self.file.fault("this font names no Unicode letters. Export it with a Unicode character map.")
        return self


def _whole_tables(data: bytes, index: int) -> set[bytes]:
    """The names of a font's tables, or none if the file ends too soon. HarfBuzz would draw the lost part as blanks."""
    try:
        start = struct.unpack_from(">I", data, 12 + 4 * index)[0] if data.startswith(_COLLECTION) else 0
        (count,) = struct.unpack_from(">H", data, start + 4)
        tables = [_TABLE.unpack_from(data, start + 12 + at * _TABLE.size) for at in range(count)]
    except struct.error:
        return set()
    return {name for name, _, _ in tables} if all(at + length <= len(data) for _, at, length in tables) else set()
