"""The `pictures` kind: a sky, and elements laid over it from back to front."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, model_validator

from threehearts import Color, Flaw, Frame, Game, Record, Ref, Verb
from threehearts_art import INK

PictureRef = Annotated[str, Ref("pictures")]
Pair = tuple[float, float]
MOST_SHAPES = 20_000


def eased(share: float) -> float:
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)


def between(start: Pair, end: Pair, share: float) -> Pair:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@dataclass(frozen=True)
class Canvas:
    """What an element draws on. A point of the picture times `scale` is a point of the frame's world."""

    frame: Frame
    """The frame to draw on."""
    scale: int
    """How many view pixels one pixel of the picture takes."""
    seconds: float
    """How long the picture has been showing."""
    cues: Mapping[str, float]
    """For each cue that has been given, how many seconds ago that was."""
    game: Game | None = None
    """The game whose picture it is, to be read only."""


class Element(Verb):
    """A part of a picture. It is computed from the time alone, so it keeps no state."""

    at: Pair = (0, 0)
    """Where it is, in the picture's pixels."""
    to: Pair | None = None
    """It travels there in `seconds`, from when it appears."""
    seconds: PositiveFloat = 3
    """How long it takes to travel to `to`."""
    alpha: float = Field(default=1, ge=0, le=1)
    """How opaque it is."""
    after: str | None = None
    """The cue that brings it in."""
    until: str | None = None
    """The cue that takes it away."""
    delay: NonNegativeFloat = 0
    """How many seconds it waits before it appears."""
    fade: PositiveFloat = 0.6
    """How many seconds it takes to fade in or out."""

    @abstractmethod
    def draw(self, canvas: Canvas, x: float, y: float, alpha: float) -> None:
        """Draw it at a point of the picture, with that opacity. Each kind of element defines this."""

    def most_shapes(self) -> int:
        """How many shapes it draws. A picture's sum is limited."""
        return 1

    def show(self, canvas: Canvas) -> None:
        """Work out where it is now and how opaque, and then call `draw`."""
        age = (canvas.cues.get(self.after, 0) if self.after else canvas.seconds) - self.delay
        alpha = self.alpha * (eased(age / self.fade) if self.after or self.delay else 1)
        if self.until and self.until in canvas.cues:
            alpha *= 1 - eased(canvas.cues[self.until] / self.fade)
        if alpha > 0:
            self.draw(canvas, *between(self.at, self.to or self.at, eased(age / self.seconds)), alpha)


class Picture(Record):
    """A sky, with elements laid over it."""

    serves_as = "art"

    scale: int = Field(default=2, ge=1, le=8)
    """How many view pixels one of its pixels takes."""
    sky: tuple[Color, ...] = Field(default=(INK,), min_length=1)
    """The colours of the sky, from the top of the view to two thirds of the way down."""
    ambient: Color = "#ffffff"
    """The light that falls where no other does."""
    look: Pair = (0, 0)
    """The point in the view's top left corner."""
    look_from: Pair | None = None
    """The view glides from here in `seconds`."""
    seconds: PositiveFloat = 6
    """How long the view takes to glide from `look_from` to `look`."""
    elements: tuple[Element, ...] = ()
    """What is in it, from back to front."""

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if (shapes := sum(element.most_shapes() for element in self.elements)) > MOST_SHAPES:
            raise Flaw("elements", f"they draw {shapes:,} shapes, and the limit is {MOST_SHAPES:,}. Lower a count.")
        return self


def draw_picture(game: Game, frame: Frame, picture: Picture, seconds: float, cues: Mapping[str, float]) -> None:
    from threehearts_endings.sky import paint_sky  # numpy is slow to import, and the rules never need it.

    x, y = between(picture.look_from or picture.look, picture.look, eased(seconds / picture.seconds))
    frame.look(x * picture.scale, y * picture.scale, picture.ambient)
    sky = picture.sky, picture.scale, frame.width, frame.height
    frame.picture(("endings:sky", sky), partial(paint_sky, *sky), *frame.camera)
    canvas = Canvas(frame, picture.scale, seconds, cues, game)
    for element in picture.elements:
        game.guarded(element.show, canvas)
