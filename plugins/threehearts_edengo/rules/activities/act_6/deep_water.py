"""Paints the open river: a galaxy seen through water, in two sheets that repeat in both directions."""

import numpy as np
from numpy.typing import NDArray

from threehearts import VIEW_HEIGHT, VIEW_WIDTH

_DEPTHS = ("#12123c", "#191b52", "#222468", "#2e2c80", "#423894", "#5c48a8", "#8460bc", "#b484cc", "#e8b8dc")
_RIPPLE, _STAR = (156, 220, 248), (255, 251, 234)
_DITHER = np.tile(np.array([[0, 2], [3, 1]]) / 4, (VIEW_HEIGHT // 2, VIEW_WIDTH // 2))


def _swell(seed: int, across: float, down: float) -> NDArray[np.float64]:
    """Noise with a spread of 1, whose features are about so many pixels across and down."""
    pitch = np.hypot(np.fft.rfftfreq(VIEW_WIDTH) * across, np.fft.fftfreq(VIEW_HEIGHT)[:, None] * down)
    spectrum = np.fft.rfft2(np.random.default_rng(seed).normal(size=_DITHER.shape)) / (1 + pitch * pitch / 4) ** 4
    swell = np.fft.irfft2(spectrum)
    return np.asarray((swell - swell.mean()) / swell.std())


def paint_depths() -> NDArray[np.uint8]:
    rows, columns = np.ogrid[:VIEW_HEIGHT, :VIEW_WIDTH]
    winding = columns / VIEW_WIDTH + rows / VIEW_HEIGHT + 0.035 * _swell(1, 220, 160)
    arm = 1 / (1 + ((winding % 1 - 0.5) / 0.36) ** 2) ** 5
    glow = 1.3 + arm * (3.9 + 1.1 * _swell(2, 70, 60)) + 0.55 * _swell(3, 130, 90) + 0.22 * _swell(4, 26, 9)
    steps = np.clip(glow + _DITHER * 0.45, 0, len(_DEPTHS) - 1).astype(int)
    pixels: NDArray[np.uint8] = np.array([[*bytes.fromhex(color[1:]), 255] for color in _DEPTHS], np.uint8)[steps]
    pixels[np.random.default_rng(5).random(arm.shape) < 0.0007 + 0.007 * arm**2, :3] = _STAR
    return pixels


def paint_surface() -> NDArray[np.uint8]:
    """The crests of small waves, one pixel thick."""
    wave = _swell(6, 60, 9) > 1.55
    pixels = np.zeros((*wave.shape, 4), np.uint8)
    pixels[wave] = (*_RIPPLE, 16)
    pixels[wave & ~np.roll(wave, 1, axis=0)] = (*_RIPPLE, 84)
    return pixels
