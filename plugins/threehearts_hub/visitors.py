"""Residents who come by a door, a few at a time: who is here on this visit, and their first walk in."""

import math
from itertools import pairwise

from threehearts import TICKS_PER_SECOND, Game, Point, maths
from threehearts_hub.doors import door_position
from threehearts_hub.timing import since_arrival
from threehearts_hub.tuning import tuning
from threehearts_world import current_grid


def walking(game: Game, id: str, door: str, place: Point) -> tuple[Point, float] | None:
    """Where a visitor who is still on the way has got to, and their heading."""
    gone = since_arrival(game, id) * tuning(game).visitor_speed / TICKS_PER_SECOND
    if math.isinf(gone):
        return None
    key = ("hub:route", door, place, current_grid(game).key)
    for start, end in pairwise(game.cached(key, lambda: _route(game, door_position(game, door), place))):
        length = math.dist(start, end)
        if gone < length:
            dx, dy = (end.x - start.x) / length, (end.y - start.y) / length
            return Point(start.x + dx * gone, start.y + dy * gone), maths.atan2(dy, dx)
        gone -= length
    return None


def _route(game: Game, start: Point, end: Point) -> list[Point]:
    """Tile by tile, and then with every corner cut that can be."""
    grid, steps = current_grid(game), [start]
    while (step := grid.next_step(*steps[-1], *end)) and step != steps[-1]:
        steps.append(step)
    route = [start]
    for step, after in pairwise([*steps, end]):
        x, y = route[-1]
        length = math.dist((x, y), after)
        if grid.reach(x, y, maths.atan2(after.y - y, after.x - x), length, 5, over_gaps=False) < length:
            route.append(step)
    return [point for point, following in pairwise([*route, end]) if point != following] + [end]
