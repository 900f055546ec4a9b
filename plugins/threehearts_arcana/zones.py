"""Hitboxes. The same zone is drawn as the warning and tested for the hit."""

import math
from dataclasses import dataclass

from threehearts import maths


@dataclass(slots=True)
class Zone:
    """With a `length`, a line that starts at x, y. Otherwise a disc, cut to a ring by `inner` or a cone by `arc`."""

    x: float
    y: float
    angle: float = 0.0
    radius: float = 0.0
    inner: float = 0.0
    arc: float = math.tau
    length: float = 0.0
    width: float = 0.0

    def touches(self, x: float, y: float, radius: float) -> bool:
        """Whether a round hurtbox overlaps it."""
        dx, dy = x - self.x, y - self.y
        if self.length:
            cos, sin = maths.cos(self.angle), maths.sin(self.angle)
            along, across = dx * cos + dy * sin, abs(dy * cos - dx * sin)
            return math.hypot(max(0, -along, along - self.length), max(0, across - self.width / 2)) <= radius
        distance = math.hypot(dx, dy)
        if not self.inner - radius <= distance <= self.radius + radius:
            return False
        beyond = abs(math.remainder(maths.atan2(dy, dx) - self.angle, math.tau)) - self.arc / 2
        if beyond <= 0:
            return True
        along = distance * maths.cos(beyond)  # Measured along the nearer straight edge of the cone.
        return math.hypot(max(0, self.inner - along, along - self.radius), distance * maths.sin(beyond)) <= radius

    def point_at(self, distance: float) -> tuple[float, float]:
        return self.x + maths.cos(self.angle) * distance, self.y + maths.sin(self.angle) * distance

    def stretch(self, start: float, end: float) -> "Zone":
        """The part of a line between two distances. It never reaches outside the line."""
        start, end = min(max(0, start), self.length - 0.01), min(end, self.length)
        x, y = self.point_at(start)
        return Zone(x, y, self.angle, self.radius, self.inner, self.arc, max(0.01, end - start), self.width)
