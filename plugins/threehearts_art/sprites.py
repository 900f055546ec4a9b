"""The `sprites` kind."""

import functools
import io
from collections.abc import Hashable, Mapping
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from threehearts import Asset, Data, Flaw, Record, Ref, suggest
from threehearts_art.pixeltext import Drawing, PixelTextError, Placement, read_pixel_text

MAX_IMAGE_SIDE = 8192
MAX_FRAMES = 4096
SpriteRef = Annotated[str, Ref("sprites")]


class Cel(NamedTuple):
    """One frame: an RGBA array, and where its top left corner lies from the sprite's origin."""

    pixels: Any
    left: int
    top: int


class Animation(Data):
    frames: tuple[NonNegativeInt, ...] = Field(min_length=1)
    fps: float = Field(default=6, ge=0)
    loop: bool = True

    def at(self, time: float) -> int:
        step = int(time * self.fps) if 0 < time < 1e12 else 0
        return self.frames[step % len(self.frames) if self.loop else min(step, len(self.frames) - 1)]


class Sprite(Record):
    """Give `pixels` or `image`. With both, the image wins, so that a patch can replace drawn art with a PNG."""

    pixels: Asset | None = None
    drawing: str | None = None  # Which sprite of the .px file; by default the one named like this record.
    image: Asset | None = None
    frame_size: tuple[PositiveInt, PositiveInt] | None = None
    origin: tuple[int, int] | None = None
    animations: Mapping[str, Animation] = {}

    @model_validator(mode="after")
    def _fill_in_animations(self) -> Self:
        if self.image:
            count = self._check_sheet(self.image)
            found = {"idle": Animation(frames=tuple(range(count)))}
        elif self.pixels:
            count, found = 0, {}
            for tag, sequence in self._drawn().animations.items():
                frames = tuple(range(count, count + len(sequence.frames)))
                found[tag] = Animation.model_construct(frames=frames, fps=sequence.fps, loop=sequence.loop)
                count += len(frames)
        else:
            raise ValueError('needs "pixels" (a .px file) or "image" (a PNG).')
        for tag, animation in self.animations.items():
            if max(animation.frames) >= count:
                raise Flaw(f"animations.{tag}.frames", f"there are only frames 0 to {count - 1}.")
        vars(self)["animations"] = self.animations if self.image and self.animations else {**found, **self.animations}
        return self

    def _drawn(self) -> Drawing:
        assert self.pixels
        try:
            drawings = read_pixel_text(self.pixels.text)
        except PixelTextError as error:
            raise self.pixels.fault(str(error), error.line) from None
        name = self.drawing or self.id.partition(":")[2]
        if name not in drawings and (self.drawing or len(drawings) != 1):
            raise Flaw("pixels", f'{self.pixels.path} has no "sprite {name}". {suggest(name, drawings)}')
        return drawings.get(name) or next(iter(drawings.values()))

    def _check_sheet(self, image: Asset) -> int:
        size = _measure(image)
        width, height = self.frame_size or size
        count = (size[0] // width) * (size[1] // height)
        if not 0 < count <= MAX_FRAMES:
            raise Flaw("frame_size", f"must cut the {size[0]} by {size[1]} image into 1 to {MAX_FRAMES} frames.")
        return count

    @functools.cached_property
    def art_key(self) -> Hashable:
        """Equal for two sprites whose frames are the same, across reloads."""
        return self.id, self.pixels, self.drawing, self.image, self.frame_size, self.origin

    def animation(self, tag: str) -> Animation:
        """The nearest one that it has: for "walk_side" that is "walk", "idle_side", "idle", or else its first."""
        found = self.animations.get(tag)
        if found is None:
            action, _, facing = tag.partition("_")
            nearest = next((name for name in (action, f"idle_{facing}", "idle") if name in self.animations), None)
            found = self.animations[nearest] if nearest else next(iter(self.animations.values()))
        return found

    def cel(self, index: int) -> Cel:
        from threehearts_art import raster  # numpy is slow to import, and the rules never need it.

        if self.image:
            width, height = self.frame_size or _measure(self.image)
            return raster.cut(self.image, (width, height), self.origin or (width // 2, height), index)
        drawing = self._drawn()
        frames: list[tuple[Placement, ...]] = [frame for found in drawing.animations.values() for frame in found.frames]
        return raster.assemble(frames[index], drawing.outline)


@functools.lru_cache(maxsize=256)
def _measure(image: Asset) -> tuple[int, int]:
    from PIL import PngImagePlugin

    try:
        opened = PngImagePlugin.PngImageFile(io.BytesIO(image.data))
        fits = max(opened.size) <= MAX_IMAGE_SIDE
        if fits:
            opened.load()
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise image.fault(f"this is not a whole PNG ({error}). Export it again as PNG.") from None
    if not fits:
        raise image.fault(
            f"the image is over {MAX_IMAGE_SIDE:,} pixels a side, which is the limit. Split it.", code="limit"
        )
    return opened.size
