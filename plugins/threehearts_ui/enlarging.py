"""Lets a part of a HUD grow with the player's text size."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from threehearts import Frame, Game, Layer
from threehearts_art import Zoom
from threehearts_ui.assisting import assists
from threehearts_ui.rects import Rect

_AS_IT_IS = nullcontext()


def enlarged(game: Game, frame: Frame, x: float, y: float) -> AbstractContextManager[None]:
    """What is drawn on the screen inside the block grows by the player's text size, away from the point x, y.

    Give the corner of the view that the part keeps to. Prompts and plates grow by themselves and a swarm cannot,
    so draw those outside.
    """
    scale = assists(game).text_scale
    return _AS_IT_IS if scale == 1 else _scaled(frame.layers[Layer.SCREEN], scale, x, y)


@contextmanager
def _scaled(items: list[object], scale: float, x: float, y: float) -> Iterator[None]:
    first = len(items)
    yield
    items[first:] = Zoom.scaled(items[first:], scale, x, y)


def enlarged_area(game: Game, area: Rect, x: float, y: float) -> Rect:
    """Where an area ends up that was drawn inside `enlarged`, with the same point."""
    scale = assists(game).text_scale
    return Rect(x + (area.left - x) * scale, y + (area.top - y) * scale, area.width * scale, area.height * scale)
