"""Effects: sparks, rings and drawn animations."""

import functools
import math
from typing import Annotated

from pydantic import Field

from threehearts import Color, Data, Frame, Game, Layer, Record, Ref, ticks
from threehearts_art import SoundRef, SpriteRef
from threehearts_world.camera import shake
from threehearts_world.grid import Grid
from threehearts_world.lights import Light
from threehearts_world.popups import draw_popups
from threehearts_world.state import ShownEffect, WorldState

EffectRef = Annotated[str, Ref("effects")]
"""The type of a field that holds the id of an effect."""
Flight = tuple[float, float, float, float, float, float]  # cosine, sine, distance, start, life, lag
_MOST_EFFECTS = 96
_PIECE_SPACING, _FEWEST_PIECES, _MOST_PIECES = 15, 5, 56
_MOST_SHAPES = 20_000  # on the effects' layer. Every tile in view may hold a prop with an effect.


class Particles(Data):
    """A burst of sparks in an effect. Lengths are in pixels."""

    count: int = Field(gt=0, le=200)
    """How many sparks there are."""
    colors: tuple[Color, ...] = Field(min_length=1)
    """The colours that each goes through, from its birth to its death."""
    distance: float = 20
    """How far the fastest flies. Negative draws them inwards."""
    spread: float = Field(default=360, ge=0, le=360)
    """How wide they fan out round the effect's angle, in degrees."""
    scatter: float = Field(default=0, ge=0)
    """How far from the middle they may start."""
    rise: float = 0
    """How far each floats up in its life."""
    size: float = Field(default=2, gt=0, le=64)
    """How large each is at its birth."""
    streak: float = Field(default=0, ge=0)
    """How long a tail each has. With 0, they are squares."""


class Ring(Data):
    """A ring that widens and fades in an effect."""

    radius: float = Field(gt=0)
    """How far it spreads, in pixels."""
    color: Color
    """Its colour."""
    width: float = Field(default=3, gt=0)
    """How thick it is at first, in pixels."""
    squash: float = Field(default=1, gt=0)
    """Its height as a share of its width. Less than 1 lays it on the floor."""
    sprite: SpriteRef | None = None
    """With this, it is drawn in pieces that point outwards and stop at walls. Each plays as a flipbook does."""


class Flipbook(Data):
    """A sprite's animation in an effect. Its first second is stretched over the effect's length."""

    sprite: SpriteRef
    """The sprite, whose `idle` animation plays."""
    color: Color = "#ffffff"
    """It is multiplied with the sprite's colours, so grey art takes any hue."""
    turns: bool = False
    """Whether it is turned to the effect's angle. Such art points right."""
    flat: bool = False
    """Whether it lies on the floor, where actors cover it."""


class Effect(Record):
    """Sparks, rings, light and sound that are shown together. They never change the rules."""

    serves_as = "art"

    duration: float = Field(default=0.35, gt=0, le=20)
    """How many seconds it lasts."""
    particles: tuple[Particles, ...] = Field(default=(), max_length=32)
    """Its bursts of sparks."""
    rings: tuple[Ring, ...] = Field(default=(), max_length=64)
    """Its widening rings."""
    flipbooks: tuple[Flipbook, ...] = Field(default=(), max_length=16)
    """Its drawn animations."""
    covers: SpriteRef | None = None
    """Where a game shows it over an area, such as an attack's zone, this sprite plays all over that area."""
    light: Light | None = None
    """A light that fades as it goes on."""
    shake: float = Field(default=0, ge=0, le=16)
    """How many pixels it shakes the view by."""
    sound: SoundRef | None = None
    """A sound that plays as it starts."""


def show_effect(game: Game, id: str, x: float, y: float, angle: float = 0.0, scale: float = 1.0) -> None:
    """An id that no record has shows nothing, so a mod may delete an effect that code names."""
    effect = game.content.of(Effect).get(id)
    if effect is None:
        return
    world = game.state(WorldState)
    world.effects.append(
        ShownEffect(id, x, y, world.clock, world.clock + math.ceil(ticks(effect.duration)), angle, scale)
    )
    del world.effects[:-_MOST_EFFECTS]
    shake(game, effect.shake)
    if effect.sound:
        game.shell.play(effect.sound)


def noise(seed: float) -> float:
    """A fixed value from 0 to 1 for each seed: chance for things that are only seen."""
    return math.sin(seed * 12.9898) * 43758.5453 % 1


def draw_effects(game: Game, frame: Frame, grid: Grid | None = None) -> None:
    """Draw what `show_effect` and `popup` have started, within the walls of `grid`. `draw_place` already does."""
    world, effects = game.state(WorldState), game.content.of(Effect)
    for shown in world.effects:
        if effect := effects.get(shown.id):
            progress = (world.clock - shown.born + 1) / (shown.ends - shown.born + 1)
            seed = shown.born + shown.x
            draw_effect(frame, effect, shown.x, shown.y, progress, shown.angle, shown.scale, seed, grid=grid)
    draw_popups(game, frame)


def draw_effect(
    frame: Frame,
    effect: Effect,
    x: float,
    y: float,
    progress: float,
    angle: float,
    scale: float,
    seed: float,
    repeat: bool = False,
    *,
    grid: Grid | None = None,
) -> None:
    """Draw one moment of an effect, with `progress` from 0 to 1. Each `seed` scatters its sparks differently."""
    if len(frame.layers[Layer.EFFECTS]) >= _MOST_SHAPES:
        return
    eased = 1 - (1 - progress) ** 3
    for ring in effect.rings:
        radius = ring.radius * scale * (0.25 + 0.75 * eased)
        if ring.sprite:
            _draw_pieces(frame, ring, (x, y), radius, ring.radius * scale, progress % 1, seed, grid)
            continue
        inner = radius - max(1, ring.width * (1 - progress))
        frame.circle(x, y, radius, ring.color, min(1, 2 - 2 * progress), inner=inner, squash=ring.squash)
    for book in effect.flipbooks:
        turn, layer = angle if book.turns else 0, Layer.MARKS if book.flat else Layer.EFFECTS
        frame.sprite(book.sprite, x, y, time=progress % 1, layer=layer, angle=turn, color=book.color)
    if light := effect.light:
        frame.light(x, y, light.radius * scale, light.color, light.strength * (1 - progress * 0.6))
    for group, particles in enumerate(effect.particles):
        flights = _flights(
            particles.count, particles.spread, particles.distance, particles.scatter, angle, seed + group * 57
        )
        _draw_particles(frame, particles, flights, x, y, progress, scale, repeat)


def _draw_pieces(
    frame: Frame,
    ring: Ring,
    middle: tuple[float, float],
    radius: float,
    widest: float,
    progress: float,
    seed: float,
    grid: Grid | None,
) -> None:
    count = max(_FEWEST_PIECES, int(min(_MOST_PIECES, math.tau * widest / _PIECE_SPACING)))
    for piece in range(count):
        chance, angle = noise(seed + piece), (piece + noise(seed)) * math.tau / count
        gone = radius * (1 - 0.14 * chance)
        x, y = middle[0] + math.cos(angle) * gone, middle[1] + math.sin(angle) * gone * ring.squash
        time = progress * (1 + 0.3 * chance)
        if time < 1 and not (grid and grid.is_wall(x, y)):
            frame.sprite(ring.sprite or "", x, y, time=time, layer=Layer.EFFECTS, angle=angle, color=ring.color)


@functools.lru_cache(maxsize=512)
def _flights(count: int, spread: float, distance: float, scatter: float, angle: float, seed: float) -> list[Flight]:
    flights = []
    for index in range(count):
        own = seed + index * 3.1
        heading = angle + (noise(own) - 0.5) * math.radians(spread)
        far, life = abs(distance) * (0.35 + 0.65 * noise(own + 2)), 0.55 + 0.45 * noise(own + 1)
        flights.append((math.cos(heading), math.sin(heading), far, scatter * noise(own + 0.7), life, index / count))
    return flights


def _draw_particles(
    frame: Frame,
    particles: Particles,
    flights: list[Flight],
    x: float,
    y: float,
    progress: float,
    scale: float,
    repeat: bool,
) -> None:
    colors, rise, largest, streak, inwards = (
        particles.colors,
        particles.rise,
        particles.size,
        particles.streak,
        particles.distance < 0,
    )
    layer = Layer.EFFECTS
    for cos, sin, far, start, life, lag in flights:
        age = (progress + lag) % 1 if repeat else progress / life
        if age < 1:
            left = (1 - age) * (1 - age)
            gone = (far * (left if inwards else 1 - left) + start) * scale
            at_x, at_y = x + cos * gone, y + sin * gone - rise * age
            color, size = colors[int(age * len(colors))], int(largest * (1 - age * 0.7) + 0.5) or 1
            if streak:
                tail = streak * (1 - age) + 1
                frame.line((at_x, at_y), (at_x - cos * tail, at_y - sin * tail), size, color, 1, layer)
            else:
                frame.rect((at_x - size / 2 + 0.5) // 1, (at_y - size / 2 + 0.5) // 1, size, size, color, 1, layer)
