"""The faces on the school's album wall, each cut from its owner's sprite."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from threehearts import Frame, Game, Layer
from threehearts_art import Sprite
from threehearts_edengo.kinds.newcomers import Wall
from threehearts_edengo.kinds.sprites import layers_of
from threehearts_edengo.state import garden
from threehearts_world import tile_middle

_WIDTH, _HEIGHT, _ACROSS, _DOWN = 12, 14, 16, 18
_HIGHEST = -21  # From the feet. A tall hat is left out, and not the chin.
_PAPER = (255, 240, 200, 255)


def draw_faces(game: Game, frame: Frame, wall: Wall) -> None:
    state, sprites, (x, y) = garden(game), game.content.of(Sprite), tile_middle(*wall.at)
    sitters = [*([(id, "#ffffff")] for id in wall.faces), layers_of(state.first_look or state.look)]
    for index, sitter in enumerate(sitters):
        layers = [(sprites[id], tint) for id, tint in sitter if id in sprites]
        row, column = divmod(index, wall.columns)
        at = x + column * _ACROSS - _WIDTH / 2, y + row * _DOWN - _HEIGHT
        key = "edengo:face", *((sprite.art_key, tint) for sprite, tint in layers)
        frame.picture(key, partial(_paint, layers), *at, Layer.ACTORS)


def _paint(layers: Sequence[tuple[Sprite, str]]) -> Any:
    import numpy as np  # Slow to import, and the rules never need it.

    cels = [(sprite.cel(sprite.animation("idle_down").frames[0]), tint) for sprite, tint in layers]
    top, paper = max(_HIGHEST, min(cel.top for cel, _ in cels) + 1), np.full((_HEIGHT, _WIDTH, 4), _PAPER, np.uint8)
    for cel, tint in cels:
        for row, column in zip(*np.nonzero(cel.pixels[..., 3]), strict=True):
            y, x = row + cel.top - top, column + cel.left + _WIDTH // 2
            if 0 <= y < _HEIGHT and 0 <= x < _WIDTH:
                paper[y, x, :3] = cel.pixels[row, column, :3] * np.array([*bytes.fromhex(tint[1:])]) // 255
    return paper
