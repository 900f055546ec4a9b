"""A player's small moves, for bots. Each reads the game, writes nothing, and returns the input for this tick."""

import math

from threehearts import FULL_TILT, Button, Game, Input, maths
from threehearts_ui import cursor_of
from threehearts_world.actors import avatar
from threehearts_world.current_map import current_grid
from threehearts_world.movement import steer

_TAP_EVERY = 12
_READS_FOR = 48


def tap(game: Game, button: Button | str = Button.INTERACT, *, every: int = _TAP_EVERY) -> Input:
    """Press a `Button`, or the control with that id, on one tick in `every`, and let go of it in between."""
    bit = game.button(button) if isinstance(button, str) else button
    return Input() if game.tick % every else Input(buttons=int(bit))


def nudge(game: Game, x: int = 0, y: int = 0, *, every: int = _TAP_EVERY) -> Input:
    """Move a cursor one step on one tick in `every`. `x` and `y` are each -1, 0 or 1."""
    return Input() if game.tick % every else Input(x * FULL_TILT, y * FULL_TILT)


def push(angle: float, strength: float = 1.0) -> Input:
    """Push the stick towards an angle in radians, with a strength from 0 to 1."""
    tilt = FULL_TILT * strength
    return Input(round(maths.cos(angle) * tilt), round(maths.sin(angle) * tilt))


def walk_to(game: Game, at: tuple[float, float], within: float = 3, *, clearance: float = 1) -> Input | None:
    """Walk round walls to a point of the current map, keeping `clearance` pixels off them.

    It returns None once the player is `within` that many pixels, so `walk_to(game, door, 20) or tap(game)` walks up to
    something and uses it.
    """
    if math.dist(game.player.position, at) <= within:
        return None
    return push(steer(current_grid(game), game.player, *at, avatar(game).radius + clearance))


def choose_row(game: Game, row: int, button: Button | str = Button.INTERACT, *, every: int = _TAP_EVERY) -> Input:
    """Move the cursor of the open menu to a row, counted from 0, and then press a button on it."""
    away = row - cursor_of(game)
    return nudge(game, y=1 if away > 0 else -1, every=every) if away else tap(game, button, every=every)


def read_on(game: Game, shown: bool = True) -> Input:
    """Go on through a dialogue or a page at a quick reader's pace.

    Nothing is pressed while `shown` is false. Give it `threehearts_story.is_revealed(game)` to let each line finish.
    """
    return tap(game, every=_READS_FOR) if shown else Input()
