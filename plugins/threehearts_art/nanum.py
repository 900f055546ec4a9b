"""NanumGothic, the first font. Pillow sets it letter by letter, so English and Korean need no other library."""

import functools
import re
from typing import Any

from threehearts import bundled

FILE = bundled("assets") / "art/fonts/NanumGothic.ttf"
_MEASURED_AT = 200
# The font has all of these. They run from left to right, join nothing, and break only at spaces.
is_plain = re.compile("[\n -~가-힣ㄱ-ㅣ°±·×÷–—―‘’“”•…※←↑→↓■□▲▶▼◀◆○●★☆♥♪《》]*").fullmatch
# It has these only as signs for formulas and phonetics, with widths that tear a word apart.
is_unfit = re.compile("[íîïŀŁł\u0370-\u03ff]").match


@functools.lru_cache(maxsize=32)
def font_at(pixels: float) -> Any:
    """NanumGothic as a Pillow font."""
    from PIL import ImageFont

    return ImageFont.truetype(FILE, pixels, layout_engine=ImageFont.Layout.BASIC)


@functools.cache
def nanum_advance(char: str) -> float:
    return float(font_at(_MEASURED_AT).getlength(char)) / _MEASURED_AT
