"""Things to walk up to and use."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from threehearts import Button, Frame, Game
from threehearts_ui import key_name, prompt
from threehearts_world.camera import to_view


class Spot(NamedTuple):
    """A place where the player can press Interact to do something."""

    x: float
    """The x of its place in the world."""
    y: float
    """The y of its place in the world."""
    label: str
    """What its prompt says."""
    use: Callable[[], object]
    """It is called when the player uses the spot."""
    reach: float = 30
    """How near the player must be, in pixels."""
    above: float = 44
    """How many pixels above it its prompt floats."""


def nearest_spot(game: Game, spots: Iterable[Spot]) -> Spot | None:
    """The nearest of the spots that the player can reach, if there is one."""
    here = game.player.position
    return min(
        (spot for spot in spots if math.dist(here, spot[:2]) <= spot.reach),
        key=lambda spot: math.dist(here, spot[:2]),
        default=None,
    )


def use_spots(game: Game, spots: Iterable[Spot]) -> None:
    """Use the nearest spot if the player pressed Interact. A generator is read only on the tick of a press."""
    if game.pressed(Button.INTERACT) and (spot := nearest_spot(game, spots)):
        game.guarded(spot.use)


def draw_spots(game: Game, frame: Frame, spots: Iterable[Spot]) -> None:
    """Draw the prompt of the nearest spot that the player can reach."""
    if not game.paused and (spot := nearest_spot(game, spots)):
        prompt(frame, key_name(game, Button.INTERACT), spot.label, *to_view(frame, spot.x, spot.y - spot.above))
