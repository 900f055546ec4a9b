"""Draws frames into a window or an offscreen buffer.

The world is drawn at the size of the view, lit from a light buffer and scaled up by a whole number. The
interface goes on top at the output's own resolution.
"""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from panda3d.core import (
    Camera,
    ColorAttrib,
    ColorBlendAttrib,
    GraphicsOutput,
    Mat4,
    NodePath,
    OrthographicLens,
    RenderState,
    SamplerState,
    Texture,
    TransformState,
    TransparencyAttrib,
)

from threehearts import Frame, Game, Layer, Refusal
from threehearts.tooling import program_name
from threehearts_display import shaders
from threehearts_display.atlas import blank_texture, own_texture
from threehearts_display.batch import Batch, Quads
from threehearts_display.graphics import buffer_format, in_software
from threehearts_display.painter import Painter

MAX_LIGHTS = 64
_MOST_ZOOM = 16
_LIGHT_SHRINK = 4  # Light is smooth, and software OpenGL pays for every pixel of every glow.
_ORDER = (Layer.GROUND, Layer.MARKS, Layer.ACTORS, Layer.EFFECTS)
_BY_DEPTH = operator.attrgetter("depth")


class Renderer:
    def __init__(self, output: GraphicsOutput) -> None:
        self.output = output
        self.scale = 1.0
        self.stretch = False  # Fill the window, at the price of uneven pixels.
        self._fitted, self._corner = ((0, 0), False), (0, 0)
        self._glow = _glow_texture()
        self._view = (0, 0)
        self._buffers: list[GraphicsOutput] = []
        self._region = output.make_display_region()
        output.set_clear_color((0, 0, 0, 1))

    def _set_up(self, view: tuple[int, int]) -> None:
        """For the first frame, and again when an edit has changed the size of the view."""
        output, (width, height) = self.output, view
        while self._buffers:
            output.get_engine().remove_window(self._buffers.pop())
        self._view, self._fitted = view, ((0, 0), False)
        self._world_painter = Painter(view, 2048)
        self._screen_painter = Painter(view)  # Text adds too often for a large page.

        self._light_buffer, light_texture = self._buffer(-20, width // _LIGHT_SHRINK, height // _LIGHT_SHRINK)
        light_texture.set_magfilter(SamplerState.FT_linear)
        light_texture.set_minfilter(SamplerState.FT_linear)  # If they differ, each pixel works out which applies.
        self._lights = Batch(_stage(self._light_buffer.make_display_region(), view), 0)
        self._lights.root.set_attrib(
            ColorBlendAttrib.make(ColorBlendAttrib.M_max, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one)
        )

        # Mesa scales a picture up twice as fast if it is BGRA, which it is only after a trip through memory.
        no_gpu = in_software(output)
        world_buffer, world_texture = self._buffer(-10, width, height, through_memory=no_gpu)
        world = _stage(world_buffer.make_display_region(), view)
        world.set_shader_input("light", light_texture)
        self._world_layers = {layer: Batch(world, order) for order, layer in enumerate(_ORDER)}
        for layer, shader in zip((Layer.GROUND, Layer.ACTORS), shaders.lit(view), strict=True):
            self._world_layers[layer].root.set_shader(shader)
        if no_gpu:
            self._buffer(10, 1, 1)  # Mesa starts on a picture when the target changes, and else not until it is shown.

        screen = _stage(self._region, view)
        self._cover = _cover(screen, world_texture, *view)
        self._interface = Batch(screen, 1)
        for batch in (*self._world_layers.values(), self._interface):
            batch.root.set_transparency(TransparencyAttrib.M_alpha)

    def draw(self, game: Game, frame: Frame) -> None:
        """Show the last picture, which waits for the driver to finish it, and start the driver on this one."""
        if (frame.width, frame.height) != self._view:
            self._set_up((frame.width, frame.height))
        self._fit()
        self._world_painter.begin(game)
        self._screen_painter.begin(game, self.scale)
        left, top = frame.camera
        for layer, batch in self._world_layers.items():
            items = frame.layers[layer]
            in_order = sorted(items, key=_BY_DEPTH) if layer is Layer.ACTORS else items
            batch.show(self._world_painter.paint(in_order, left, top, plain=layer >= Layer.MARKS))
            batch.root.set_pos(-left, -top, 0)
        self._interface.show(self._screen_painter.paint(frame.layers[Layer.SCREEN]))
        self._draw_lights(frame)
        zoom = frame.zoom if 1 < frame.zoom <= _MOST_ZOOM else 1
        self._cover.set_scale(zoom, zoom, 1)
        self._cover.set_pos(frame.width * (1 - zoom) / 2, frame.height * (1 - zoom) / 2, 0)
        self.output.get_engine().render_frame()
        # Without ShowBase nothing else does this, and Panda3D's caches would keep every texture and camera position.
        TransformState.garbage_collect()
        RenderState.garbage_collect()

    def to_view(self, x: float, y: float) -> tuple[int, int]:
        return int((x - self._corner[0]) // self.scale), int((y - self._corner[1]) // self.scale)

    def _fit(self) -> None:
        width, height = size = (max(1, self.output.get_x_size()), max(1, self.output.get_y_size()))
        if (size, self.stretch) == self._fitted:
            return
        fits = min(width / self._view[0], height / self._view[1])
        self._fitted = (size, self.stretch)
        self.scale = max(fits, 0.25) if self.stretch or fits < 1 else int(fits)
        wide, tall = min(width, round(self._view[0] * self.scale)), min(height, round(self._view[1] * self.scale))
        x, y = self._corner = (width - wide) // 2, (height - tall) // 2
        self._region.set_dimensions(x / width, (x + wide) / width, (height - y - tall) / height, (height - y) / height)
        self.output.set_clear_color_active((wide, tall) != size)

    def _draw_lights(self, frame: Frame) -> None:
        left, top = frame.camera
        red, green, blue = frame.ambient
        self._light_buffer.set_clear_color((red / 2, green / 2, blue / 2, 1))
        middle_x, middle_y = left + frame.width / 2, top + frame.height / 2
        nearest = sorted(frame.lights, key=lambda light: abs(light.x - middle_x) + abs(light.y - middle_y))
        quads = Quads()
        for x, y, radius, (red, green, blue) in nearest[:MAX_LIGHTS]:
            x0, y0, x1, y1 = x - left - radius, y - top - radius, x - left + radius, y - top + radius
            color = (min(1, red / 2), min(1, green / 2), min(1, blue / 2), 1)
            quads.on(self._glow).extend((x0, y0, x1, y0, x1, y1, x0, y1, 0, 0, 1, 1, *color))
        self._lights.show(quads)

    def _buffer(
        self, order: int, width: int, height: int, *, through_memory: bool = False
    ) -> tuple[GraphicsOutput, Texture]:
        texture, wanted = blank_texture(width, height), buffer_format()
        wanted.set_alpha_bits(8 * through_memory)
        buffer = self.output.make_texture_buffer("pass", width, height, texture, through_memory, wanted)
        if buffer is None:
            raise Refusal(
                f'The graphics driver cannot draw to a texture. Update it; "{program_name()} sim" needs none.'
            )
        buffer.set_sort(order)
        buffer.set_clear_color((0.043, 0.035, 0.09, 1))
        self._buffers.append(buffer)
        return buffer, texture


def _stage(region: Any, view: tuple[int, int]) -> NodePath[Any]:
    """An orthographic scene in view pixels: x to the right, y down, z away."""
    lens = OrthographicLens()
    lens.set_film_size(*view)
    lens.set_near_far(-10, 10)
    top = NodePath("scene")
    region.set_camera(top.attach_new_node(Camera("camera", lens)))
    stage = top.attach_new_node("view")
    stage.set_mat(Mat4(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, -view[0] / 2, 0, view[1] / 2, 1))
    stage.set_two_sided(True)
    stage.set_depth_test(False)
    stage.set_depth_write(False)
    stage.set_attrib(ColorAttrib.make_vertex())
    return stage


def _cover(stage: NodePath[Any], texture: Texture, width: int, height: int) -> NodePath[Any]:
    batch, quads = Batch(stage, 0), Quads()
    quads.on(texture).extend((0, 0, width, 0, width, height, 0, height, 0, 1, 1, 0, 1, 1, 1, 1))
    batch.show(quads)
    batch.root.set_shader(shaders.COPY)
    return batch.root


def _glow_texture() -> Texture:
    axis = np.linspace(-1, 1, 256)
    falloff = np.clip(1 - np.hypot(axis[:, None], axis) ** 1.6, 0, 1)
    return own_texture(np.repeat((falloff * 255).astype(np.uint8)[..., None], 4, axis=2)).texture
