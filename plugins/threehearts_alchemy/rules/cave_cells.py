"""Turns a cave's plan into cells: rough walls, veins, and everything come to rest."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from threehearts import Content
from threehearts_alchemy.kinds.caves import Fixture
from threehearts_alchemy.kinds.units import CELL, CELLS_A_METRE
from threehearts_alchemy.rules import kernel as k
from threehearts_alchemy.rules.cave_plan import Layout
from threehearts_alchemy.rules.cave_tiles import ORE, Tiles
from threehearts_alchemy.rules.kernel_tables import Laws
from threehearts_alchemy.rules.matter import Matter
from threehearts_alchemy.state import Thing

_MOST_SETTLING_TICKS = 300
_ROUGHNESS = 88  # out of the 128 that would break through plain rock
_BARE_LODE = 84  # A lode this wide has no skin of rock, which would keep a charge out.
_SHALLOW, _VEINS_FADE = 3, 16  # cells
_NOISE_SIDE = 512
_FARTHEST_SEAT, _UNEVEN = 8 * CELLS_A_METRE, 2  # cells


class Cave(NamedTuple):
    layout: Layout
    matter: Matter


def clouds(chance: np.random.Generator, side: int, sizes: dict[int, int]) -> k.Bytes:
    """Smooth noise that tiles, from 0 to 255. `sizes` gives a weight to each size of feature."""
    total = np.zeros((side, side), np.int32)
    for size, weight in sizes.items():
        coarse = np.pad(chance.integers(0, 256, (side // size, side // size), np.uint8), 2, "wrap")
        total += weight * _enlarged(coarse, size)[2 * size : -2 * size, 2 * size : -2 * size].astype(np.int32)
    return np.asarray((total - total.min()) * 255 // np.ptp(total), np.uint8)


def _enlarged(values: k.Bytes, times: int, how: Image.Resampling = Image.Resampling.BICUBIC) -> k.Bytes:
    height, width = values.shape
    return np.asarray(Image.fromarray(values).resize((width * times, height * times), how))


def _tiled(tile: k.Bytes, shape: tuple[int, ...]) -> k.Bytes:
    return np.tile(tile, (shape[0] // len(tile) + 1, shape[1] // len(tile) + 1))[: shape[0], : shape[1]]


def _softened(mask: np.ndarray) -> k.Bytes:
    """A mask of tiles as a slope of cells, which noise then cuts at a ragged height."""
    wide = np.pad(mask.astype(np.int32) * 255, 1, "edge")
    around = wide[:-2, 1:-1] + wide[2:, 1:-1] + wide[1:-1, :-2] + wide[1:-1, 2:]
    slope = ((wide[1:-1, 1:-1] * 4 + around) // 8).astype(np.uint8)
    return _enlarged(slope, CELLS_A_METRE, Image.Resampling.BILINEAR)


def _fills(tiles: np.ndarray) -> k.Bytes:
    """What a cell holds if the noise opens it. Rock takes after its side first, which keeps pools level."""
    fills = tiles.copy()
    for shift, axis in ((1, 1), (-1, 1), (1, 0), (-1, 0)) * 2:
        fills = np.where(fills < 0, np.roll(fills, shift, axis), fills)
    return fills.clip(0).astype(np.uint8)


def make_cave(content: Content, laws: Laws, seed: int) -> Cave:
    layout = Layout(content, laws, seed)
    return Cave(layout, make_cells(content, laws, layout, seed))


def make_cells(content: Content, laws: Laws, layout: Tiles, seed: int) -> Matter:
    """It also seats the layout's fixtures, and drops those that find no seat."""
    chance = np.random.default_rng(seed)
    slope, fills = _softened(layout.tiles < 0), _fills(layout.tiles)
    for left, top, right, bottom in layout.exact:  # A stray drop under a cistern could open a cache.
        fills[top:bottom, left:right] = layout.tiles[top:bottom, left:right].clip(0)
    rough = clouds(chance, _NOISE_SIDE, {32: 4, 16: 5, 8: 4, 4: 1}).astype(np.int32)
    cut = _tiled((128 + ((rough - 128) * 3 // 2).clip(-128, 128) * _ROUGHNESS // 128).astype(np.uint8), slope.shape)
    threads = abs(clouds(chance, _NOISE_SIDE, {64: 8, 32: 4, 8: 1}).astype(np.int32) - 128) * 3
    veins = (threads + clouds(chance, _NOISE_SIDE, {64: 3, 16: 1}) // 2).clip(0, 255).astype(np.uint8)
    veins, ore = _tiled(veins, slope.shape), _softened(layout.tiles == ORE)
    lodes, cells = ore > cut, _enlarged(fills, CELLS_A_METRE, Image.Resampling.NEAREST).copy()
    for left, top, right, bottom in (np.array(layout.exact, int) * CELLS_A_METRE).tolist():
        area = np.s_[top:bottom, left:right]
        cut[area], veins[area], lodes[area] = cut[area] // 4 + 96, 255, ore[area] > _BARE_LODE
        for far in range(2, _VEINS_FADE, 2):  # They thin out towards it, or they would end in a square edge.
            around = veins[max(0, top - far) : bottom + far, max(0, left - far) : right + far]
            around[:] = np.minimum(around, 245) + 10
    for x, y in (np.array(layout.shallow, int) * CELLS_A_METRE).tolist():
        cells[y - 2 : y + CELLS_A_METRE - _SHALLOW, x - 2 : x + CELLS_A_METRE + 2] = k.EMPTY
    ends = [*(top for _, top in layout.bands[1:]), len(fills)]
    for (band, top), end in zip(layout.bands, ends, strict=True):
        rows, vein = slice(top * CELLS_A_METRE, end * CELLS_A_METRE), laws.index[band.vein]
        eats_veins = (laws.pairs[:, vein] | laws.pairs[vein]) > 0
        safe = _enlarged((~eats_veins[fills[top:end]]).astype(np.uint8), CELLS_A_METRE, Image.Resampling.NEAREST)
        solid = slope[rows] > cut[rows]
        np.putmask(cells[rows], solid, laws.index[band.rock])
        np.putmask(cells[rows], solid & (lodes[rows] | (veins[rows] < band.veins * 160)) & safe.view(bool), vein)
    matter = Matter(laws, cells.astype(np.int32))
    matter.wake_all()
    for tick in range(_MOST_SETTLING_TICKS):
        matter.step(tick)
        if matter.asleep:
            break
    seated = [
        thing
        for thing in layout.fixtures
        if _seat(matter, thing, content.of(Fixture)[thing.id]) or _is_needed(layout, thing)
    ]
    layout.fixtures = sorted(seated, key=lambda thing: thing.y)
    layout.lairs = [lair for lair in layout.lairs if not matter.is_ground(lair.x, lair.y - 2 * CELL)]
    return matter


def _is_needed(layout: Tiles, thing: Thing) -> bool:
    """A puzzle keeps its fixtures, however they sit."""
    return any(cache.site.holds(thing.x, thing.y) for cache in layout.caches)


def _seat(matter: Matter, thing: Thing, fixture: Fixture) -> bool:
    """Move it to the floor below it or the roof above it, if there is a fitting one near."""
    way = -CELL if fixture.hangs else CELL

    def drop(x: float) -> int:
        return next((cells for cells in range(_FARTHEST_SEAT) if matter.is_ground(x, thing.y + cells * way)), 0)

    drops = [drop(thing.x + aside) for aside in {-fixture.footing, 0, fixture.footing}]
    thing.y += max(drops) * way
    level = min(drops) > 0 and max(drops) - min(drops) <= _UNEVEN
    roomy = not fixture.headroom or not matter.is_ground(thing.x, thing.y - fixture.headroom * way / CELL)
    return level and roomy and matter.is_liquid(thing.x, thing.y - 4 * way) == bool(fixture.within)
