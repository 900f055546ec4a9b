"""The `sprites` kind."""

import functools
from collections.abc import Hashable, Mapping
from typing import Annotated, Any, Self

from pydantic import PositiveInt, ValidationInfo, model_validator

from threehearts import Asset, Flaw, Record, Ref, suggest
from threehearts_art.animations import MAX_FRAMES, Animation, Cel, Cut
from threehearts_art.images import is_animated, measure, rgba
from threehearts_art.pixeltext import Drawing, PixelTextError, Placement, read_pixel_text

SpriteRef = Annotated[str, Ref("sprites")]
"""The type of a field that holds the id of a sprite."""


@functools.lru_cache(maxsize=1024)
def _drawings_in(file: Asset) -> dict[str, Drawing]:
    try:
        return read_pixel_text(file.text)
    except PixelTextError as error:
        raise file.fault(str(error), error.line) from None


class Sprite(Record):
    """Give `pixels`, `image` or `aseprite`. A patch can replace another mod's art by setting one of the last two."""

    serves_as = "art"

    pixels: Asset | None = None
    """A .px file, in which the sprite is drawn in letters."""
    drawing: str | None = None
    """Which sprite of the .px file; by default the one named like this record."""
    image: Asset | None = None
    """A PNG file of one frame, or of a grid of them."""
    aseprite: Asset | None = None
    """The JSON file of an exported sheet."""
    frame_size: tuple[PositiveInt, PositiveInt] | None = None
    """The width and height of each frame of `image`. Without it, the whole image is one frame."""
    origin: tuple[int, int] | None = None
    """The pixel of a frame that stands at the sprite's position. It is the bottom middle unless given."""
    animations: Mapping[str, Animation] = {}
    """Its animations by name."""

    _cuts: tuple[Cut, ...] = ()

    @model_validator(mode="after")
    def _fill_in_animations(self, info: ValidationInfo) -> Self:
        if self.aseprite and self.image and self.image.mod != self.aseprite.mod == self.id.partition(":")[0]:
            vars(self)["aseprite"] = None
        if self.aseprite:
            from threehearts_art.aseprite import read_sheet  # Most games have none, and its models take time to build.

            vars(self)["image"], self._cuts, found = read_sheet(self.aseprite, info, self.origin, bool(self.animations))
            count = len(self._cuts)
        elif self.image:
            count = self._check_sheet(self.image)
            found = {"idle": Animation(frames=tuple(range(count)))}
            if is_animated(self.image):
                fix = 'Export its frames side by side in one PNG, and give "frame_size".'
                self.image.warn(info, f"only the first frame of this animated image is shown. {fix}")
        elif self.pixels:
            count, found = 0, {}
            for tag, sequence in self._drawn().animations.items():
                frames = tuple(range(count, count + len(sequence.frames)))
                found[tag] = Animation.model_construct(frames=frames, fps=sequence.fps, loop=sequence.loop)
                count += len(frames)
        else:
            raise ValueError('needs "pixels" (a .px file), "image" (a PNG) or "aseprite" (a sheet\'s JSON file).')
        for tag, animation in self.animations.items():
            if max(animation.frames) >= count:
                raise Flaw(f"animations.{tag}.frames", f"there are only frames 0 to {count - 1}.")
        if self.aseprite or not (self.image and self.animations):
            vars(self)["animations"] = {**found, **self.animations}
        return self

    @staticmethod
    def measure(image: Asset) -> tuple[int, int]:
        """An image's width and height. For validators: it raises the file's fault if it is damaged or too large."""
        return measure(image, upright=False)

    @staticmethod
    def decode(image: Asset) -> Any:
        """An image that `measure` has passed, as a Pillow image in RGBA. Like Tiled, both ignore a rotation tag."""
        return rgba(image, upright=False)

    def _drawn(self) -> Drawing:
        assert self.pixels
        drawings = _drawings_in(self.pixels)
        name = self.drawing or self.id.partition(":")[2]
        if name not in drawings and (self.drawing or len(drawings) != 1):
            raise Flaw("pixels", f'{self.pixels.path} has no "sprite {name}". {suggest(name, drawings)}')
        return drawings.get(name) or next(iter(drawings.values()))

    def _check_sheet(self, image: Asset) -> int:
        size = measure(image)
        width, height = self.frame_size or size
        count = (size[0] // width) * (size[1] // height)
        if not 0 < count <= MAX_FRAMES:
            raise Flaw("frame_size", f"must cut the {size[0]} by {size[1]} image into 1 to {MAX_FRAMES} frames.")
        return count

    @functools.cached_property
    def art_key(self) -> Hashable:
        """Equal for two sprites whose frames are the same, across reloads."""
        return self.id, self.pixels, self.drawing, self.image, self.aseprite, self.frame_size, self.origin

    @functools.cached_property
    def _plain_names(self) -> dict[str, str]:
        """Artists write "Walk Down" for "walk_down"."""
        plain = {name.lower().replace(" ", "_").replace("-", "_"): name for name in self.animations}
        return plain | {name: name for name in self.animations}

    def animation(self, tag: str) -> Animation:
        """The nearest one that it has: for "walk_side" that is "walk", "idle_side", "idle", or else its first."""
        found = self.animations.get(tag)
        if found is None:
            action, _, facing = tag.partition("_")
            names = self._plain_names
            nearest = next((names[name] for name in (tag, action, f"idle_{facing}", "idle") if name in names), None)
            found = self.animations[nearest] if nearest else next(iter(self.animations.values()))
        return found

    def cel(self, index: int) -> Cel:
        """The pixels of one frame, counted from 0."""
        from threehearts_art import raster  # numpy is slow to import, and the rules never need it.

        if self.image and self.aseprite:
            return raster.lift(self.image, self._cuts[index])
        if self.image:
            width, height = self.frame_size or measure(self.image)
            return raster.cut(self.image, (width, height), self.origin or (width // 2, height), index)
        drawing = self._drawn()
        frames: list[tuple[Placement, ...]] = [frame for found in drawing.animations.values() for frame in found.frames]
        return raster.assemble(frames[index], drawing.outline)
