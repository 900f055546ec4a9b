"""Drawn impacts: a sprite's animation erupts all over a zone, from its start outwards."""

import functools
import math
from dataclasses import astuple

from threehearts import Frame, Game, Layer
from threehearts_arcana.rules.impacts import IMPACT_TICKS, attack_of, covering
from threehearts_arcana.state import Run, Zone
from threehearts_art import Sprite
from threehearts_world import WorldState, noise

_CLOSEST, _MOST_PIECES, _MOST_DRAWN = 15, 110, 40
_SPREAD = 0.3  # The farthest piece starts after this share of the impact's time.


def draw_impacts(game: Game, frame: Frame, run: Run) -> None:
    now, sprites = game.state(WorldState).time, game.content.of(Sprite)
    for impact in run.impacts:
        if 0 <= (age := now - impact.at) < IMPACT_TICKS and impact.sprite in sprites:
            erupt(frame, impact.zone, impact.sprite, age / IMPACT_TICKS)
    lingering = [blow for blow in run.blows if not blow.speed and blow.age - blow.warning > IMPACT_TICKS / 2]
    for blow in lingering[:_MOST_DRAWN]:
        sprite, turns = covering(game, attack_of(game, blow)), (blow.age - blow.warning) / IMPACT_TICKS
        for x, y, _, chance in _pieces(astuple(blow.zone)):
            frame.sprite(sprite, x, y, time=(turns * 0.8 + chance) % 1, layer=Layer.MARKS, flip=chance > 0.5)


def erupt(frame: Frame, zone: Zone, sprite: str, progress: float, color: str = "#ffffff", sparse: int = 1) -> None:
    """It lies on the floor, so that it hides no fighter. With `sparse`, only one piece in so many is drawn."""
    for x, y, far, chance in _pieces(astuple(zone))[::sparse]:
        time = (progress - _SPREAD * (0.6 * far + 0.4 * chance)) / (1 - _SPREAD)
        if 0 <= time < 1:
            frame.sprite(sprite, x, y, time=time, layer=Layer.MARKS, flip=chance > 0.5, color=color)


@functools.lru_cache(maxsize=128)
def _pieces(fields: tuple[object, ...]) -> list[tuple[float, float, float, float]]:
    """Places in the zone from top to bottom, each with its share of the way out and a chance number of its own."""
    zone: Zone = Zone(*fields)  # type: ignore[arg-type]
    places = _along(zone) if zone.length else _round(zone)
    inside = [(x, y + 3, far, noise(x + y * 0.37)) for x, y, far in places if zone.touches(x, y, 0)]
    return sorted(inside, key=lambda piece: piece[1])


def _along(zone: Zone) -> list[tuple[float, float, float]]:
    spacing = max(_CLOSEST, math.sqrt(zone.length * zone.width / _MOST_PIECES), zone.length / _MOST_PIECES)
    steps, lanes = max(1, round(zone.length / spacing)), max(1, min(_MOST_PIECES, round(zone.width / spacing)))
    cos, sin, places = math.cos(zone.angle), math.sin(zone.angle), []
    for piece in range(steps * lanes):
        far = (piece // lanes + 0.2 + 0.6 * noise(piece + zone.x)) / steps
        across = ((piece % lanes + 0.2 + 0.6 * noise(piece + zone.y)) / lanes - 0.5) * zone.width
        along = far * zone.length
        places.append((zone.x + cos * along - sin * across, zone.y + sin * along + cos * across, far))
    return places


def _round(zone: Zone) -> list[tuple[float, float, float]]:
    """Set out as a sunflower's seeds are, which is even and shows no rows."""
    arc, outer = min(zone.arc, math.tau), max(1, min(zone.radius, max(zone.extent, default=zone.radius)) - 3)
    ring = max(0, outer * outer - zone.inner * zone.inner)
    count, places = max(3, int(min(_MOST_PIECES * (2 if zone.extent else 1), arc / 2 * ring / _CLOSEST**2))), []
    for piece in range(count):
        gone = math.sqrt(zone.inner * zone.inner + ring * (piece + 0.5) / count)
        angle = zone.angle + arc * ((piece * 0.618034 + noise(zone.x)) % 1 - 0.5)
        places.append((zone.x + math.cos(angle) * gone, zone.y + math.sin(angle) * gone, piece / count))
    return places
