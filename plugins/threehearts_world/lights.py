"""Lights, as data describes them."""

from pydantic import Field

from threehearts import Color, Data


class Light(Data):
    """A round pool of light."""

    radius: float = Field(gt=0, le=2000)
    """How far it reaches, in pixels."""
    color: Color = "#ffffff"
    """Its colour."""
    strength: float = Field(default=1.2, gt=0, le=2)
    """How bright it is. At 1 things show their true colours, and 2 is the most."""
    flicker: float = Field(default=0, ge=0, le=1)
    """How much it wavers, from 0 for not at all to 1 for a flame."""
    offset: tuple[float, float] = (0, 0)
    """Where it lies from what carries it, in pixels."""
