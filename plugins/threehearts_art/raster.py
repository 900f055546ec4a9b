"""Turns pixel text and PNG sheets into RGBA arrays. Only drawing imports it."""

import functools

import numpy as np
from numpy.typing import NDArray

from threehearts import Asset
from threehearts_art.animations import Cel, Cut
from threehearts_art.images import rgba
from threehearts_art.palette import INK
from threehearts_art.pixeltext import Part, Placement

Pixels = NDArray[np.uint8]


def _rgba(color: str) -> tuple[int, ...]:
    return (*bytes.fromhex(color[1:]), 255)


@functools.lru_cache(maxsize=2048)
def _paint(part: Part, flip: bool) -> Pixels:
    rows = part.grid()
    used = sorted(set("".join(rows)) - {"."})
    paints = (part.paints[letter] for letter in used)
    tones = [(_rgba(paint.color), _rgba(paint.lit), _rgba(paint.shaded)) for paint in paints]
    table = np.array([[(0, 0, 0, 0)] * 3, *tones], np.uint8)  # For each letter: its colour, lit, and shaded.
    numbers = {ord(letter): number for number, letter in enumerate((".", *used))}
    around = np.zeros((len(rows) + 2, len(rows[0]) + 2), np.uint32)
    letters = around[1:-1, 1:-1]
    letters[:, :: -1 if flip else 1] = np.frombuffer(
        "".join(rows).translate(numbers).encode("utf-32-le"), "<u4"
    ).reshape(letters.shape)
    shaded = (around[2:, 1:-1] != letters) | (around[1:-1, 2:] != letters)
    pixels: Pixels = table[letters, np.where(around[:-2, 1:-1] != letters, 1, 2 * shaded)]
    return pixels


def assemble(placements: tuple[Placement, ...], outline: bool) -> Cel:
    """Each part stands with the middle of its bottom edge at its offset."""
    painted = [_paint(placed.part, placed.flip) for placed in placements]
    corners = [
        (placed.x - p.shape[1] // 2, placed.y - p.shape[0]) for placed, p in zip(placements, painted, strict=True)
    ]
    left, top = (min(values) - outline for values in zip(*corners, strict=True))
    right = max(x + pixels.shape[1] for (x, _), pixels in zip(corners, painted, strict=True)) + outline
    bottom = max(placed.y for placed in placements) + outline
    canvas = np.zeros((bottom - top, right - left, 4), np.uint8)
    for (x, y), pixels in zip(corners, painted, strict=True):
        window = canvas[y - top : y - top + pixels.shape[0], x - left : x - left + pixels.shape[1]]
        np.copyto(window, pixels, where=pixels[..., 3:] > 0)
    if outline:
        solid = np.pad(canvas[..., 3] > 0, 1)
        beside = solid[:-2, 1:-1] | solid[2:, 1:-1] | solid[1:-1, :-2] | solid[1:-1, 2:]
        canvas[beside & ~solid[1:-1, 1:-1]] = _rgba(INK)
    return Cel(canvas, left, top)


@functools.lru_cache(maxsize=16)
def _sheet(image: Asset) -> Pixels:
    return np.asarray(rgba(image))


def cut(image: Asset, size: tuple[int, int], origin: tuple[int, int], index: int) -> Cel:
    sheet, (width, height) = _sheet(image), size
    row, column = divmod(index, sheet.shape[1] // width)
    return Cel(sheet[row * height : (row + 1) * height, column * width : (column + 1) * width], -origin[0], -origin[1])


def lift(image: Asset, cut: Cut) -> Cel:
    pixels = _sheet(image)[cut.y : cut.y + cut.height, cut.x : cut.x + cut.width]
    if not pixels.size:  # An empty frame, trimmed to nothing.
        pixels = np.zeros((1, 1, 4), np.uint8)
    return Cel(np.rot90(pixels) if cut.turned else pixels, cut.left, cut.top)
