"""The trail that a swing, a thrust or a throw leaves in the air. Each goes through four drawings, as a sprite would."""

import math
from itertools import pairwise

from threehearts import TICKS_PER_SECOND, Frame, Layer
from threehearts_arcana.state import Cut
from threehearts_arcana.view.held_weapon import WAIST, handedness
from threehearts_art import WHITE

_TICKS_A_DRAWING = 3
# For each drawing: where along the path it begins and ends, its share of the full thickness, and its opacity.
_DRAWINGS = ((0.0, 0.94, 1.0, 1.0), (0.3, 1.0, 0.62, 0.95), (0.62, 1.02, 0.3, 0.8), (0.86, 1.04, 0.14, 0.55))
_FATTEST_AT = 0.8
_SLICE = math.radians(12)
_ARM_AND_HILT = 22
_OVERHEAD, _SMASH_BEND = 40, 1.0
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
    _crescent(frame, at, zone.radius, (start, end), thick, cut.color, 0.9 * alpha)
    _crescent(frame, at, zone.radius, (start + (end - start) * 0.2, end), thick * 0.42 + 0.6, WHITE, alpha)
    for inset, (begins, ends) in ((2, (0.1, 0.62)), (6, (0.35, 0.75)))[: 1 + cut.heavy]:
        span = start + (end - start) * begins, start + (end - start) * ends
        _crescent(frame, at, zone.radius - thick - inset, span, 1.6, cut.color, 0.8 * alpha)


def draw_smash(frame: Frame, cut: Cut, player: tuple[float, float]) -> None:
    """The arc of a blow that comes down from overhead. What it does to the floor is its effect's."""
    zone, (tail, _, share, alpha) = cut.zone, _drawing(cut)
    if tail > _DRAWINGS[1][0]:
        return
    hand, (x, y) = handedness(zone.angle), player
    over = x - math.cos(zone.angle) * 10 + hand * abs(math.sin(zone.angle)) * 4, min(y, zone.y) - _OVERHEAD
    # The circle on which it falls passes through both places, and bulges away from the player.
    half, falls = math.dist(over, (zone.x, zone.y - 4)) / 2, math.atan2(zone.y - 4 - over[1], zone.x - over[0])
    bend = _SMASH_BEND * max(0.3, abs(math.cos(zone.angle)))
    radius, outwards = half / math.sin(bend), falls - hand * math.pi / 2
    inset = radius * math.cos(bend)
    at = (over[0] + zone.x) / 2 - math.cos(outwards) * inset, (over[1] + zone.y - 4) / 2 - math.sin(outwards) * inset
    span = outwards + hand * bend * (2 * tail - 1), outwards + hand * bend
    _crescent(frame, at, radius + 6, span, 14 * share, cut.color, 0.9 * alpha)
    _crescent(frame, at, radius + 6, span, 6 * share, WHITE, alpha)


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
    _sliver(frame, cut, (start, end), aside, zone.width * 0.8 * share + 1, cut.color, 0.9 * alpha, WAIST)
    _sliver(frame, cut, (start, end - 1), aside, zone.width * 0.3 * share + 1, WHITE, alpha, WAIST)
    for side, (begins, ends) in ((-1, (0.1, 0.62)), (1, (0.25, 0.74))):
        span = start + (end - start) * begins, start + (end - start) * ends
        _sliver(frame, cut, span, aside + side * (zone.width * 0.4 + 3 - 3 * share), 2, cut.color, alpha, WAIST)


def draw_bolt(frame: Frame, cut: Cut, sprite: str, *, whirls: bool) -> None:
    zone, angle = cut.zone, cut.zone.angle
    flown = cut.age * cut.speed
    ahead = 0 if cut.homing or not cut.direct else max(0, _ARM_AND_HILT - flown)  # Its hitbox starts inside the player.
    x, y = zone.point_at(ahead)
    at = x, y - WAIST
    for width, color in ((min(8, zone.radius * 0.5 + 2.5), cut.color), (1.5, WHITE)):
        _sliver(frame, cut, (max(-34, 6 - flown), ahead), 0, width, color, 0.85, WAIST)
    if whirls:
        angle += cut.age * _SPIN
        for half in (angle, angle + math.pi):
            _crescent(frame, at, zone.radius + 1, (half - 2.2, half), 4, cut.color, 0.85)
    frame.sprite(
        sprite,
        *at,
        time=cut.age / TICKS_PER_SECOND,
        layer=Layer.EFFECTS,
        angle=angle,
        scale=(1, handedness(zone.angle)),
    )
    frame.light(*at, 56, cut.color, 1.6)
