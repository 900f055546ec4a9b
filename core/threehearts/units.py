"""Time, size and rounding, as every rule counts them."""

import math

TICKS_PER_SECOND = 60
"""How many ticks make a second."""
VIEW_WIDTH = 640
"""The width of the usual view. A game may have another, which `frame.width` and `game.about.view` give."""
VIEW_HEIGHT = 360
"""The height of the usual view."""


def ticks(seconds: float) -> float:
    """Seconds as ticks, free of binary noise, so that 0.05 s is exactly 3."""
    return round(seconds * TICKS_PER_SECOND, 6)


def round_half_up(value: float) -> int:
    """Round as the rules do. Python's `round` sends 2.5 to 2."""
    # The margin keeps a true half that floats hold as 2.4999999999999996 from going down.
    return math.floor(value + 0.5 + 1e-9)
