"""The picture behind the title screen: three realms adrift above the clouds, each with its heart."""

import math
from functools import partial
from typing import NamedTuple

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer
from threehearts_art import RAMPS, WHITE


class _Island(NamedTuple):
    sprite: str
    x: int
    bottom: int
    heart: str
    heart_height: int
    color: str


_ISLANDS = (
    _Island("ui:title_garden", 318, 262, "gold", 136, RAMPS["gold"][4]),
    _Island("ui:title_depths", 578, 272, "teal", 138, RAMPS["teal"][4]),
    _Island("ui:title_kingdom", 448, 256, "rose", 210, RAMPS["danger"][3]),
)
# Top, pixels a second, and colours, from the far bank to the near one.
_CLOUDS = (
    (266, 1.5, ("#8a4486", "#bd5468", "#ee8a78", "#fdc08e")),
    (288, 3.5, ("#3c2f6b", "#59367a", "#8a4486", "#bd5468")),
    (316, 7.0, ("#1a1433", "#2d1b4e", "#3c2f6b", "#59367a")),
)
_WANDERER, _LAMP = (268, 306), (232, 307)
_STARS, _PETALS, _MOTES = 70, 12, 9
_COMET_EVERY = 9  # seconds


def _noise(seed: float) -> float:
    return math.sin(seed * 127.1) * 43758.5453 % 1


def _dot(frame: Frame, x: float, y: float, color: str, alpha: float, width: int = 1, height: int = 1) -> None:
    frame.rect(int(x), int(y), width, height, color, round(alpha, 1), Layer.GROUND)


def draw_picture(game: Game, frame: Frame) -> None:
    from threehearts_game.sky import paint_clouds, paint_shade, paint_sky  # numpy is slow to import.

    seconds = game.tick / TICKS_PER_SECOND
    frame.picture("ui:sky", paint_sky, 0, 0)
    _draw_stars(frame, seconds)
    for seed, (top, speed, colors) in enumerate(_CLOUDS):
        paint, shift = (
            partial(paint_clouds, seed, min(70, VIEW_HEIGHT - top), colors),
            int(seconds * speed) % VIEW_WIDTH,
        )
        for left in (-shift, VIEW_WIDTH - shift):
            frame.picture(("ui:clouds", seed), paint, left, top)
    frame.picture("ui:shade", paint_shade, 0, _CLOUDS[0][0] - 30)
    for index, island in enumerate(_ISLANDS):
        _draw_island(frame, island, seconds + index * 2.1)
    for petal in range(_PETALS):
        age = (seconds / 7 + _noise(petal + 1)) % 1
        x, y = 290 + 50 * _noise(petal + 20) - age * 110 + 5 * math.sin(age * 20), 165 + age * 100
        _dot(frame, x, y, RAMPS["violet"][4], min(1, 3 - 3 * age), 1 + int(age * 30) % 2)
    frame.sprite("ui:title_ledge", 165, VIEW_HEIGHT + 1, layer=Layer.GROUND)
    frame.sprite("ui:title_lamp", *_LAMP, layer=Layer.GROUND)
    frame.sprite("ui:title_wanderer", *_WANDERER, time=seconds, layer=Layer.GROUND)
    _draw_glow(frame, _LAMP[0], _LAMP[1] - 55, 24 + math.sin(seconds * 5), RAMPS["fire"][3])


def _draw_glow(frame: Frame, x: float, y: float, radius: float, color: str) -> None:
    for share in (1, 0.72, 0.48):
        frame.circle(x, y, radius * share, color, 0.09, Layer.GROUND)


def _draw_stars(frame: Frame, seconds: float) -> None:
    for star in range(1, _STARS):
        x, y = _noise(star) * VIEW_WIDTH, _noise(star + 0.5) ** 1.5 * 200
        shine = 0.55 + 0.4 * math.sin(seconds * (0.6 + _noise(star + 0.2)) + star)
        if math.hypot(x - 446, y - 122) > 76:
            _dot(frame, x, y, WHITE, shine)
            if star % 8 == 0:
                _dot(frame, x - 2, y, RAMPS["ice"][3], shine / 2, 5, 1)
                _dot(frame, x, y - 2, RAMPS["ice"][3], shine / 2, 1, 5)
    count, age = divmod(seconds, _COMET_EVERY)
    for step in range(18) if 4 < age < 4.8 else ():
        along = (age - 4) * 190 - step
        _dot(frame, 400 + 220 * _noise(count + 1) - along, 6 + along / 4, WHITE, (1 - step / 18) * (4.8 - age) * 2)


def _draw_island(frame: Frame, island: _Island, seconds: float) -> None:
    bottom = island.bottom + round(2.4 * math.sin(seconds * 0.7))
    frame.sprite(island.sprite, island.x, bottom, time=seconds, layer=Layer.GROUND)
    y = island.bottom - island.heart_height + round(3 * math.sin(seconds * 0.7 + 0.8))
    _draw_glow(frame, island.x, y - 10, 21 + 2 * math.sin(seconds * math.tau / 1.5), island.color)
    frame.sprite("ui:title_heart", island.x, y, island.heart, seconds, layer=Layer.GROUND)
    for mote in range(_MOTES):
        age = (seconds / 4 + mote / _MOTES) % 1
        x = island.x + (_noise(mote + island.x) - 0.5) * 44 + 3 * math.sin(age * 9 + mote)
        _dot(frame, x, y + 10 - age * 46, island.color, math.sin(age * math.pi))
