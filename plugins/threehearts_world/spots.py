"""Things to walk up to and use."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from threehearts import Button, Frame, Game
from threehearts_ui import key_name, prompt
from threehearts_world.camera import to_view


class Spot(NamedTuple):
    x: float
    y: float
    label: str
    use: Callable[[], object]
    reach: float = 30
    above: float = 44
    """Where its prompt floats."""


def nearest_spot(game: Game, spots: Iterable[Spot]) -> Spot | None:
    here = game.player.position
    return min(
        (spot for spot in spots if math.dist(here, spot[:2]) <= spot.reach),
        key=lambda spot: math.dist(here, spot[:2]),
        default=None,
    )


def use_spots(game: Game, spots: Iterable[Spot]) -> None:
    """Pass a generator: it is only read on the tick of a press."""
    if game.pressed(Button.INTERACT) and (spot := nearest_spot(game, spots)):
        game.guarded(spot.use)


def draw_spots(game: Game, frame: Frame, spots: Iterable[Spot]) -> None:
    if not game.paused and (spot := nearest_spot(game, spots)):
        prompt(frame, key_name(game, Button.INTERACT), spot.label, *to_view(frame, spot.x, spot.y - spot.above))
