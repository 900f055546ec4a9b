"""The frames of a sprite, and the order in which they show."""

import bisect
import functools
import itertools
from typing import Any, NamedTuple, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, model_validator

from threehearts import Data, Flaw

MAX_FRAMES = 4096


class Cut(NamedTuple):
    """A frame's place in the image, and where its top left corner lies from the sprite's origin."""

    x: int
    y: int
    width: int
    height: int
    left: int
    top: int
    turned: bool


class Cel(NamedTuple):
    """One frame: an RGBA array, and where its top left corner lies from the sprite's origin."""

    pixels: Any
    """The frame as an array of height by width by 4 bytes."""
    left: int
    """How far its left edge lies to the right of the origin."""
    top: int
    """How far its top edge lies below the origin."""


class Animation(Data):
    """A run of a sprite's frames, such as a walk."""

    frames: tuple[NonNegativeInt, ...] = Field(min_length=1)
    """The frames in the order in which they show, counted from 0."""
    fps: float = Field(default=6, ge=0)
    """How many frames show in a second."""
    loop: bool = True
    """Whether it starts again at its end. If not, it stays on its last frame."""
    durations: tuple[PositiveFloat, ...] = ()
    """Seconds for each frame, in place of `fps`."""

    @model_validator(mode="after")
    def _one_duration_a_frame(self) -> Self:
        if self.durations and len(self.durations) != len(self.frames):
            raise Flaw("durations", f"needs one number for each of the {len(self.frames)} frames.")
        return self

    @functools.cached_property
    def _ends(self) -> list[float]:
        return list(itertools.accumulate(self.durations))

    def time_of(self, step: int) -> float:
        """A time at which it is at that step, counted from 0. Use it to draw one chosen frame."""
        if self.durations:
            return self._ends[step] - self.durations[step] / 2
        return (step + 0.5) / self.fps if self.fps else 0

    def at(self, time: float) -> int:
        """The frame that shows `time` seconds after it began."""
        time = time if 0 < time < 1e12 else 0
        if self.durations:
            time += 1e-9  # Sums of tenths fall just beside the tick that they mean.
            step = bisect.bisect(self._ends, time % self._ends[-1] if self.loop else time)
        else:
            step = int(time * self.fps)
        return self.frames[step % len(self.frames) if self.loop else min(step, len(self.frames) - 1)]
