"""Sets text glyph by glyph at the window's own resolution, so that it is sharp at every scale."""

import math

import numpy as np
from PIL import Image, ImageDraw

from threehearts import Frame
from threehearts_art import INK, LINE_HEIGHT, advance, font_at, text_width, wrap
from threehearts_display.atlas import Atlas, Region
from threehearts_display.batch import Quads, Run

# Stroke widths. The one font file has no bold of its own, and its regular weight is faint on dark.
_REGULAR, _BOLD, _OUTLINE = 0.008, 0.032, 0.9
_INK = tuple(value / 255 for value in bytes.fromhex(INK[1:]))
_REMEMBERED = 400


class Lettering:
    def __init__(self, atlas: Atlas, scale: float, zoom: float) -> None:
        self._atlas, self._scale, self._outline = atlas, scale, _OUTLINE * zoom
        self._glyphs: dict[tuple[str, float, float], Region] = {}
        self._set: dict[Frame.Label, list[Run]] = {}

    def add(self, label: Frame.Label, quads: Quads) -> None:
        runs = self._set.get(label)
        if runs is None:
            if len(self._set) > _REMEMBERED:
                self._set.clear()
            runs = self._set[label] = self._lay_out(label).runs
        for texture, numbers in runs:
            quads.on(texture).extend(numbers)

    def _lay_out(self, label: Frame.Label) -> Quads:
        quads, scale = Quads(), self._scale
        weight = (_BOLD if label.bold else _REGULAR) * label.size
        passes = [(weight + self._outline, (*_INK, label.color[3]))] if label.outline else []
        for stroke, color in (*passes, (weight, label.color)):
            remaining = label.shown
            for row, line in enumerate(wrap(label.text, label.size, label.width)):
                x = label.x - text_width(line.rstrip(), label.size) * {"center": 0.5, "right": 1}.get(label.align, 0)
                baseline = round((label.y + label.size * (row * LINE_HEIGHT + 1)) * scale)
                for index, char in enumerate(line.rstrip()):
                    if char != " ":
                        glyph = self._glyph(char, label.size, stroke)  # Also if hidden: one upload for the whole text.
                        if index < remaining and math.isfinite(x):
                            x0, y0 = (round(x * scale) + glyph.left) / scale, (baseline + glyph.top) / scale
                            x1, y1 = x0 + glyph.width / scale, y0 + glyph.height / scale
                            quads.on(glyph.texture).extend((x0, y0, x1, y0, x1, y1, x0, y1, *glyph.uv, *color))
                    x += advance(char) * label.size
                remaining -= len(line)
        return quads

    def _glyph(self, char: str, size: float, stroke: float) -> Region:
        key = (char, size, stroke)
        if key not in self._glyphs:
            font, width = font_at(size * self._scale), stroke * self._scale
            left, top, right, bottom = map(int, font.getbbox(char, anchor="ls", stroke_width=math.ceil(width)))
            mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
            ImageDraw.Draw(mask).text((-left, -top), char, 255, font, "ls", stroke_width=width)
            pixels = np.full((mask.height, mask.width, 4), 255, np.uint8)
            pixels[..., 3] = np.asarray(mask)
            self._glyphs[key] = self._atlas.add(pixels, left, top)
        return self._glyphs[key]
