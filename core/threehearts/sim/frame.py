"""A description of one picture, free of any renderer. Rules fill it in, and the display draws it."""

import functools
import math
from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from typing import Any, Literal, NamedTuple

from threehearts.problems import clean_text
from threehearts.units import VIEW_HEIGHT, VIEW_WIDTH

Rgba = tuple[float, float, float, float]
Align = Literal["left", "center", "right"]


_make = tuple.__new__  # Half the cost of calling a named tuple, for the shapes that come by the hundred.


class Layer(IntEnum):
    """All but SCREEN are in world coordinates. Within a layer, later calls cover earlier ones."""

    GROUND = 0
    """The floor, which lights fall on."""
    ACTORS = 1
    """What stands on the floor. It is lit, and sorted by `depth`, which is y unless given."""
    MARKS = 2
    """Unlit drawing on the floor, which actors cover."""
    EFFECTS = 3
    """Unlit drawing over the actors."""
    SCREEN = 4
    """The interface, in view coordinates."""


@functools.lru_cache(maxsize=4096)
def _rgb(color: str) -> tuple[float, float, float]:
    if len(color) != 7 or color[0] != "#":
        raise ValueError(f'a colour is written like "#ffd700", not {color!r}')
    red, green, blue = bytes.fromhex(color[1:])
    return red / 255, green / 255, blue / 255


@functools.lru_cache(maxsize=1024)
def _rgba(color: str, alpha: float) -> Rgba:
    return (*_rgb(color), 0.0 if alpha < 0 else 1.0 if alpha > 1 else alpha)


class Frame:
    """One picture, which `draw` functions fill in. A wrong argument raises at once, so the fault is the caller's."""

    class Sprite(NamedTuple):
        """What `sprite` adds to a layer."""

        id: str
        animation: str
        time: float
        x: float
        y: float
        scale_x: float
        scale_y: float
        angle: float
        color: Rgba
        flash: bool
        depth: float

    class Swarm(NamedTuple):
        """What `swarm` adds to a layer."""

        id: str
        animation: str
        time: float
        points: bytes  # x and y of each, as 32-bit floats
        color: Rgba
        depth: float

    class Quad(NamedTuple):
        """What `quad`, `rect` and `line` add to a layer."""

        corners: tuple[float, ...]
        color: Rgba
        depth: float

    class Arc(NamedTuple):
        """What `circle` adds to a layer."""

        x: float
        y: float
        inner: float
        outer: float
        start: float
        sweep: float
        squash: float
        color: Rgba
        depth: float

    class Picture(NamedTuple):
        """What `picture` adds to a layer."""

        key: Hashable
        paint: Callable[[], Any]
        x: float
        y: float
        depth: float
        version: Hashable
        scale: float

    class Label(NamedTuple):
        """What `text` adds to a layer."""

        text: str
        x: float
        y: float
        size: float
        color: Rgba
        align: Align
        width: float
        shown: int
        bold: bool
        outline: bool

    class Light(NamedTuple):
        """What `light` adds to `lights`."""

        x: float
        y: float
        radius: float
        color: tuple[float, float, float]

    def __init__(self, size: tuple[int, int] = (VIEW_WIDTH, VIEW_HEIGHT)) -> None:
        self.width = size[0]
        """The width of the view, in pixels."""
        self.height = size[1]
        """The height of the view, in pixels."""
        self.camera = (0.0, 0.0)
        """The place in the world of the view's top left corner."""
        self.ambient = (1.0, 1.0, 1.0)
        """The red, green and blue of the light that falls where no other does, each from 0 to 1."""
        self.zoom = 1.0
        """How many times the middle of the world's picture is enlarged. The screen layer stays as it is."""
        self.layers: list[list[Any]] = [[] for _ in Layer]
        """For each `Layer`, the shapes drawn so far. A display reads them."""
        self.lights: list[Frame.Light] = []
        """The lights placed so far."""

    def look(self, x: float, y: float, ambient: str = "#ffffff") -> None:
        """Place the camera, and set the light that falls where no other does."""
        self.camera = (math.floor(x + 0.5), math.floor(y + 0.5))
        self.ambient = _rgb(ambient)

    def sprite(
        self,
        id: str,
        x: float,
        y: float,
        animation: str = "idle",
        time: float = 0.0,
        *,
        layer: Layer = Layer.ACTORS,
        flip: bool = False,
        scale: tuple[float, float] = (1.0, 1.0),
        angle: float = 0.0,
        color: str = "#ffffff",
        alpha: float = 1.0,
        flash: bool = False,
        depth: float | None = None,
    ) -> None:
        """A sprite with its origin at x, y, `time` seconds into an animation. `flash` fills it with `color`."""
        wide = -scale[0] if flip else +scale[0]
        order = float(y if depth is None else depth)
        fields = (str(id), str(animation), +time, +x, +y, wide, +scale[1], +angle, _rgba(color, alpha), flash, order)
        self.layers[layer].append(_make(Frame.Sprite, fields))

    def swarm(
        self,
        id: str,
        points: Any,
        animation: str = "idle",
        time: float = 0.0,
        *,
        layer: Layer = Layer.EFFECTS,
        color: str = "#ffffff",
        alpha: float = 1.0,
        depth: float = 0.0,
    ) -> None:
        """One sprite at many points, given as pairs or as an N by 2 array. Thousands cost little this way."""
        import numpy as np  # Slow to import, and only drawing needs it.

        packed = np.asarray(points, np.float32).reshape(-1, 2).tobytes()
        self.layers[layer].append(Frame.Swarm(str(id), str(animation), +time, packed, _rgba(color, alpha), +depth))

    def quad(
        self, corners: Sequence[tuple[float, float]], color: str, alpha: float = 1.0, layer: Layer = Layer.EFFECTS
    ) -> None:
        """Four corners, in order round the edge."""
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = corners
        self.layers[layer].append(Frame.Quad((+ax, +ay, +bx, +by, +cx, +cy, +dx, +dy), _rgba(color, alpha), +ay))

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: str,
        alpha: float = 1.0,
        layer: Layer = Layer.SCREEN,
    ) -> None:
        """A filled rectangle whose top left corner is at x, y."""
        right, bottom = x + width, y + height
        self.layers[layer].append(
            _make(Frame.Quad, ((x, y, right, y, right, bottom, x, bottom), _rgba(color, alpha), bottom))
        )

    def line(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        width: float,
        color: str,
        alpha: float = 1.0,
        layer: Layer = Layer.EFFECTS,
    ) -> None:
        """A straight line with square ends."""
        (ax, ay), (bx, by) = start, end
        if length := math.hypot(bx - ax, by - ay):
            nx, ny = (ay - by) / length * width / 2, (bx - ax) / length * width / 2
            corners = (ax + nx, ay + ny, bx + nx, by + ny, bx - nx, by - ny, ax - nx, ay - ny)
            self.layers[layer].append(_make(Frame.Quad, (corners, _rgba(color, alpha), by)))

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        color: str,
        alpha: float = 1.0,
        layer: Layer = Layer.EFFECTS,
        *,
        inner: float = 0.0,
        start: float = 0.0,
        sweep: float = math.tau,
        squash: float = 1.0,
    ) -> None:
        """A disc; with `inner` a ring, with `sweep` a slice (radians, clockwise from east), with `squash` an oval."""
        if radius > inner:
            fields = (+x, +y, inner, radius, +start, +sweep, +squash, _rgba(color, alpha), y)
            self.layers[layer].append(_make(Frame.Arc, fields))

    def picture(
        self,
        key: Hashable,
        paint: Callable[[], Any],
        x: float,
        y: float,
        layer: Layer = Layer.GROUND,
        *,
        version: Hashable = None,
        scale: float = 1.0,
    ) -> None:
        """An RGBA array of height by width by 4 bytes. `paint` is called for a new `key`, or a new `version` of one."""
        self.layers[layer].append(Frame.Picture(key, paint, +x, +y, y, version, +scale))

    def light(self, x: float, y: float, radius: float, color: str, strength: float = 1.0) -> None:
        """Where lights overlap, the brightest wins. A strength of 1 shows true colours, and 2 is the most."""
        red, green, blue = _rgb(color)
        self.lights.append(_make(Frame.Light, (+x, +y, +radius, (red * strength, green * strength, blue * strength))))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 9,
        color: str = "#faf8f1",
        alpha: float = 1.0,
        *,
        align: Align = "left",
        width: float = math.inf,
        shown: int | None = None,
        bold: bool = False,
        outline: bool = False,
    ) -> None:
        """Screen text with its top at y, wrapped to `width`. `shown` reveals only so many characters."""
        if not 1 <= size <= 64:
            raise ValueError(f"a text size is from 1 to 64, not {size}")
        text = clean_text(text)
        count = len(text) if shown is None else int(shown)
        self.layers[Layer.SCREEN].append(
            _make(Frame.Label, (text, +x, +y, size, _rgba(color, alpha), align, +width, count, bold, outline))
        )
