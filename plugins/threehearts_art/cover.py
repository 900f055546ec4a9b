"""The pictures that a game names in its `[game]` table."""

import math
import zlib
from dataclasses import dataclass
from functools import partial
from typing import Any

from threehearts import TICKS_PER_SECOND, Asset, Frame, Game, Layer
from threehearts_art.animations import Cel
from threehearts_art.images import measure, rgba
from threehearts_art.sprites import Sprite

_LARGEST_FILE = 64 * 2**20


@dataclass(frozen=True)
class CoverArt:
    """A game's icon, logo or title picture, whether it is a sprite or a PNG file."""

    _cel: Cel
    _sprite: str | None
    _key: object

    @staticmethod
    def named(game: Game, name: str | None) -> "CoverArt | None":
        """The picture for a value of `game.about`. A file that cannot be read gives None, and a warning."""
        return game.cached(("art:cover", name), lambda: _load(game, name)) if name else None

    @property
    def pixels(self) -> Any:
        """Its first frame, as an RGBA array."""
        return self._cel.pixels

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height."""
        return self.pixels.shape[1], self.pixels.shape[0]

    def draw(self, game: Game, frame: Frame, left: float, top: float, scale: float, layer: Layer) -> None:
        """Draw it with its top left corner there. A sprite plays its animation."""
        if self._sprite:
            x, y = left - self._cel.left * scale, top - self._cel.top * scale
            frame.sprite(self._sprite, x, y, time=game.tick / TICKS_PER_SECOND, layer=layer, scale=(scale, scale))
        elif scale < 1 and layer is not Layer.SCREEN:  # The world has only the view's pixels, and would skip the rest.
            frame.picture((self._key, scale), partial(_shrunk, self.pixels, scale), round(left), round(top), layer)
        else:
            frame.picture(self._key, lambda: self.pixels, left, top, layer, scale=scale)


def _shrunk(pixels: Any, scale: float) -> Any:
    import numpy as np
    from PIL import Image

    image = Image.fromarray(pixels)
    size = math.ceil(image.width * scale), math.ceil(image.height * scale)
    return np.asarray(image.resize(size, Image.Resampling.LANCZOS))


def _load(game: Game, name: str) -> CoverArt | None:
    import numpy as np  # It is slow to import, and the rules never need it.

    mod = next(mod for mod in game.shell.load.mods if mod.is_the_game)
    if not (name.lower().endswith(".png") and mod.files):
        sprite = game.content.of(Sprite).get(name if ":" in name else f"{mod.id}:{name}")
        return CoverArt(sprite.cel(sprite.animation("idle").at(0)), sprite.id, None) if sprite else None
    try:
        data = mod.files.read(mod.files.find(name), _LARGEST_FILE)
        image = Asset(mod.id, name, data, str(zlib.crc32(data)))
        measure(image)
    except ValueError as fault:
        game.shell.notify(f"{mod.id}/{name}: {fault}", warning=True)
        return None
    return CoverArt(Cel(np.asarray(rgba(image)), 0, 0), None, image)
