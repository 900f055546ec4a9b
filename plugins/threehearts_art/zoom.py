"""Lets one layout of the interface serve a view of any size."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from threehearts import Frame, Layer

_LEAST_WIDTH, _LEAST_HEIGHT = 640, 360
_Area = tuple[float, float, float, float]


class Zoom:
    """A page of at least 640 by 360 units that covers a view. The stock menus are laid out on it.

    The interface is drawn at the window's own resolution, so it is as sharp over a small view as over a large one.
    """

    def __init__(self, view: tuple[int, int]) -> None:
        self.factor = min(view[0] / _LEAST_WIDTH, view[1] / _LEAST_HEIGHT)
        """How many view pixels a unit of the page takes."""
        self.width = math.ceil(round(view[0] / self.factor, 6))
        """The width of the page."""
        self.height = math.ceil(round(view[1] / self.factor, 6))
        """The height of the page."""

    @staticmethod
    @contextmanager
    def page(frame: Frame) -> Iterator[Frame]:
        """A frame of the page's size. What is drawn on its `Layer.SCREEN` is then scaled onto `frame`."""
        zoom = Zoom((frame.width, frame.height))
        page = frame if zoom.factor == 1 else Frame((zoom.width, zoom.height))
        yield page
        if page is not frame:
            frame.layers[Layer.SCREEN] += Zoom.scaled(page.layers[Layer.SCREEN], zoom.factor)

    @staticmethod
    def scaled(items: Iterable[Any], factor: float, x: float = 0, y: float = 0) -> list[Any]:
        """Items of a frame's layer, enlarged away from the point x, y."""
        return [_scaled(item, factor, x - x * factor, y - y * factor) for item in items]

    @staticmethod
    def placed(items: Iterable[Any], factor: float, x: float, y: float) -> list[Any]:
        """Items of a frame's layer, enlarged, and moved so that what was at 0, 0 is at x, y."""
        return [_scaled(item, factor, x, y) for item in items]

    def to_page(self, pointer: tuple[int, int] | None) -> tuple[int, int] | None:
        """Where on the page a pointer is."""
        return pointer and (int(pointer[0] // self.factor), int(pointer[1] // self.factor))

    def to_view(self, areas: Mapping[int, _Area]) -> dict[int, _Area]:
        """Areas of the page in view pixels, as `move_cursor` and `confirmed` take them."""
        by = self.factor
        return {key: (x * by, y * by, width * by, height * by) for key, (x, y, width, height) in areas.items()}


_LENGTHS: dict[type, tuple[str, ...]] = {
    Frame.Sprite: ("scale_x", "scale_y"),
    Frame.Arc: ("inner", "outer"),
    Frame.Picture: ("scale",),
    Frame.Label: ("size", "width"),
}


def _scaled(item: Any, factor: float, dx: float, dy: float) -> Any:
    if type(item) is Frame.Quad:
        corners = [value * factor + shift for value, shift in zip(item.corners, (dx, dy) * 4, strict=True)]
        return Frame.Quad(tuple(corners), item.color, item.depth)
    if type(item) is Frame.Swarm:
        raise ValueError("a swarm cannot be scaled. Draw it on the frame itself, and not on its page")
    lengths = {name: getattr(item, name) * factor for name in _LENGTHS[type(item)]}
    return item._replace(x=item.x * factor + dx, y=item.y * factor + dy, **lengths)
