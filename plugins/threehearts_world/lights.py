"""Lights, as data describes them."""

from pydantic import Field

from threehearts import Color, Data


class Light(Data):
    radius: float = Field(gt=0, le=2000)
    color: Color = "#ffffff"
    strength: float = Field(default=1.2, gt=0, le=2)
    flicker: float = Field(default=0, ge=0, le=1)
    offset: tuple[float, float] = (0, 0)
