"""A player's small moves. `demonstrate` is made of them."""

import math

from threehearts import FULL_TILT, Button, Game, Input, maths
from threehearts_edengo.rules.chores.sitting import breath
from threehearts_edengo.state import garden
from threehearts_world import avatar, current_grid, steer

WAIT = Input()
HOLD = Input(buttons=Button.INTERACT.value)
_TAP_EVERY = 12


def tap(game: Game, button: Button = Button.INTERACT) -> Input:
    return Input(buttons=button.value) if game.tick % _TAP_EVERY == 0 else WAIT


def nudge(game: Game, x: int = 0, y: int = 0) -> Input:
    """One step of a cursor."""
    return Input(x * FULL_TILT, y * FULL_TILT) if game.tick % _TAP_EVERY == 0 else WAIT


def walk_to(game: Game, at: tuple[float, float], within: float = 3) -> Input | None:
    """None once there."""
    if math.dist(game.player.position, at) <= within:
        return None
    angle = steer(current_grid(game), game.player, *at, avatar(game).radius + 1)
    return Input(round(maths.cos(angle) * FULL_TILT), round(maths.sin(angle) * FULL_TILT))


def use(game: Game, at: tuple[float, float], within: float = 20) -> Input:
    """Walk up to something and press the key."""
    return walk_to(game, at, within) or tap(game)


def sit_with(game: Game, at: tuple[float, float]) -> Input:
    chore = garden(game).chore
    if chore and chore.kind == "sit":
        return HOLD if breath(game, chore) < 0.5 else WAIT
    return use(game, at)
