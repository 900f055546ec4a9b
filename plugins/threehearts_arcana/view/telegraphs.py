"""Warnings on the floor. Each has a dark edge, a bright rim and a fill that grows as its timer."""

import functools
import math
from itertools import groupby, pairwise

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
        # The impact shows through this, which only marks how far the harm still reaches.
        fill_zone(frame, blow.zone, _FILL, 0.2, Layer.MARKS)
        (_rim_of_line if blow.zone.length else _rim_of_round)(frame, blow.zone, _PULSE)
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
        for left, right, start, end in zone.strips():
            frame.line(*_ends(zone, start, end, (left + right) / 2), right - left, color, alpha, layer)
    else:
        _band(frame, zone, zone.inner, zone.radius, color, alpha, layer)


def _band(
    frame: Frame, zone: Zone, inner: float, outer: float, color: str, alpha: float, layer: Layer = Layer.MARKS
) -> None:
    """The part of a round zone between two distances from its middle."""
    x, y, arc = zone.x, zone.y, min(zone.arc, math.tau)
    if not zone.extent:
        start = zone.angle - arc / 2 if arc < math.tau else 0
        frame.circle(x, y, outer, color, alpha, layer, inner=inner, start=start, sweep=arc)
        return
    needed = min(outer, zone.radius)
    wedges = pairwise(_rays(zone.angle, arc, zone.extent))
    for whole, run in groupby(wedges, key=lambda wedge: wedge[0][1] >= needed <= wedge[1][1]):
        if whole:
            joined = list(run)
            start, end = joined[0][0][0], joined[-1][1][0]
            frame.circle(x, y, outer, color, alpha, layer, inner=inner, start=start, sweep=end - start)
            continue
        for (_, one, cos, sin), (_, other, to_cos, to_sin) in run:
            if one > inner or other > inner:
                near, far, to_near, to_far = min(one, inner), min(one, outer), min(other, inner), min(other, outer)
                first = (x + cos * near, y + sin * near), (x + cos * far, y + sin * far)
                second = (x + to_cos * to_far, y + to_sin * to_far), (x + to_cos * to_near, y + to_sin * to_near)
                frame.quad((*first, *second), color, alpha, layer)


@functools.lru_cache(maxsize=128)
def _rays(angle: float, arc: float, extent: tuple[float, ...]) -> list[tuple[float, float, float, float]]:
    """Each ray's angle, length, cosine and sine."""
    angles = (angle + arc * (ray / max(1, len(extent) - 1) - 0.5) for ray in range(len(extent)))
    return [(one, length, math.cos(one), math.sin(one)) for one, length in zip(angles, extent, strict=True)]


def _warn_round(frame: Frame, zone: Zone, progress: float, rim: str) -> None:
    grown = zone.inner + (zone.radius - zone.inner) * progress
    _band(frame, zone, max(zone.inner, grown - 1), zone.radius, _DEEP, 0.3 + 0.1 * progress)
    _band(frame, zone, zone.inner, grown, _FILL, 0.38 + 0.12 * progress)
    _band(frame, zone, max(zone.inner, grown - 1), grown, _RIM, 0.8)
    _rim_of_round(frame, zone, rim)


def _rim_of_round(frame: Frame, zone: Zone, rim: str) -> None:
    _band(frame, zone, zone.radius - 1, zone.radius + 1.2, INK, 0.9)
    _band(frame, zone, zone.radius - 1.6, zone.radius, rim, 1)
    if zone.inner:
        _band(frame, zone, zone.inner - 1.2, zone.inner + 1, INK, 0.9)
        _band(frame, zone, zone.inner, zone.inner + 1.6, rim, 1)
    edges = _straight_edges(zone.angle, min(zone.arc, math.tau), zone.inner, zone.radius, zone.extent)
    for width, color in ((3.4, INK), (1.4, rim)):
        for x, y, to_x, to_y in edges:
            frame.line((zone.x + x, zone.y + y), (zone.x + to_x, zone.y + to_y), width, color, 1, Layer.MARKS)


@functools.lru_cache(maxsize=128)
def _straight_edges(
    angle: float, arc: float, inner: float, radius: float, extent: tuple[float, ...]
) -> list[tuple[float, float, float, float]]:
    """The sides of a cone, and where walls cut a zone off, measured from its middle."""
    rays = _rays(angle, arc, extent or (radius, radius))
    edges: list[tuple[float, float, float, float]] = []
    for (_, one, cos, sin), (_, other, to_cos, to_sin) in pairwise(rays):
        if min(one, other) < radius and max(one, other) > inner:
            one, other = max(one, inner), max(other, inner)
            edge = (cos * one, sin * one, to_cos * other, to_sin * other)
            if (
                edges
                and edges[-1][2:] == edge[:2]
                and min(abs(edges[-1][0] - edge[2]), abs(edges[-1][1] - edge[3])) < 0.3
            ):
                edge = edges.pop()[:2] + edge[2:]  # It goes on along the same wall.
            edges.append(edge)
    for _, length, cos, sin in (rays[0], rays[-1]) if arc < math.tau else ():
        if length > inner:
            edges.append((cos * inner, sin * inner, cos * length, sin * length))
    return edges


def _ends(zone: Zone, start: float, end: float, across: float) -> tuple[tuple[float, float], tuple[float, float]]:
    cos, sin = math.cos(zone.angle), math.sin(zone.angle)
    x, y = zone.x - sin * across, zone.y + cos * across
    return (x + cos * start, y + sin * start), (x + cos * end, y + sin * end)


def _warn_line(frame: Frame, zone: Zone, progress: float, rim: str) -> None:
    grown, thin, strips = zone.length * progress, zone.width < _THIN, zone.strips()
    for left, right, start, end in strips:
        middle, across = min(end, max(start, grown)), (left + right) / 2
        frame.line(*_ends(zone, middle, end, across), right - left, _DEEP, 0.3 + 0.1 * progress, Layer.MARKS)
        frame.line(*_ends(zone, start, middle, across), right - left, _FILL, 0.38 + 0.12 * progress, Layer.MARKS)
    _rim_of_line(frame, zone, rim, 1 if progress > 0.7 else 0.4 + progress * 0.8)
    wing, (cos, sin) = min(zone.width / 2 - 1, 6), (math.cos(zone.angle), math.sin(zone.angle))
    start, end = next(((start, end) for left, right, start, end in strips if left <= 0 <= right), (0, 0))
    for at in [end - 3] if thin else range(int(end) - 8, int(start) + 16, -44):
        x, y = zone.point_at(at)
        for side in (-1, 1):
            tail = (x - cos * (wing + 1) - sin * wing * side, y - sin * (wing + 1) + cos * wing * side)
            frame.line(tail, (x, y), 1.6, rim, 1, Layer.MARKS)


def _rim_of_line(frame: Frame, zone: Zone, rim: str, filled: float = 1) -> None:
    """With `filled` under 1, its sides are dotted."""
    strips, dash = zone.strips(), max(_DASH, int(zone.length) // _MOST_DASHES)
    thin = zone.width < _THIN
    for index, (left, right, start, end) in enumerate(strips):
        for side, across in ((-1, left), (1, right)):
            beside = strips[index + side][2:] if 0 <= index + side < len(strips) else (end, end)
            for low, high in ((start, min(end, beside[0])), (max(start, beside[1]), end)):  # What no neighbour covers.
                if low >= high:
                    continue
                frame.line(*_ends(zone, low, high, across + side * 0.6), 1.2, INK, 0.9, Layer.MARKS)
                dots = [(at, min(high, at + dash * filled)) for at in range(int(low), int(high), dash)]
                for dot, past in () if thin and side > 0 else dots if filled < 1 else [(low, high)]:
                    frame.line(*_ends(zone, dot, past, 0 if thin else across - side * 0.7), 1.4, rim, 1, Layer.MARKS)
        frame.line(*_ends(zone, end, end + 1.2, (left + right) / 2), right - left + 2, INK, 0.9, Layer.MARKS)
        frame.line(*_ends(zone, end - 1.4, end, (left + right) / 2), right - left, rim, 1, Layer.MARKS)
