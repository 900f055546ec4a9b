"""The trail that a swing, a thrust or a throw leaves in the air. Each goes through four drawings, as a sprite would."""

import math
from itertools import pairwise

from threehearts import Frame, Layer
from threehearts_arcana.state import Cut
from threehearts_arcana.view.held_weapon import WAIST, handedness
from threehearts_art import WHITE

_TICKS_A_DRAWING = 3
# For each drawing: where along the path it begins and ends, its share of the full thickness, and its opacity.
_DRAWINGS = ((0.0, 0.94, 1.0, 1.0), (0.3, 1.0, 0.62, 0.95), (0.62, 1.02, 0.3, 0.8), (0.86, 1.04, 0.14, 0.55))
_FATTEST_AT = 0.8
_SLICE = math.radians(12)
_SPIN = 0.55  # radians a tick


def _drawing(cut: Cut) -> tuple[float, float, float, float]:
    return _DRAWINGS[min(int(cut.age // _TICKS_A_DRAWING), len(_DRAWINGS) - 1)]


def _taper(along: float) -> float:
    """A long thin tail, and a blunt head."""
    if along < _FATTEST_AT:
        return float((along / _FATTEST_AT) ** 1.3)
    return math.sqrt(max(0, 1 - ((along - _FATTEST_AT) / (1 - _FATTEST_AT)) ** 2))


def _crescent(
    frame: Frame,
    at: tuple[float, float],
    radius: float,
    span: tuple[float, float],
    thick: float,
    color: str,
    alpha: float,
) -> None:
    (x, y), (start, end), edges = at, span, []
    slices = max(6, math.ceil(abs(end - start) / _SLICE))
    for index in range(slices + 1):
        along = index / slices
        angle, inner = start + (end - start) * along, radius - thick * _taper(along)
        cos, sin = math.cos(angle), math.sin(angle)
        edges.append(((x + cos * radius, y + sin * radius), (x + cos * inner, y + sin * inner)))
    for (outer, within), (next_outer, next_within) in pairwise(edges):
        frame.quad((outer, next_outer, next_within, within), color, alpha)


def draw_swing(frame: Frame, cut: Cut) -> None:
    """Its outer edge is the hitbox's."""
    zone, (tail, head, share, alpha) = cut.zone, _drawing(cut)
    sweep = zone.arc * handedness(zone.angle) * (-1 if cut.backhand else 1)
    start, end = (zone.angle + sweep * (along - 0.5) for along in (tail, head))
    at, thick = (zone.x, zone.y - WAIST), min(26, zone.radius * (0.44 if cut.heavy else 0.34)) * share + 1
    _crescent(frame, at, zone.radius, (start, end), thick, cut.color, 0.7 * alpha)
    _crescent(frame, at, zone.radius, (start + (end - start) * 0.2, end), thick * 0.42 + 0.6, WHITE, alpha)
    for inset, (begins, ends) in ((2, (0.1, 0.62)), (6, (0.35, 0.75)))[: 1 + cut.heavy]:
        span = start + (end - start) * begins, start + (end - start) * ends
        _crescent(frame, at, zone.radius - thick - inset, span, 1.6, cut.color, 0.8 * alpha)


def _sliver(
    frame: Frame, cut: Cut, span: tuple[float, float], aside: float, width: float, color: str, alpha: float, lift: float
) -> None:
    """A long diamond that lies along the cut's angle."""
    zone, (start, end) = cut.zone, span
    cos, sin, fattest = math.cos(zone.angle), math.sin(zone.angle), start + (end - start) * _FATTEST_AT
    corners = ((start, aside), (fattest, aside - width / 2), (end, aside), (fattest, aside + width / 2))
    points = [(zone.x + cos * far - sin * off, zone.y - lift + sin * far + cos * off) for far, off in corners]
    frame.quad(points, color, alpha, Layer.MARKS)


def draw_thrust(frame: Frame, cut: Cut) -> None:
    """It passes under the spear, which would otherwise be lost in it."""
    zone, (tail, head, share, alpha) = cut.zone, _drawing(cut)
    start, end = zone.length * (0.12 + tail * 0.88), zone.length * max(1, head)
    aside = handedness(zone.angle) * 2 if cut.backhand else 0
    _sliver(frame, cut, (start, end), aside, zone.width * 0.8 * share + 1, cut.color, 0.7 * alpha, WAIST)
    _sliver(frame, cut, (start, end - 1), aside, zone.width * 0.3 * share + 1, WHITE, alpha, WAIST)
    for side, (begins, ends) in ((-1, (0.1, 0.62)), (1, (0.25, 0.74))):
        span = start + (end - start) * begins, start + (end - start) * ends
        _sliver(frame, cut, span, aside + side * (zone.width * 0.4 + 3 - 3 * share), 2, cut.color, alpha, WAIST)


def draw_thrown(frame: Frame, cut: Cut, sprite: str) -> None:
    """One that pierces whirls, and the others fly point first."""
    zone, angle = cut.zone, cut.zone.angle
    at = zone.x, zone.y - WAIST
    _sliver(frame, cut, (-min(34, cut.age * cut.speed), 0), 0, zone.radius * 0.5 + 2, cut.color, 0.55, WAIST)
    if cut.pierces:
        angle += cut.age * _SPIN
        for half in (angle, angle + math.pi):
            _crescent(frame, at, zone.radius + 1, (half - 2.2, half), 4, cut.color, 0.85)
    frame.sprite(sprite, *at, layer=Layer.EFFECTS, angle=angle, scale=(1, handedness(zone.angle)))
    frame.light(*at, 44, cut.color, 1.5)
