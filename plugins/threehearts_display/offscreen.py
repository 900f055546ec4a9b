"""Drawing with no window."""

import functools
from pathlib import Path

from panda3d.core import WindowProperties
from PIL import Image

from threehearts import Frame, Game, Refusal
from threehearts_display.audio import open_audio
from threehearts_display.graphics import open_output
from threehearts_display.renderer import Renderer
from threehearts_display.sizes import Size, usual_size


def offscreen_renderer(size: Size = (1280, 720)) -> Renderer:
    return _renderer_at(size)  # The cache would tell a default size from the same one given.


@functools.cache
def _renderer_at(size: Size) -> Renderer:
    output = open_output(WindowProperties(size=size), window=False)
    if output is None:
        raise Refusal("A screenshot needs OpenGL. On Debian or Ubuntu, install libegl1, libgl1 and libgl1-mesa-dri.")
    return Renderer(output)


def capture(game: Game, frame: Frame | None = None, size: Size | None = None) -> Image.Image:
    size = size or usual_size(game.about.view)
    renderer = offscreen_renderer(size)
    renderer.draw(game, frame or game.draw())
    pixels = bytes(renderer.output.get_screenshot().get_ram_image_as("RGB"))
    return Image.frombytes("RGB", size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def screenshot(game: Game, path: Path) -> None:
    image = capture(game)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, "PNG")
    except OSError as error:
        raise Refusal(f"The screenshot could not be written to {path}: {error.strerror}.") from error


def describe() -> dict[str, str]:
    try:
        driver = offscreen_renderer().output.get_gsg()
        graphics = f"{driver.get_driver_renderer()}, OpenGL {driver.get_driver_version()}"
    except Refusal as refusal:
        graphics = f"none. {refusal}"
    return {"graphics": graphics, "audio": "OpenAL" if open_audio() else "no device; the game runs silently"}
