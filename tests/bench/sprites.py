"""5,000 moving sprites, drawn by us, by Arcade and by pygame-ce.

Each places the same 16-pixel sprite, one at a time, at the same points of a 640 by 360 picture, and shows that doubled
in a window of its own. The points move by one numpy expression that all share.
"""

import os
import statistics
from collections import defaultdict
from contextlib import contextmanager

import numpy as np
from PIL import Image

from bench.timing import apart, milliseconds
from bench.window import SIZE, Window, compare, on_screen, shown_by
from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Layer
from threehearts.testing import Play

COUNT = 5000
ROUNDS, LEAD_IN, FRAMES = 3, 10, 60
SPRITE = "edengo:icon_flower"
VIEW = (VIEW_WIDTH, VIEW_HEIGHT)
BACKGROUND = (11, 9, 23)  # The renderer's own.
_CHANCE = np.random.default_rng(0)
_STARTS, _SPEEDS = _CHANCE.random((COUNT, 2)) * VIEW, _CHANCE.normal(size=(COUNT, 2))


def points_at(tick):
    """On whole pixels, or each library would round them in its own way."""
    return np.floor((_STARTS + _SPEEDS * tick) % VIEW)


def one_by_one(points):
    frame = Frame()
    for x, y in points.tolist():
        frame.sprite(SPRITE, x, y, layer=Layer.EFFECTS)  # The peers neither light nor sort, and nor does this layer.
    return frame


def as_a_swarm(points):
    frame = Frame()
    frame.swarm(SPRITE, points)
    return frame


def _cel(game):
    """The sprite's image, and the way from a point to the image's top left corner."""
    cel = game.content["sprites"][SPRITE].cel(0)
    return Image.fromarray(cel.pixels), np.array((cel.left, cel.top))


# Each of these yields a function that draws a frame, and one that reads the last frame from the screen.


@contextmanager
def with_ours(game, describe):
    with Window() as window:
        yield lambda points: window.draw(game, describe(points)), lambda: shown_by(window.renderer)


@contextmanager
def with_arcade(game):
    import arcade
    from arcade.gl import NEAREST, geometry

    image, corner = _cel(game)
    middle = corner + np.divide(image.size, 2)
    window = arcade.Window(*SIZE, antialiasing=False, vsync=False)
    context, texture, sprites = window.ctx, arcade.Texture(image), arcade.SpriteList(capacity=COUNT)
    sprites.extend(arcade.BasicSprite(texture) for _ in range(COUNT))
    small = context.framebuffer(color_attachments=[context.texture(VIEW, filter=(NEAREST, NEAREST))])
    camera, cover = arcade.Camera2D(render_target=small), geometry.quad_2d_fs()

    def draw(points):
        window.dispatch_events()
        upwards = (points + middle) * (1, -1) + (0, VIEW_HEIGHT)
        for sprite, point in zip(sprites, map(tuple, upwards.tolist()), strict=True):
            sprite.position = point
        with camera.activate():
            small.clear(color=(*BACKGROUND, 255))
            sprites.draw(pixelated=True)
        window.use()
        small.color_attachments[0].use()
        cover.render(context.utility_textured_quad_program)
        window.flip()

    yield draw, lambda: on_screen(window.get_location())
    window.close()


@contextmanager
def with_pygame(game):
    # Without a GPU, SDL is faster if it does not show its picture through OpenGL.
    os.environ |= {"SDL_FRAMEBUFFER_ACCELERATION": "0", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    import pygame

    image, corner = _cel(game)
    screen = pygame.display.set_mode(SIZE)
    small, sprite = pygame.Surface(VIEW).convert(), pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
    sprite = sprite.convert_alpha()

    def draw(points):
        pygame.event.pump()
        small.fill(BACKGROUND)
        small.fblits([(sprite, point) for point in (points + corner).tolist()])
        pygame.transform.scale(small, SIZE, screen)
        pygame.display.flip()

    yield draw, lambda: on_screen(pygame.display.get_window_position())
    pygame.quit()


CONTENDERS = {
    "ours": (with_ours, one_by_one),
    "arcade": (with_arcade,),
    "pygame": (with_pygame,),
    "swarm": (with_ours, as_a_swarm),
}


def _round(name):
    play, (opened, *arguments) = Play(), CONTENDERS[name]
    with opened(play.game, *arguments) as (draw, read):
        for tick in range(-LEAD_IN, 0):
            draw(points_at(tick))
        play.freeze_heap()  # The peers get the game's garbage collector settings too.
        return [milliseconds(lambda tick=tick: draw(points_at(tick))) for tick in range(FRAMES)], read()


def sprites(folder):
    """The mean frame. Each round has a process of its own, so that only one window is open at a time."""
    from threehearts_display.offscreen import capture

    game, last, times = Play().game, points_at(FRAMES - 1), defaultdict(list)
    # A swarm draws those at the view's edge last, so they overlap in another order.
    singly, swarm = capture(game, one_by_one(last), SIZE), capture(game, as_a_swarm(last), SIZE)
    for name in [*CONTENDERS] * ROUNDS:
        spent, shown = apart(_round, name)
        compare(f"sprites_{name}", shown, swarm if name == "swarm" else singly)
        times[name] += spent
    means = {name: statistics.mean(spent) for name, spent in times.items()}
    return means.pop("ours"), means.pop("arcade"), means
