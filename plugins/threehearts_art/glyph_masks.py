"""Draws one glyph as shades of grey."""

import math
from typing import Any

from threehearts_art.font_stack import shipped
from threehearts_art.nanum import font_at

# Stroke widths at size 1. NanumGothic has no bold of its own, and its regular weight is faint on dark.
_REGULAR, _BOLD = 0.008, 0.032
_SINK = 0.043  # NanumGothic's letters stand this far below its baseline, and those of other fonts must join them.
_FARTHEST = 4  # A glyph is cut off at this many times its size, whatever its font says.


def glyph_mask(
    shape: Any, pixels: float, *, bold: bool = False, outline: float = 0, shift: float = 0
) -> tuple[Any, int, int]:
    """A `Glyph.shape` as an array of coverage, with its left and top from the pen.

    `pixels` is the text's size, `outline` thickens it on every side, and `shift` moves a joining glyph to the right.
    """
    weight = _BOLD if bold else _REGULAR
    if isinstance(shape, str):
        return _by_pillow(shape, pixels, weight * pixels + outline)
    font, glyph = shape
    mask, left, top = _by_harfbuzz(font, glyph, pixels, weight, shift)
    top += 0 if font is shipped() else round(_SINK * pixels)
    reach = math.ceil(outline)
    return _thickened(mask, outline) if outline else mask, left - reach, top - reach


def _by_pillow(char: str, pixels: float, stroke: float) -> tuple[Any, int, int]:
    import numpy as np
    from PIL import Image, ImageDraw

    font = font_at(pixels)
    left, top, right, bottom = map(int, font.getbbox(char, anchor="ls", stroke_width=math.ceil(stroke)))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), char, 255, font, "ls", stroke_width=stroke)
    return np.asarray(mask), left, top


def _by_harfbuzz(font: Any, glyph: int, pixels: float, weight: float, shift: float) -> tuple[Any, int, int]:
    import numpy as np
    from uharfbuzz import Font, RasterDraw, RasterExtents

    font = Font(font)
    font.synthetic_bold = (1.75 * weight, weight, True)  # As heavy as the stroke makes NanumGothic.
    by, limit = pixels / font.face.upem, _FARTHEST * pixels
    x, y, wide, tall = font.get_glyph_extents(glyph) or (0, 0, 0, 0)
    left, bottom = (math.floor(min(limit, max(-limit, edge * by))) - 1 for edge in (x, y + tall))
    right, top = (math.ceil(min(limit, max(-limit, edge * by))) + 1 for edge in (x + wide, y))
    width, height = max(1, right - left), max(1, top - bottom)
    pen = RasterDraw()
    pen.transform, pen.extents = (by, 0, 0, by, shift, 0), RasterExtents(left, bottom, width, height, 0)
    pen.draw_glyph(font, glyph)
    rows = np.frombuffer(pen.render().buffer, np.uint8).reshape(height, -1)
    return rows[::-1, :width], left, -top


def _thickened(mask: Any, radius: float) -> Any:
    """The mask, stamped at every point of a disc."""
    import numpy as np

    reach, (height, width) = math.ceil(radius), mask.shape
    thick = np.zeros((height + 2 * reach, width + 2 * reach))
    for y in range(2 * reach + 1):
        for x in range(2 * reach + 1):
            if (share := min(1, radius + 1 - math.hypot(x - reach, y - reach))) > 0:
                part = thick[y : y + height, x : x + width]
                np.maximum(part, mask * share, out=part)
    return thick.astype(np.uint8)
