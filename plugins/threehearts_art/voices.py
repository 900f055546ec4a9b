"""What a synthesised sound is made of."""

from typing import Literal

from pydantic import Field

from threehearts import Data


class Voice(Data):
    wave: Literal["sine", "reed", "bell", "pluck", "noise"]
    pitch: float = Field(ge=20, le=16000)
    """Hz; for noise, the middle of its band."""
    glide_to: float | None = Field(default=None, ge=20, le=16000)
    duration: float = Field(gt=0, le=10)
    delay: float = Field(default=0, ge=0, le=10)
    attack: float = Field(default=0.003, gt=0, le=10)
    gain: float = Field(default=1, gt=0, le=10)
