"""Finds the frames of sprites in the atlas, and puts them there when they are first drawn."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from threehearts_art import Sprite
from threehearts_display.atlas import Atlas, Region

_MOST_AT_ONCE = 96  # frames. A sprite with more is packed an animation at a time.


class Pose(NamedTuple):
    """One animation of one sprite."""

    at: Callable[[float], Region]
    still: Region | None  # Its only frame, if it has no more.


class Cels:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._packed: dict[Hashable, dict[int, Region]] = {}

    def pose(self, sprite: Sprite, tag: str, flash: bool) -> Pose:
        animation, packed = sprite.animation(tag), self._packed.setdefault((sprite.art_key, flash), {})

        def pack(index: int) -> Region:
            pixels, left, top = sprite.cel(index)
            if flash:
                pixels = pixels.copy()
                pixels[..., :3] = 255
            packed[index] = self._atlas.add(pixels, left, top)
            return packed[index]

        def at(time: float) -> Region:
            index = animation.at(time)
            return packed.get(index) or pack(index)

        if not (flash or sprite.image or animation.frames[0] in packed):
            # Many at once, since each addition uploads the whole page.
            frames = {index for one in sprite.animations.values() for index in one.frames}
            for index in (frames if len(frames) <= _MOST_AT_ONCE else set(animation.frames)) - packed.keys():
                pack(index)
        return Pose(at, at(0) if len(animation.frames) == 1 else None)
