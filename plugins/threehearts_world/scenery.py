"""Draws the place: terrain, props, doors, lights and air."""

import math
from functools import partial

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer, ticks
from threehearts_art import INK, Zoom, text_width
from threehearts_ui import dim, fit_text, theme
from threehearts_world.actors import avatar
from threehearts_world.current_map import current_grid
from threehearts_world.effects import Effect, draw_effect, draw_effects, noise
from threehearts_world.grid import Grid
from threehearts_world.lights import Light
from threehearts_world.maps import Tileset, plan_of
from threehearts_world.measures import TILE
from threehearts_world.state import WorldState

_FADE_IN_TICKS = 24
_BANNER_TICKS = ticks(3.5)
_DUST_MOTES = 36
_STAGGER = 6
_MARGIN = 120  # Lights and tall props reach into the view from beyond it.


def draw_place(game: Game, frame: Frame) -> Grid:
    """Call it first in a scene's `draw`: it places the camera."""
    world, grid = game.state(WorldState), current_grid(game)
    tremor = 0 if game.paused else world.shake
    x = world.camera_x + (noise(world.clock) - 0.5) * 2 * tremor
    y = world.camera_y + (noise(world.clock + 0.5) - 0.5) * 2 * tremor
    frame.look(x - frame.width / 2, y - frame.height / 2, grid.map.ambient)
    draw_grid(game, frame, grid)
    if not grid.map.tiled and (door := game.content.of(Tileset)[grid.map.tileset].door):
        since = (world.clock - world.doors_moved) / TICKS_PER_SECOND
        for x, y in grid.places.get("door", ()):
            if abs(y - world.camera_y) < frame.height:
                frame.sprite(
                    door,
                    x,
                    y + TILE / 2,
                    "shut" if world.doors_shut else "open",
                    since,
                    depth=y + 7 if world.doors_shut else y - 16,
                )
    shine(game, frame, avatar(game).light, game.player.x, game.player.y)
    if grid.map.dust:
        _draw_dust(game, frame, grid.map.dust)
    draw_effects(game, frame, grid)
    return grid


def draw_grid(game: Game, frame: Frame, grid: Grid) -> None:
    """The ground and the props of any map, as far as the frame's camera sees them."""
    (_draw_tiled if grid.map.tiled else _draw_terrain)(game, frame, grid)
    _draw_props(game, frame, grid)


def draw_fade_in(game: Game, frame: Frame) -> None:
    """After the scene, so that its HUD comes up with it."""
    world = game.state(WorldState)
    if world.scene == game.scene and world.clock < _FADE_IN_TICKS < game.tick and not game.paused:
        dim(frame, 1 - world.clock / _FADE_IN_TICKS)


def shine(game: Game, frame: Frame, light: Light, x: float, y: float, seed: float = 0) -> None:
    """Add a light at a point of the world. Lights with different seeds flicker out of step."""
    waver = 1 + light.flicker * 0.06 * (math.sin(game.tick * 0.13 + seed) + math.sin(game.tick * 0.31 + seed * 2))
    frame.light(x + light.offset[0], y + light.offset[1], light.radius * waver, light.color, light.strength)


def draw_banner(frame: Frame, title: str, subtitle: str, age: float, top: float = 58, *, scale: float = 1) -> None:
    """The name of a place, fading in and out. `age` is in ticks, and `scale` is the player's text size."""
    alpha = min(1, (age - 15) / 25, (_BANNER_TICKS - age) / 40)
    if alpha > 0:
        with Zoom.page(frame) as page:
            middle, half = page.width / 2, round(90 * min(1, age / 70))
            write = partial(fit_text, page, alpha=alpha, width=page.width - 16, align="center", outline=True)
            words = max(text_width(subtitle, 8 * scale), text_width(title, 18 * scale)) / 2 + 8
            above = round(top - 3 if subtitle else top + 10 * scale)
            for spread in range(0, 40, 5):  # A ground that fades out sideways, since fields and snow are pale.
                left, height = round(middle - words - spread), round(top + 41 * scale) - above
                page.rect(left, above, 2 * (round(middle) - left), height, INK, 0.16 * alpha)
            write(subtitle, middle, top, 8 * scale, theme.TEXT)
            write(title, middle, top + 12 * scale, 18 * scale, bold=True)
            page.rect(middle - half, round(top + 38 * scale), half * 2, 1, "#dfba56", alpha)


def _draw_tiled(game: Game, frame: Frame, grid: Grid) -> None:
    from threehearts_world.tiled.painting import Painter  # numpy is slow to import, and the rules never need it.

    plan = plan_of(grid.map)
    game.cached(("world:tiled", grid.map.id), lambda: Painter(plan, frame.width)).draw(frame, game.tick)
    for light, (x, y) in plan.lights:
        shine(game, frame, light, x, y, x * 0.37 + y)


def _draw_terrain(game: Game, frame: Frame, grid: Grid) -> None:
    from threehearts_world.terrain import CHUNK, Terrain  # numpy is slow to import, and the rules never need it.

    terrain = game.cached(("terrain", grid.key), lambda: Terrain(game.content, grid.unchanged))
    size, (left, top) = CHUNK * TILE, frame.camera
    for y in range(int(top // size) - 1, int((top + frame.height) // size) + 2):
        for x in range(int(left // size) - 1, int((left + frame.width) // size) + 2):
            # Each chunk of a row or column is asked for at its own distance, so that a frame seldom paints two.
            ahead = (x + y) % 6 * _STAGGER
            if (
                -size - ahead < x * size - left < frame.width + ahead
                and -size - ahead < y * size - top < frame.height + ahead
            ):
                frame.picture((terrain.key, x, y), partial(terrain.paint, x, y), x * size, y * size)


def _draw_props(game: Game, frame: Frame, grid: Grid) -> None:
    left, top = frame.camera
    seconds = game.tick / TICKS_PER_SECOND
    for prop, (x, y) in grid.props:
        if not (-_MARGIN < x - left < frame.width + _MARGIN and -_MARGIN < y - top < frame.height + _MARGIN):
            continue
        x, y, seed = x + prop.offset[0], y + prop.offset[1], x * 0.37 + y
        if prop.shadow:
            frame.circle(x, y - 1, prop.shadow, INK, 0.4, Layer.GROUND, squash=0.42)
        frame.sprite(
            prop.sprite, x, y, time=seconds + seed, layer=Layer.GROUND if prop.flat else Layer.ACTORS, depth=y - 3
        )
        if prop.light:
            shine(game, frame, prop.light, x, y, seed)
        if prop.effect:
            effect = game.content.of(Effect)[prop.effect]
            dx, dy = prop.light.offset if prop.light else (0, 0)
            draw_effect(
                frame, effect, x + dx, y + dy, seconds / effect.duration + seed, -math.pi / 2, 1, seed, repeat=True
            )


def _draw_dust(game: Game, frame: Frame, color: str) -> None:
    left, top = frame.camera
    for mote in range(_DUST_MOTES):
        drift = game.tick * (0.05 + 0.12 * noise(mote + 0.3))
        x = (noise(mote + 1) * frame.width + drift + 9 * math.sin(game.tick / 70 + mote) - left) % frame.width
        y = (noise(mote + 100) * frame.height + drift * 0.8 - top) % frame.height
        frame.rect(
            left + int(x),
            top + int(y),
            1,
            1,
            color,
            round(0.35 + 0.3 * math.sin(game.tick / 45 + mote * 2), 1),
            Layer.EFFECTS,
        )
