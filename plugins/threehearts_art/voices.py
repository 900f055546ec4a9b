"""What a synthesised sound is made of."""

from typing import Literal

from pydantic import Field

from threehearts import Data


class Voice(Data):
    """One tone or noise of a synthesised sound. It swells, and then dies away."""

    wave: Literal["sine", "reed", "bell", "pluck", "noise"]
    """Its timbre."""
    pitch: float = Field(ge=20, le=16000)
    """Its pitch in Hz. For noise, that is the middle of its band."""
    glide_to: float | None = Field(default=None, ge=20, le=16000)
    """The pitch in Hz that it slides to by its end."""
    duration: float = Field(gt=0, le=10)
    """How many seconds it lasts."""
    delay: float = Field(default=0, ge=0, le=10)
    """How many seconds into the sound it starts."""
    attack: float = Field(default=0.003, gt=0, le=10)
    """How many seconds it takes to swell."""
    gain: float = Field(default=1, gt=0, le=10)
    """How loud it is beside the other voices."""
