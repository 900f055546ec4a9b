"""Lets a part of a HUD grow with the player's text size."""

from collections.abc import Iterator
from contextlib import contextmanager

from threehearts import Frame, Game, Layer
from threehearts_art import Zoom
from threehearts_ui.assisting import assists
from threehearts_ui.rects import Rect


@contextmanager
def enlarged(game: Game, frame: Frame, x: float, y: float) -> Iterator[None]:
    """What is drawn on the screen inside the block grows by the player's text size, away from the point x, y.

    Give the corner of the view that the part keeps to. Prompts and plates grow by themselves, so draw those outside.
    """
    items, scale = frame.layers[Layer.SCREEN], assists(game).text_scale
    first = len(items)
    yield
    if scale != 1:
        items[first:] = Zoom.scaled(items[first:], scale, x, y)


def enlarged_area(game: Game, area: Rect, x: float, y: float) -> Rect:
    """Where an area ends up that was drawn inside `enlarged`, with the same point."""
    scale = assists(game).text_scale
    return Rect(x + (area.left - x) * scale, y + (area.top - y) * scale, area.width * scale, area.height * scale)
