"""Warnings on the floor. Each has a dark edge, a bright rim and a fill that grows as its timer."""

import math

from threehearts import Frame, Layer
from threehearts_arcana.state import Blow, Zone
from threehearts_art import INK, RAMPS

_DEEP, _FILL, _RIM, _PULSE, _FLASH = RAMPS["danger"]
_DASH = 10  # A dotted rim's dashes grow until they join.
_MOST_DASHES = 20  # A boss lays a dozen lines across the whole room.
_THIN = 10  # Lines under this width would be all rim.


def draw_telegraph(frame: Frame, blow: Blow) -> None:
    progress = blow.age / blow.warning
    if progress < 1:
        rim = _FLASH if blow.warning - blow.age <= 8 else _PULSE if math.sin(blow.age * 0.28) > 0.3 else _RIM
        (_warn_line if blow.zone.length else _warn_round)(frame, blow.zone, progress, rim)
    elif not blow.speed:
        fill_zone(frame, blow.zone, _PULSE, 0.75 - 0.5 * (blow.age - blow.warning) / blow.lasts, Layer.MARKS)
    elif blow.motion == "charge":
        fill_zone(frame, blow.zone.stretch(blow.front, blow.zone.length), _FILL, 0.4, Layer.MARKS)
        fill_zone(frame, blow.zone.stretch(blow.front - 30, blow.front), _PULSE, 0.5, Layer.MARKS)


def draw_rim_on_top(frame: Frame, zone: Zone) -> None:
    """For a round warning that a large body would hide."""
    for inner, outer, color in ((zone.radius - 2.6, zone.radius + 1, INK), (zone.radius - 1.6, zone.radius, _RIM)):
        _band(frame, zone, inner, outer, color, 0.9, Layer.EFFECTS)
    _band(frame, zone, zone.inner, zone.radius, _FILL, 0.3, Layer.EFFECTS)


def fill_zone(frame: Frame, zone: Zone, color: str, alpha: float, layer: Layer) -> None:
    if zone.length:
        frame.line((zone.x, zone.y), zone.point_at(zone.length), zone.width, color, alpha, layer)
    else:
        _band(frame, zone, zone.inner, zone.radius, color, alpha, layer)


def _band(
    frame: Frame, zone: Zone, inner: float, outer: float, color: str, alpha: float, layer: Layer = Layer.MARKS
) -> None:
    start = zone.angle - zone.arc / 2 if zone.arc < math.tau else 0
    frame.circle(zone.x, zone.y, outer, color, alpha, layer, inner=inner, start=start, sweep=zone.arc)


def _warn_round(frame: Frame, zone: Zone, progress: float, rim: str) -> None:
    grown = zone.inner + (zone.radius - zone.inner) * progress
    _band(frame, zone, max(zone.inner, grown - 1), zone.radius, _DEEP, 0.3 + 0.1 * progress)
    _band(frame, zone, zone.inner, grown, _FILL, 0.38 + 0.12 * progress)
    _band(frame, zone, max(zone.inner, grown - 1), grown, _RIM, 0.8)
    _band(frame, zone, zone.radius - 1, zone.radius + 1.2, INK, 0.9)
    _band(frame, zone, zone.radius - 1.6, zone.radius, rim, 1)
    if zone.inner:
        _band(frame, zone, zone.inner - 1.2, zone.inner + 1, INK, 0.9)
        _band(frame, zone, zone.inner, zone.inner + 1.6, rim, 1)
    if zone.arc < math.tau:
        for side in (-1, 1):
            edge = Zone(zone.x, zone.y, zone.angle + side * zone.arc / 2)
            for width, color in ((3.4, INK), (1.4, rim)):
                frame.line(edge.point_at(zone.inner), edge.point_at(zone.radius), width, color, 1, Layer.MARKS)


def _warn_line(frame: Frame, zone: Zone, progress: float, rim: str) -> None:
    cos, sin, half, length = math.cos(zone.angle), math.sin(zone.angle), zone.width / 2, zone.length

    def stroke(start: float, end: float, across: float, width: float, color: str, alpha: float = 1) -> None:
        x, y = zone.x - sin * across, zone.y + cos * across
        frame.line((x + cos * start, y + sin * start), (x + cos * end, y + sin * end), width, color, alpha, Layer.MARKS)

    stroke(length * progress, length, 0, zone.width, _DEEP, 0.3 + 0.1 * progress)
    stroke(0, length * progress, 0, zone.width, _FILL, 0.38 + 0.12 * progress)
    thin = zone.width < _THIN
    dash = max(_DASH, int(length) // _MOST_DASHES)
    dashes = (
        [(0.0, length)]
        if progress > 0.7
        else [(at, min(length, at + dash * (0.4 + progress * 0.8))) for at in range(0, int(length), dash)]
    )
    for side in (-1, 1):
        stroke(0, length, side * (half + 0.6), 1.2, INK, 0.9)
    for across in (0,) if thin else (0.7 - half, half - 0.7):
        for start, end in dashes:
            stroke(start, end, across, 1.4, rim)
    stroke(length, length + 1.2, 0, zone.width + 2, INK, 0.9)
    stroke(length - 1.4, length, 0, zone.width, rim)
    wing = min(half - 1, 6)
    for at in [length - 3] if thin else range(int(length) - 8, 16, -44):
        x, y = zone.point_at(at)
        for side in (-1, 1):
            tail = (x - cos * (wing + 1) - sin * wing * side, y - sin * (wing + 1) + cos * wing * side)
            frame.line(tail, (x, y), 1.6, rim, 1, Layer.MARKS)
