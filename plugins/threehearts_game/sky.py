"""Paints the title screen's sky and clouds, dithered to the palette."""

import math
import random

import numpy as np
from numpy.typing import NDArray

from threehearts import VIEW_HEIGHT, VIEW_WIDTH
from threehearts_art import INK, RAMPS

Pixels = NDArray[np.uint8]
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16
_DUSK = (INK, "#120e26", *RAMPS["night"][:3], "#59367a", "#8a4486", RAMPS["wine"][4], "#ee8a78", "#fdc08e")
_MOON = ("#a597cf", "#c5b5e0", "#e2d3ec", "#f7ecf0")
_CRATERS = ((-34, -18, 11), (30, -34, 8), (42, 6, 13), (-12, -44, 6), (-44, 18, 7), (12, -16, 5), (20, 38, 8))
_SHADE_WIDTH, _SHADE_HEIGHT = 340, 124
_MOON_X, _MOON_Y, _MOON_RADIUS = 446, 122, 68


def _dithered(levels: NDArray[np.floating], colors: tuple[str, ...]) -> Pixels:
    """`levels` index `colors`. Only the middle of each step is dithered, which leaves calm bands between."""
    y, x = np.ogrid[: levels.shape[0], : levels.shape[1]]
    steps = np.clip(np.floor(levels + 0.25 + _BAYER[y % 4, x % 4] / 2), 0, len(colors) - 1).astype(int)
    table: Pixels = np.array([(*bytes.fromhex(color[1:]), 255) for color in colors], np.uint8)
    pixels: Pixels = table[steps]
    return pixels


def paint_sky() -> Pixels:
    y, x = np.indices((VIEW_HEIGHT, VIEW_WIDTH), sparse=True)
    from_moon = np.hypot(x - _MOON_X, y - _MOON_Y)
    dawn = np.exp(-(((x - 470) / 330) ** 2))  # The left stays dark, behind the menu.
    levels = 0.4 + y / 150 + (y / 300) ** 2.6 * 6.6 * dawn + 2.6 * np.exp(-((from_moon / 125) ** 2))
    pixels = _dithered(levels, _DUSK)
    light = 3.3 - ((x - _MOON_X + 22) ** 2 + (y - _MOON_Y + 24) ** 2) / 3400
    for dx, dy, radius in _CRATERS:
        light -= (x - _MOON_X - dx) ** 2 + (y - _MOON_Y - dy) ** 2 < radius**2
    on_moon = from_moon < _MOON_RADIUS
    pixels[on_moon] = _dithered(light, _MOON)[on_moon]
    return pixels


def paint_shade() -> Pixels:
    """Night still lies on the clouds behind the menu."""
    pixels = np.zeros((_SHADE_HEIGHT, _SHADE_WIDTH, 4), np.uint8)
    pixels[..., :3] = tuple(bytes.fromhex(RAMPS["night"][0][1:]))
    y, x = np.indices(pixels.shape[:2])
    pixels[..., 3] = np.clip(1.5 - 1.5 * x / _SHADE_WIDTH, 0, 1) * np.clip(y / 30, 0, 1) * 205
    return pixels


def paint_clouds(seed: int, height: int, colors: tuple[str, ...]) -> Pixels:
    """A bank as wide as the view, whose ends meet. `colors` run from its shade to its lit rim."""
    chance, y = random.Random(seed), np.arange(height)[:, None]
    levels = np.where(y > 30, 0.0, -1.0).repeat(VIEW_WIDTH, axis=1)
    for row in range(2):
        for middle in chance.sample(range(0, VIEW_WIDTH, 20), VIEW_WIDTH // 20):
            radius = chance.uniform(9, 20)
            top = 7 + row * 17 + 5 * math.sin(middle * math.tau * 3 / VIEW_WIDTH + seed) + chance.uniform(-2, 5)
            offsets = np.arange(-int(radius * 1.6), int(radius * 1.6) + 1)
            across, x = offsets / (radius * 1.6), (middle + offsets) % VIEW_WIDTH
            below_rim = y - top - radius * (1 - np.sqrt(np.clip(1 - across**2, 0, 1)))
            lit = len(colors) - 1 - row * 0.8 - below_rim / 7 - abs(across) ** 3
            levels[:, x] = np.where(below_rim >= 0, np.maximum(0, lit), levels[:, x])
    pixels = _dithered(levels, colors)
    pixels[levels < 0] = 0
    return pixels
