"""A walk that is planned once, so that where a walker is follows from how far they have gone."""

import math
from collections.abc import Sequence
from itertools import pairwise

from threehearts import Point, maths
from threehearts_world.grid import Grid


def route_between(grid: Grid, start: tuple[float, float], end: tuple[float, float], radius: float = 5) -> list[Point]:
    """The corners of a short walk round walls and gaps for a body of that radius, with `start` and `end` at its ends.

    Where there is no such walk, the route is a straight line. `Grid.walk_between` tells you whether there is one.
    """
    route, last = [Point(*start)], Point(*end)
    for step, after in pairwise([route[0], *(grid.walk_between(start, end) or ()), last]):
        x, y = route[-1]
        length = math.dist((x, y), after)
        if grid.reach(x, y, maths.atan2(after.y - y, after.x - x), length, radius, over_gaps=False) < length:
            route.append(step)
    return [point for point, following in pairwise([*route, last]) if point != following] + [last]


def along_route(route: Sequence[tuple[float, float]], distance: float) -> tuple[Point, float] | None:
    """Where a walker is after `distance` pixels of a route, and the angle that they face. It is None past the end."""
    distance = max(0, distance)
    for (x, y), (to_x, to_y) in pairwise(route):
        length = math.dist((x, y), (to_x, to_y))
        if distance < length:
            dx, dy = (to_x - x) / length, (to_y - y) / length
            return Point(x + dx * distance, y + dy * distance), maths.atan2(dy, dx)
        distance -= length
    return None
