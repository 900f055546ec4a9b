"""Residents who come by a door, a few at a time: who is here on this visit, and their first walk in."""

import math

from threehearts import TICKS_PER_SECOND, Game, Point
from threehearts_hub.kinds.doors import door_position
from threehearts_hub.kinds.tuning import tuning
from threehearts_hub.rules.arrival_times import since_arrival
from threehearts_world import along_route, current_grid, route_between


def walking(game: Game, id: str, door: str, place: Point) -> tuple[Point, float] | None:
    """Where a visitor who is still on the way has got to, and their heading."""
    gone = since_arrival(game, id) * tuning(game).visitor_speed / TICKS_PER_SECOND
    if math.isinf(gone):
        return None
    key = ("hub:route", door, place, current_grid(game).key)
    route = game.cached(key, lambda: route_between(current_grid(game), door_position(game, door), place))
    return along_route(route, gone)
