"""Paints a sky as flat bands with dithered seams, in pixels as large as the picture's."""

import numpy as np
from numpy.typing import NDArray

_BANDS_A_COLOR = 4
_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def paint_sky(colors: tuple[str, ...], scale: int, width: int, height: int) -> NDArray[np.uint8]:
    rows, columns = np.ogrid[:height, :width]
    rows, columns = rows // scale, columns // scale
    exact = rows * scale / (height * 2 / 3) * (len(colors) - 1) * _BANDS_A_COLOR
    band = np.floor(exact + 0.25 + _BAYER[rows % 4, columns % 4] / 2) / _BANDS_A_COLOR
    stops = np.array([[*bytes.fromhex(color[1:]), 255] for color in colors])
    channels = [np.interp(band, np.arange(len(colors)), channel) for channel in stops.T]
    return np.stack(channels, axis=-1).astype(np.uint8)
