"""Drawn impacts: a sprite's animation erupts all over a zone, from its start outwards."""

import functools
import math
from dataclasses import astuple

from threehearts import Frame, Game, Layer
from threehearts_arcana.rules.impacts import IMPACT_TICKS, attack_of, covering
from threehearts_arcana.state import Cut, Run, Zone
from threehearts_art import Sprite
from threehearts_world import noise

_CLOSEST, _MOST_PIECES, _MOST_DRAWN = 17, 90, 40
_ELEMENTS = {"fire": "arcana:impact_flame", "lightning": "arcana:impact_bolt"}
_CREST, _MOST_CRESTS = "arcana:impact_crest", 48
_SPREAD = 0.3  # The farthest piece starts after this share of the impact's time.


def draw_impacts(game: Game, frame: Frame, run: Run) -> None:
    now, sprites = game.tick, game.content.of(Sprite)
    for impact in run.impacts:
        if 0 <= (age := now - impact.at) < IMPACT_TICKS and impact.sprite in sprites:
            erupt(frame, impact.zone, impact.sprite, age / IMPACT_TICKS)
    lingering = [blow for blow in run.blows if not blow.speed and blow.age - blow.warning > IMPACT_TICKS / 2]
    for blow in lingering[:_MOST_DRAWN]:
        sprite, turns = covering(game, attack_of(game, blow)), (blow.age - blow.warning) / IMPACT_TICKS
        for x, y, _, chance in _pieces(astuple(blow.zone)):
            frame.sprite(sprite, x, y, time=(turns * 0.8 + chance) % 1, layer=Layer.MARKS, flip=chance > 0.5)


def draw_burst(frame: Frame, cut: Cut, progress: float) -> None:
    """The player's own: a wave runs out to the zone's edge, and leaves its element or sparks behind it."""
    zone, element = cut.zone, _ELEMENTS.get(cut.element or "")
    if element or zone.length:
        erupt(frame, zone, element or "arcana:impact_dust", progress, "#ffffff" if element else cut.color)
    else:
        erupt(frame, zone, "arcana:impact_spark", progress, cut.color, sparse=5)
    _draw_crests(frame, cut, min(0.93, 0.45 + progress * 1.3), progress, Layer.EFFECTS)


def draw_gathering(frame: Frame, cut: Cut, progress: float) -> None:
    """Glints mark the edge of a burst that is about to go off."""
    _draw_crests(frame, cut, 0.97, 0.99 - 0.35 * progress, Layer.MARKS)


def draw_ward(frame: Frame, x: float, y: float, radius: float, age: float, color: str, *, strong: bool = True) -> None:
    """Pieces of light circle whoever is protected. `age` is in ticks."""
    count = max(3, int(min(_MOST_CRESTS, radius / 4)))
    for piece in range(count):
        angle = age * 0.06 + piece * math.tau / count
        at = x + math.cos(angle) * radius, y + math.sin(angle) * radius
        frame.sprite(_CREST, *at, time=0.7 if strong else 0.9, layer=Layer.EFFECTS, angle=angle, color=color)


def _draw_crests(frame: Frame, cut: Cut, share: float, time: float, layer: Layer) -> None:
    zone, arc = cut.zone, min(cut.zone.arc, math.tau)
    count = max(1, int(min(_MOST_CRESTS, (zone.width if zone.length else arc * zone.radius) / _CLOSEST)))
    for piece in range(count):
        across = (piece + 0.5) / count - 0.5
        angle = zone.angle + (0 if zone.length else arc * across)
        gone, aside = (zone.length or zone.radius) * share, zone.width * across if zone.length else 0
        x = zone.x + math.cos(angle) * gone - math.sin(angle) * aside
        y = zone.y + math.sin(angle) * gone + math.cos(angle) * aside
        if not zone.extent or zone.touches(x, y, 0):
            frame.sprite(_CREST, x, y, time=time, layer=layer, angle=angle, color=cut.color)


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
