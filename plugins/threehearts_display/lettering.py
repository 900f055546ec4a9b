"""Sets text glyph by glyph at the window's own resolution, so that it is sharp at every scale."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from threehearts import Frame
from threehearts_art import INK, LINE_HEIGHT, glyph_mask, typeset
from threehearts_display.atlas import Atlas, Region
from threehearts_display.batch import Quads, Run

_OUTLINE = 0.9
_INK = tuple(value / 255 for value in bytes.fromhex(INK[1:]))
_REMEMBERED = 400
_Placed = tuple[int, Any, tuple[float, ...]]  # Where its letter is in the text, its texture, and its quad.
_SHIFTS = 3  # A joining glyph is drawn in this many places within a pixel.


class Lettering:
    def __init__(self, atlas: Atlas, scale: float, zoom: float) -> None:
        self._atlas, self._scale, self._outline = atlas, scale, _OUTLINE * zoom
        self._glyphs: dict[tuple[Any, float, bool, float, int], Region] = {}
        self._set: dict[Frame.Label, list[Run]] = {}
        self._appearing: tuple[Frame.Label | None, list[_Placed]] = None, []

    def add(self, label: Frame.Label, quads: Quads) -> None:
        runs = self._set.get(label)
        if runs is None:
            if len(self._set) > _REMEMBERED:
                self._set.clear()
            runs = self._set[label] = self._lay_out(label).runs
        for texture, numbers in runs:
            quads.on(texture).extend(numbers)

    def _lay_out(self, label: Frame.Label) -> Quads:
        quads, whole = Quads(), label._replace(shown=len(label.text))
        if label.shown < whole.shown and whole != self._appearing[0]:  # It will be back, with one more letter.
            self._appearing = whole, list(self._placed(whole))
        for at, texture, numbers in self._appearing[1] if whole == self._appearing[0] else self._placed(whole):
            if at < label.shown:
                quads.on(texture).extend(numbers)
        return quads

    def _placed(self, label: Frame.Label) -> Iterator[_Placed]:
        scale, size, bold = self._scale, label.size, label.bold
        passes = [(self._outline, (*_INK, label.color[3]))] if label.outline else []
        for outline, color in (*passes, (0, label.color)):
            for row, line in enumerate(typeset(label.text, size, label.width, label.align)):
                pen = label.x + line.left
                baseline = round((label.y + size * (row * LINE_HEIGHT + 1)) * scale)
                for shape, at, advance, right, down, joins in line.glyphs if math.isfinite(pen) else ():
                    if shape != " ":
                        exact = (pen + right * size) * scale
                        x, shift = divmod(round(exact * _SHIFTS), _SHIFTS) if joins else (round(exact), 0)
                        key = (shape, size, bold, outline, shift)
                        texture, uv, left, top, wide, tall = self._glyphs.get(key) or self._add_glyph(*key)
                        x0, y0 = (x + left) / scale, (baseline + top + round(down * size * scale)) / scale
                        x1, y1 = x0 + wide / scale, y0 + tall / scale
                        yield line.start + at, texture, (x0, y0, x1, y0, x1, y1, x0, y1, *uv, *color)
                    pen += advance * size

    def _add_glyph(self, shape: Any, size: float, bold: bool, outline: float, shift: int) -> Region:
        scale = self._scale
        mask, left, top = glyph_mask(shape, size * scale, bold=bold, outline=outline * scale, shift=shift / _SHIFTS)
        pixels = np.full((*mask.shape, 4), 255, np.uint8)
        pixels[..., 3] = mask
        region = self._glyphs[shape, size, bold, outline, shift] = self._atlas.add(pixels, left, top)
        return region
