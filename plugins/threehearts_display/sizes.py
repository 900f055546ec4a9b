"""The sizes that suit a window or a screenshot. Each is a whole multiple of the view."""

import math

from threehearts import Game
from threehearts_art import Zoom

Size = tuple[int, int]
AUTO = "display.size.auto"
_BY = "\N{MULTIPLICATION SIGN}"
_OFFERED = (1, 2, 3, 4, 6)  # Window pixels to a unit of the interface's page.
_USUAL = 2


def _multiple(view: Size, pixels_a_unit: int) -> int:
    """Text cannot be read with less than a pixel to the unit."""
    factor = Zoom(view).factor
    return max(math.ceil(1 / factor), round(pixels_a_unit / factor))


def usual_size(view: Size) -> Size:
    times = _multiple(view, _USUAL)
    return view[0] * times, view[1] * times


def size_choices(game: Game) -> list[str]:
    width, height = view = game.about.view
    multiples = sorted({_multiple(view, pixels) for pixels in _OFFERED})
    return [AUTO, *(f"{width * times}{_BY}{height * times}" for times in multiples)]


def size_for(choice: str, screen: Size, view: Size) -> Size:
    """The nearest to the choice that fits the screen."""
    most = min(screen[0] / view[0], screen[1] / view[1]) or _multiple(view, _USUAL)
    width = choice.partition(_BY)[0]
    wanted = int(width) // view[0] if width.isdecimal() else max(_multiple(view, _USUAL), int(most * 0.8))
    times = max(1, min(max(wanted, _multiple(view, 1)), int(most)))
    return view[0] * times, view[1] * times


def least_size(screen: Size, view: Size) -> Size:
    return size_for("0", screen, view)
