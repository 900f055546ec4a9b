"""Paints the cells in view as one picture, and finds the light that they give."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame
from threehearts_alchemy.kinds.caves import Band
from threehearts_alchemy.kinds.units import CELL, Place
from threehearts_alchemy.rules import kernel as k
from threehearts_alchemy.rules import kernel_picture as painter
from threehearts_alchemy.rules.kernel_picture import BLOCK, PAD, RAGGED
from threehearts_alchemy.rules.kernel_tables import Laws, ramp
from threehearts_alchemy.rules.matter import Matter
from threehearts_alchemy.view import textures

WIDTH, HEIGHT = VIEW_WIDTH // CELL + 1, VIEW_HEIGHT // CELL + 1
_GATHERED = 7  # blocks each way that share one light
_COLUMNS, _ROWS = ((size + 2 * PAD) // BLOCK + 2 for size in (WIDTH, HEIGHT))
_BRIGHTEST = 1400
_CLEAR_WITHIN, _LOST_BEYOND = 12, 60  # cells, in a cloud


def _packed(colors: np.ndarray) -> k.Ints:
    return np.asarray(colors.astype(np.int32) @ np.array([1, 1 << 8, 1 << 16], np.int32), np.int32)


def _coloured(shades: k.Bytes, colors: Sequence[str]) -> k.Ints:
    table = np.full(256, -1, np.int32)
    table[:16] = _packed(ramp(colors))
    return table[shades]


class Canvas:
    def __init__(self, laws: Laws, bands: Sequence[Band]) -> None:
        self._laws, self._shades = laws, _packed(laws.ramps)
        self._stones = np.stack([_coloured(textures.stone(band.stone), band.stone_colors) for band in bands])
        self._growths = np.stack([_packed(ramp(band.growth_colors)) for band in bands])
        self._far = np.stack([_coloured(textures.far_backdrop(one.backdrop), one.backdrop_colors) for one in bands])
        self._near = np.stack([_coloured(textures.near_backdrop(one.backdrop), one.backdrop_colors) for one in bands])
        self._shape = (_ROWS * BLOCK, _COLUMNS * BLOCK)
        self._window, self._inside, self._outside, self._heat, self._spray = np.zeros((5, *self._shape), np.int32)
        self._blocks = np.zeros((_ROWS, _COLUMNS, 4), np.float32)
        self._corner = self._origin = (0, 0)
        self._fallen = np.zeros(k.MOST_MOVES + 1, np.int32)

    def look(self, matter: Matter, left: int, top: int) -> None:
        """Take in the view from that cell. Blocks keep to the world, so that glows do not swim with the camera."""
        self._corner = (left, top)
        x, y = self._origin = (
            (left - PAD) // BLOCK * BLOCK,
            (top - PAD) // BLOCK * BLOCK,
        )
        cells = matter.cells[max(0, y) : y + self._shape[0], max(0, x) : x + self._shape[1]]
        self._window[:] = k.EDGE
        self._window[max(0, -y) :, max(0, -x) :][: len(cells), : cells.shape[1]] = cells
        self._spray[:] = 0
        painter.sprinkle(self._window, self._spray, self._laws.traits, matter.flying, x, y)
        for slab in matter.rockfall.slabs:  # One that is about to fall trembles.
            self._fallen[(slab.tag & k.MOVES) >> k.MOVES_AT] = slab.fallen + slab.waits // 3 % 2
        self._blocks[:] = 0
        painter.measure(self._window, self._laws.traits, self._laws.ramps, self._inside, self._outside, self._blocks)
        self._blocks /= BLOCK**2 * 256

    def lights(self) -> Iterator[tuple[float, float, float, str]]:
        """x, y, how much glows there from 0 to 1, and its colour. Like blocks, their groups keep to the world."""
        down, across = (start // BLOCK % _GATHERED for start in self._origin[::-1])
        rows, columns = (side // _GATHERED + 2 for side in self._blocks.shape[:2])
        glow = np.zeros((rows * _GATHERED, columns * _GATHERED, 3), np.float32)
        glow[down:, across:][: len(self._blocks), : self._blocks.shape[1]] = self._blocks[..., :3]
        grouped = glow.reshape(rows, _GATHERED, columns, _GATHERED, 3).swapaxes(1, 2).reshape(-1, _GATHERED**2, 3)
        weights = grouped[..., 0] + grouped[..., 1] + grouped[..., 2]
        middles = weights @ (np.argwhere(np.ones((_GATHERED, _GATHERED))) + 0.5)
        for index, (color, (y, x)) in enumerate(
            zip((np.ones(_GATHERED**2) @ grouped).tolist(), middles.tolist(), strict=True)
        ):
            if max(color) >= 1:
                row, column = divmod(index, columns)
                x = self._origin[0] + (column * _GATHERED - across + x / sum(color)) * BLOCK
                y = self._origin[1] + (row * _GATHERED - down + y / sum(color)) * BLOCK
                paled = bytes(round(12 * part / max(color)) * 15 + 75 for part in color)
                yield x * CELL, y * CELL, min(1, max(color) / _BRIGHTEST), "#" + paled.hex()

    def paint(self, frame: Frame, tops: Sequence[float], tick: int, cloud: float, eye: Place) -> k.Bytes:
        """`tops` are where the bands begin. `cloud`, from 0 to 1, hides what is far from the `eye`.

        Call it once the frame has all its lights.
        """
        (left, top), (x, y) = self._corner, self._origin
        soft: np.ndarray = self._blocks
        for axis in (0, 1):
            soft = (soft * 2 + np.roll(soft, 1, axis) + np.roll(soft, -1, axis)) / 4
        glow = np.concatenate([np.sqrt(soft[..., :3]) * 5.2, soft[..., 3:] * 70], axis=2)
        if cloud:
            rows, columns = np.ogrid[: len(glow), : glow.shape[1]]
            far = np.hypot(x + (columns + 0.5) * BLOCK - eye[0] / CELL, y + (rows + 0.5) * BLOCK - eye[1] / CELL)
            billow = np.roll(textures.noise()[::4, ::4], tick // 12, 1)[: len(glow), : glow.shape[1]] / 12
            glow[..., 3] += ((far - _CLEAR_WITHIN) / _LOST_BEYOND).clip(0, 1) * (255 - billow) * cloud
        # CMYK, because Pillow would weigh the colours of an RGBA picture by its alpha.
        small = Image.frombytes("CMYK", glow.shape[1::-1], glow.clip(0, 255).astype(np.uint8).tobytes())
        smooth = np.array(small.resize((self._shape[1] // 2, self._shape[0] // 2), Image.Resampling.BILINEAR))
        bands = np.searchsorted(tops, (top + np.arange(HEIGHT + RAGGED)) * CELL, "right").clip(1).astype(np.int32) - 1
        painter.kindle(self._window, self._laws.traits, textures.noise(), self._heat, x, y * 2 + tick * 2)
        picture, corner = np.empty((HEIGHT, WIDTH), "<u4"), (left, top, left - x, top - y)
        painter.paint(
            picture,
            self._window,
            self._laws.traits,
            self._shades,
            self._inside,
            self._outside,
            self._heat,
            self._spray,
            smooth,
            textures.noise(),
            bands,
            self._stones,
            self._growths,
            self._far,
            self._near,
            np.zeros(self._shape[1], np.int32),
            self._fallen,
            corner,
            tick & 0xFFFFFF,
        )
        lights = [
            (x / CELL - left, y / CELL - top, radius / CELL, *color) for x, y, radius, color in frame.lights if radius
        ]
        shining = np.array(lights, np.float32).reshape(-1, 6)
        shining[:, 3:] = shining[:, 3:].clip(0, 2)
        painter.keep_hues(picture, self._window, self._laws.traits, shining, frame.ambient, corner)
        return picture.view(np.uint8).reshape(HEIGHT, WIDTH, 4)
