"""Places, routes and marks on the ground, as the pastimes use them."""

import math
from typing import Annotated

from pydantic import Field

from threehearts import Frame, Game, Layer, Point, maths
from threehearts_art import INK
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.rules.placing_people import facing
from threehearts_world import Body, tile_middle, to_view

Route = Annotated[tuple[At, ...], Field(min_length=2, max_length=32)]
Places = Annotated[tuple[At, ...], Field(min_length=1, max_length=16)]
Where = tuple[float, float]
PALE = "#fffbe8"


def is_near(game: Game, at: Where, within: float) -> bool:
    return math.dist(game.player.position, at) <= within


def is_walking(game: Game) -> bool:
    return game.component(game.player, Body).moving


def bearing(start: Where, end: Where) -> float:
    return maths.atan2(end[1] - start[1], end[0] - start[0])


def off(at: Where, angle: float, far: float) -> Point:
    return Point(at[0] + maths.cos(angle) * far, at[1] + maths.sin(angle) * far)


def towards(start: Where, end: Where, far: float) -> Point:
    """No further than the end."""
    return off(start, bearing(start, end), min(far, math.dist(start, end)))


def turn_between(start: float, end: float) -> float:
    return (end - start + math.pi) % math.tau - math.pi


def leg(route: Route, index: int) -> tuple[Point, Point]:
    return tile_middle(*route[index]), tile_middle(*route[index + 1])


def walker(at: Where, goal: Where, *, walks: bool, pose: str | None = None) -> Mark:
    """One who creeps along is always at their mark, and would slide there without being told to walk."""
    return Mark(*at, "walk" if walks else pose, facing(goal[0] - at[0], goal[1] - at[1]))


def ring(frame: Frame, at: Where, radius: float, color: str = PALE, share: float = 1, squash: float = 0.6) -> None:
    """On the ground, with a dark edge for sunlit places. `share` of it is filled in."""
    frame.circle(*at, radius + 1, INK, 0.45, Layer.MARKS, inner=radius - 3, squash=squash)
    sweep = math.tau * min(1, max(0, share))
    frame.circle(*at, radius, color, 0.9, Layer.MARKS, inner=radius - 2, start=-math.pi / 2, sweep=sweep, squash=squash)


def gauge(frame: Frame, x: float, y: float, share: float, color: str, width: float = 26) -> None:
    left, top = to_view(frame, x - width / 2, y)
    frame.rect(left - 1, top - 1, width + 2, 6, INK, 0.85)
    frame.rect(left, top, width * min(1, share), 4, color)


def bar(frame: Frame, start: Where, end: Where, width: float, color: str, layer: Layer = Layer.MARKS) -> None:
    """A thick line under people's feet."""
    across, half = bearing(start, end) + math.pi / 2, width / 2
    corners = off(start, across, half), off(end, across, half), off(end, across, -half), off(start, across, -half)
    frame.quad(corners, color, 1, layer)
