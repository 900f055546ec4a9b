"""Rock and backdrops, drawn in code as shades that each band's colours then fill. All of them tile."""

import functools
import random
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw

from threehearts_alchemy.rules import kernel as k
from threehearts_alchemy.rules.cave_cells import clouds
from threehearts_alchemy.rules.kernel_picture import TILE

WIDE = 2 * TILE
CLEAR = 255  # Any other shade is from 0 to 15.
_BAYER = np.tile(np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16, (TILE // 4, WIDE // 4))


@functools.cache
def noise(seed: int = 0) -> k.Bytes:
    return clouds(np.random.default_rng(seed), TILE, {64: 3, 32: 4, 16: 3, 8: 2, 4: 1})


def _stones(wide: int, tall: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Which stone each pixel is part of, as a number from 0 to 1, and how far down its face it lies, from -1 to 1."""
    chance, (rows, columns) = np.random.default_rng(seed), (TILE // tall, TILE // wide)
    middles, tones = chance.uniform(0.08, 0.92, (2, rows, columns)), chance.random((rows, columns))
    ys, xs = np.mgrid[:TILE, :TILE].astype(np.float32)
    ys, xs = (ys + noise(1) / 26) / tall, (xs + noise(2) / 40) / wide
    nearest, tone, slope = np.full_like(xs, 9), np.zeros_like(xs), np.zeros_like(xs)
    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            row, column = ys.astype(int) + dy, xs.astype(int) + dx
            at = (row % rows, column % columns)
            down, across = ys - row - middles[0][at], xs - column - middles[1][at]
            far = down**2 + across**2
            nearer = far < nearest
            nearest[nearer], tone[nearer], slope[nearer] = far[nearer], tones[at][nearer], (down + across / 2)[nearer]
    return tone, slope


def _masonry(wide: int, tall: int, seed: int) -> np.ndarray:
    tone, slope = _stones(wide, tall, seed)
    shade = 7 + tone * 3.5 - slope * 2.6
    shade += 2.2 * (np.roll(tone, 1, 0) != tone)
    return np.where((np.roll(tone, -1, 0) != tone) | (np.roll(tone, -1, 1) != tone), 3, shade)


@functools.cache
def stone(style: str) -> k.Bytes:
    grit = np.random.default_rng(5).random((TILE, TILE))
    if style == "cobbles":  # Beds of rounded stones in banded earth.
        strata = np.sin((np.arange(TILE)[:, None] + noise(3) / 9) * np.pi / 8)
        earth = 6.6 + strata * 0.9 + grit * 1.6 + 3 * (grit > 0.985)
        bed, _ = _stones(16, 8, 3)
        shade = np.where(bed + noise(4) / 255 > 0.92, _masonry(16, 8, 3) + grit, earth)
    else:
        shade = _masonry(8, 32, 4) + grit * 0.9 + noise(4) / 128 - 1.4
    return np.asarray(shade.clip(0, 15).astype(np.uint8))


def _sketch(draw: Callable[[ImageDraw.ImageDraw, random.Random], None], seed: int) -> np.ndarray:
    """What is drawn off one edge comes back at the other."""
    image = Image.new("L", (WIDE * 2, TILE * 2), CLEAR)
    draw(ImageDraw.Draw(image), random.Random(seed))
    quarters = np.asarray(image).reshape(2, TILE, 2, WIDE)
    return np.asarray(quarters.min(axis=(0, 2)))


def _scaffolds(pen: ImageDraw.ImageDraw, chance: random.Random) -> None:
    for left in range(20, WIDE, 128):
        left, bay = left + chance.randrange(30), chance.choice((26, 32))
        for post in (left, left + bay):
            pen.rectangle((post, 0, post + 2, TILE * 2), 3)
            pen.line((post, 0, post, TILE * 2), 6)
        for top in range(chance.randrange(32), TILE, 32):
            if chance.random() < 0.6:
                ends = chance.sample((left + 2, left + bay), 2)
                pen.line((ends[0], top + 2, ends[1], top + 32), 2, 2)
            reach = chance.choice((4, 4, 22, 46))
            pen.rectangle((left - 4, top, left + bay + reach, top + 2), 3)
            pen.line((left - 4, top, left + bay + reach, top), 7)
            if reach > 4:
                rope, drop = left + bay + reach - 3, chance.randrange(9, 24)
                pen.line((left + bay + 2, top + 14, left + bay + 14, top + 3), 2, 2)
                pen.line((rope, top + 3, rope, top + drop), 4)
                pen.polygon(
                    (rope - 3, top + drop, rope + 3, top + drop, rope + 2, top + drop + 5, rope - 2, top + drop + 5), 3
                )
        ladder = left + chance.randrange(7, 15)
        for rung in range(0, TILE, 4) if chance.random() < 0.6 else ():
            pen.rectangle((ladder, rung, ladder + 5, rung + 4), outline=4)


def _spires(pen: ImageDraw.ImageDraw, chance: random.Random) -> None:
    for middle in range(40, WIDE, 102):
        middle, phase, girth = middle + chance.randrange(40), chance.uniform(0, 6), chance.uniform(5, 10)
        for y in range(TILE):  # A column where a stalactite has met its stalagmite.
            half = girth * (1.15 + np.sin(y * np.pi / 64 + phase)) + noise(6)[y, middle % TILE] / 70
            pen.line((middle - half, y, middle + half, y), 2)
            pen.line((middle - half, y, middle - half * 0.6, y), 4)
            pen.point((middle - half, y), 7)
            if chance.random() < 0.035:
                side, size = chance.choice((-1, 1)), chance.randrange(5, 12)
                root = middle + side * (half - 1)
                pen.polygon((root, y + 4, root + side * size, y - size * 0.7 + 2, root, y - 1), 8)
                pen.line((root, y, root + side * size, y - size * 0.7 + 2), 14)


@functools.cache
def near_backdrop(style: str) -> k.Bytes:
    return _sketch(_scaffolds if style == "scaffolds" else _spires, 11).astype(np.uint8)


@functools.cache
def far_backdrop(style: str) -> k.Bytes:
    """Walls of rock, one behind another, with mist in the gaps."""
    stretch = (1, 2) if style == "scaffolds" else (2, 1)

    def field(seed: int) -> np.ndarray:
        return np.tile(noise(seed)[:: stretch[1], :: stretch[0]], (stretch[1], 2 * stretch[0])) / 255

    rock = np.tile(stone("cobbles" if style == "scaffolds" else "columns"), (1, 2)) / 15
    shade = 8.5 + np.tile(noise(7), (1, 2)) / 255 * 5
    for seed, above, tone in ((8, 0.44, 7.0), (9, 0.56, 3.6)):
        wall = field(seed) > above
        rim = wall & ~np.roll(wall, 1, 0)
        shade = np.where(wall, tone + rock * (1.5 if tone > 5 else 4) + rim * 1.5, shade)
    return np.asarray((shade + _BAYER).clip(0, 15).astype(np.uint8))
