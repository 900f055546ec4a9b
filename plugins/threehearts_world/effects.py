"""Sparks, rings and rising numbers."""

import functools
import math
from typing import Annotated

from pydantic import Field

from threehearts import Color, Data, Frame, Game, Layer, Record, Ref, ticks
from threehearts_art import SoundRef
from threehearts_world.camera import shake, to_view
from threehearts_world.lights import Light
from threehearts_world.state import POPUP_TICKS, Popup, ShownEffect, WorldState

EffectRef = Annotated[str, Ref("effects")]
"""The type of a field that holds the id of an effect."""
Flight = tuple[float, float, float, float, float, float]  # cosine, sine, distance, start, life, lag
_MOST_EFFECTS = 96
_MOST_POPUPS = 48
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


class Effect(Record):
    """Sparks, rings, light and sound that are shown together. They never change the rules."""

    serves_as = "art"

    duration: float = Field(default=0.35, gt=0, le=20)
    """How many seconds it lasts."""
    particles: tuple[Particles, ...] = Field(default=(), max_length=32)
    """Its bursts of sparks."""
    rings: tuple[Ring, ...] = Field(default=(), max_length=64)
    """Its widening rings."""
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


def popup(
    game: Game, text: str, x: float, y: float, color: str = "#ffffff", scale: float = 1.0, icon: str | None = None
) -> None:
    """A number or a short word that rises and fades."""
    world = game.state(WorldState)
    fresh = [(other.x, other.y) for other in world.popups if world.clock - other.born < POPUP_TICKS / 2]
    places = [(x + dx, y + dy) for dy in (0, -11, 11) for dx in (0, 20, -20)]  # So that numbers do not run together.
    clear = (at for at in places if all(abs(at[0] - left) > 18 or abs(at[1] - top) > 9 for left, top in fresh))
    world.popups.append(Popup(text, *next(clear, places[world.clock % len(places)]), world.clock, color, scale, icon))
    del world.popups[:-_MOST_POPUPS]


def noise(seed: float) -> float:
    """A fixed value from 0 to 1 for each seed: chance for things that are only seen."""
    return math.sin(seed * 12.9898) * 43758.5453 % 1


def draw_effects(game: Game, frame: Frame) -> None:
    """Draw what `show_effect` and `popup` have started. `draw_place` already does."""
    world, effects = game.state(WorldState), game.content.of(Effect)
    for shown in world.effects:
        if effect := effects.get(shown.id):
            progress = (world.clock - shown.born + 1) / (shown.ends - shown.born + 1)
            draw_effect(frame, effect, shown.x, shown.y, progress, shown.angle, shown.scale, shown.born + shown.x)
    for rising in world.popups:
        progress = (world.clock - rising.born) / POPUP_TICKS
        x, y = to_view(frame, rising.x, rising.y - 18 * (1 - (1 - progress) ** 3))
        alpha = min(1, (1 - progress) * 3)
        if rising.icon in game.content["sprites"]:
            frame.sprite(rising.icon or "", x - 15, y + 3, layer=Layer.SCREEN, alpha=alpha)
        frame.text(
            game.text(rising.text),
            x,
            y - 10,
            9 * rising.scale,
            rising.color,
            alpha,
            align="center",
            bold=True,
            outline=True,
        )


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
) -> None:
    """Draw one moment of an effect, with `progress` from 0 to 1. Each `seed` scatters its sparks differently."""
    if len(frame.layers[Layer.EFFECTS]) >= _MOST_SHAPES:
        return
    eased = 1 - (1 - progress) ** 3
    for ring in effect.rings:
        radius = ring.radius * scale * (0.25 + 0.75 * eased)
        inner = radius - max(1, ring.width * (1 - progress))
        frame.circle(x, y, radius, ring.color, min(1, 2 - 2 * progress), inner=inner, squash=ring.squash)
    if light := effect.light:
        frame.light(x, y, light.radius * scale, light.color, light.strength * (1 - progress * 0.6))
    for group, particles in enumerate(effect.particles):
        flights = _flights(
            particles.count, particles.spread, particles.distance, particles.scatter, angle, seed + group * 57
        )
        _draw_particles(frame, particles, flights, x, y, progress, scale, repeat)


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
