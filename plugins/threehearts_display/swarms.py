"""One sprite at thousands of points."""

import functools
from typing import Any

import numpy as np
from panda3d.core import Texture

from threehearts import Frame
from threehearts_display.atlas import Region, blank_texture
from threehearts_display.batch import POINTS, QUAD, Quads

_LARGEST_POINT = 63  # All that OpenGL drivers can be relied on for.


def add_swarm(item: Frame.Swarm, region: Region, view: tuple[float, float, int, int] | None, quads: Quads) -> None:
    """Given the view's corner and size, it uses OpenGL's points, which cost much less than two triangles each."""
    points = np.floor(np.frombuffer(item.points, np.float32).reshape(-1, 2) + np.float32(0.5))
    texture, uv, left, top, width, height = region
    side = max(width, height)
    if view and side <= _LARGEST_POINT:
        middles = points + np.array((left + side / 2, top + side / 2), np.float32)
        # A driver may drop a point whose middle is out of view, so those stay quads.
        x, y = middles[:, 0] - view[0], middles[:, 1] - view[1]
        inside = (x > 0) & (x < view[2]) & (y > 0) & (y < view[3])
        if count := int(inside.sum()):
            vertices = np.empty((count, 8), np.float32)
            vertices[:, 2], vertices[:, 3] = 0.5 - x[inside] / side, 0.5 + (view[3] - y[inside]) / side
            vertices[:, :2], vertices[:, 4:] = middles[inside], item.color
            quads.add_packed(_square(region), vertices.tobytes())
            points = points[~inside]
    if len(points):
        right, bottom = left + width, top + height
        rows = np.empty((len(points), QUAD), np.float32)
        rows[:] = (left, top, right, top, right, bottom, left, bottom, *uv, *item.color)
        rows[:, :8] += np.tile(points, 4)
        quads.add_packed(texture, rows.tobytes())


@functools.lru_cache(maxsize=64)
def _square(region: Region) -> Texture:
    page, (u, v, _, _), _, _, width, height = region
    x, y, side = int(u * page.get_x_size()), int(v * page.get_y_size()), max(width, height)
    square = blank_texture(side, side)
    square.set_name(POINTS)
    source: Any = page.get_ram_image()
    target: Any = square.modify_ram_image()
    pixels = np.frombuffer(source, np.uint32).reshape(-1, page.get_x_size())[y : y + height, x : x + width]
    np.frombuffer(target, np.uint32).reshape(side, side)[:height, :width] = pixels
    return square
