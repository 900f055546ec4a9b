"""Paints a puddle's tiles as one rounded spill. Only drawing imports it."""

from typing import Any

import numpy as np

from threehearts_arcana.kinds.pools import Cell, Colors
from threehearts_world import TILE

_ROUNDING = 7  # pixels
_SHORE = 0.42


def paint(cells: tuple[Cell, ...], left: int, top: int, colors: Colors) -> Any:
    tiles = np.zeros((max(y for _, y in cells) - top + 2, max(x for x, _ in cells) - left + 2))
    for column, row in cells:
        tiles[row - top, column - left] = 1
    depth = _blurred(_blurred(tiles.repeat(TILE, 0).repeat(TILE, 1)))
    y, x = np.indices(depth.shape) + np.array([top * TILE, left * TILE])[:, None, None]
    wet = depth + 0.09 * np.sin(x / 5.3 + np.sin(y / 7.1) * 2) * np.sin(y / 4.1 + x / 13) > _SHORE
    inner = wet & np.roll(wet, 1, 0) & np.roll(wet, -1, 0) & np.roll(wet, 1, 1) & np.roll(wet, -1, 1)

    pixels = np.zeros((*depth.shape, 4), np.uint8)
    pixels[wet] = _rgba(colors.rim, min(1, colors.alpha + 0.25))
    pixels[inner] = _rgba(colors.body, colors.alpha)
    # Bands of sheen, one colour beside the next, wander across it and break off.
    band = (y + 3.5 * np.sin(x / 9 + y / 11) + 1.5 * np.sin(x / 4.3) + x / 7) % 15
    shows = inner & (depth > 0.62) & (np.sin(x / 8.5 + (y + x / 7) // 15 * 2.4) > 0)
    for index, color in enumerate(colors.sheen):
        pixels[shows & (band.astype(int) == index)] = _rgba(color, min(1, colors.alpha + 0.25))
    pixels[inner & ~np.roll(inner, -1, 0) & (np.sin(x / 3.7) > -0.4)] = _rgba(colors.sheen[0], 0.9)
    return pixels


def _blurred(field: Any) -> Any:
    for axis in (0, 1):
        field = np.mean([np.roll(field, shift, axis) for shift in range(-_ROUNDING, _ROUNDING + 1)], 0)
    return field


def _rgba(color: str, alpha: float) -> tuple[int, ...]:
    return (*bytes.fromhex(color[1:]), round(alpha * 255))
