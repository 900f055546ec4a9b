"""The elements that pictures are made of. All lie on one layer, so that their order is the data's."""

import functools
import math
import random

from pydantic import Field, NonNegativeFloat, PositiveFloat

from threehearts import Color, Frame, Layer
from threehearts_art import SpriteRef, Zoom
from threehearts_endings.pictures import Canvas, Element, Pair, between
from threehearts_story import Likeness

_RINGS = 6
_LIKENESS_SHAPES = 500  # What one is taken to draw.


def _pulse(seconds: float, seed: float) -> float:
    """From -1 to 1, slow and uneven, like a sheltered flame."""
    return (math.sin(seconds * 2.3 + seed) + math.sin(seconds * 3.7 + seed * 1.7)) / 2


class Figure(Element):
    """A sprite: an actor, or a piece of the set."""

    sprite: SpriteRef
    animation: str = "idle"
    flip: bool = False
    tint: Color = "#ffffff"
    bob: float = 0
    """Pixels up and down."""

    def draw(self, canvas: Canvas, x: float, y: float, alpha: float) -> None:
        scale = canvas.scale
        y += self.bob * math.sin(canvas.seconds * 1.3 + self.at[0])
        canvas.frame.sprite(
            self.sprite,
            x * scale,
            y * scale,
            self.animation,
            canvas.seconds,
            layer=Layer.GROUND,
            flip=self.flip,
            scale=(scale, scale),
            color=self.tint,
            alpha=alpha,
        )


class Own(Element):
    """Something of the player's own, which their game draws: the avatar that they made, or what they built."""

    of: Likeness

    def most_shapes(self) -> int:
        return _LIKENESS_SHAPES

    def draw(self, canvas: Canvas, x: float, y: float, alpha: float) -> None:
        if canvas.game is None:
            return
        sheet, scale = Frame((canvas.frame.width, canvas.frame.height)), canvas.scale
        sheet.look(-sheet.width / 2, -sheet.height / 2)
        canvas.game.guarded(self.of.draw, canvas.game, sheet, canvas.seconds)
        sheet.layers[Layer.ACTORS].sort(key=lambda shape: shape.depth)
        shapes = [
            shape if type(shape) is Frame.Picture else shape._replace(color=(*shape.color[:3], shape.color[3] * alpha))
            for layer in (Layer.GROUND, Layer.MARKS, Layer.ACTORS, Layer.EFFECTS)
            for shape in sheet.layers[layer]
        ]
        left, top = x - sheet.camera[0] - sheet.width / 2, y - sheet.camera[1] - sheet.height / 2
        canvas.frame.layers[Layer.GROUND] += Zoom.placed(shapes, scale, round(left * scale), round(top * scale))


class Glow(Element):
    """A halo, which with `strength` also lights what is near it."""

    radius: PositiveFloat
    color: Color
    squash: PositiveFloat = 1
    flicker: NonNegativeFloat = 0.04
    strength: float = Field(default=0, ge=0, le=2)

    def most_shapes(self) -> int:
        return _RINGS

    def draw(self, canvas: Canvas, x: float, y: float, alpha: float) -> None:
        frame, scale = canvas.frame, canvas.scale
        radius = self.radius * scale * (1 + self.flicker * _pulse(canvas.seconds, self.at[0]))
        for ring in range(1, _RINGS + 1):
            reach = radius * (ring / _RINGS) ** 1.4
            frame.circle(x * scale, y * scale, reach, self.color, alpha / _RINGS, Layer.GROUND, squash=self.squash)
        if self.strength:
            frame.light(x * scale, y * scale, radius * 3, self.color, self.strength * alpha / self.alpha)


class Rays(Element):
    """Shafts of light that fan out from a point. Angles are degrees, clockwise from east."""

    color: Color
    length: PositiveFloat
    count: int = Field(default=7, ge=1, le=64)
    angle: float = 90
    spread: float = Field(default=120, gt=0, le=360)

    def most_shapes(self) -> int:
        return self.count * _RINGS

    def draw(self, canvas: Canvas, x: float, y: float, alpha: float) -> None:
        scale, step = canvas.scale, math.radians(self.spread) / self.count
        for index in range(self.count):
            sway = _pulse(canvas.seconds / 5, index * 2.1)
            middle = math.radians(self.angle) + step * (index - (self.count - 1) / 2 + sway / 8)
            for ring in range(1, _RINGS + 1):
                reach, width = ring / _RINGS, 0.2 + ring / _RINGS / 3
                canvas.frame.circle(
                    x * scale,
                    y * scale,
                    self.length * scale * reach,
                    self.color,
                    alpha * (1 + sway / 3) / _RINGS,
                    Layer.GROUND,
                    start=middle - step * width / 2,
                    sweep=step * width,
                )


class Motes(Element):
    """Stars, petals, sparks or snow. Each is born somewhere in `area`, whose top left corner is `at`."""

    area: Pair
    colors: tuple[Color, ...] = Field(min_length=1)
    count: int = Field(default=30, ge=1, le=500)
    life: PositiveFloat = 5
    drift: Pair = (0, 0)
    """How far each goes in its life."""
    towards: Pair | None = None
    """Or where they all end up."""
    sway: float = 0
    size: Pair = (1, 1)

    def most_shapes(self) -> int:
        return self.count

    def draw(self, canvas: Canvas, x: float, y: float, alpha: float) -> None:
        scale, (width, height) = canvas.scale, self.size
        for index, (across, down, phase, pace) in enumerate(_scatter(self.count, self.area)):
            age = (canvas.seconds / self.life * (0.7 + pace * 0.6) + phase) % 1
            start = x + across, y + down
            end = self.towards or (start[0] + self.drift[0], start[1] + self.drift[1])
            left, top = between(start, end, age * age if self.towards else age)
            left += self.sway * math.sin(age * 9 + phase * math.tau)
            canvas.frame.rect(
                round(left * scale),
                round(top * scale),
                width * scale,
                height * scale,
                self.colors[index % len(self.colors)],
                alpha * min(1, math.sin(age * math.pi) * 1.5),
                Layer.GROUND,
            )


@functools.lru_cache(maxsize=64)
def _scatter(count: int, area: Pair) -> list[tuple[float, float, float, float]]:
    """The same every time: drawing may not use the game's streams."""
    draw = random.Random(repr((count, area))).random
    return [(draw() * area[0], draw() * area[1], draw(), draw()) for _ in range(count)]


ELEMENTS = (Figure, Own, Glow, Rays, Motes)
