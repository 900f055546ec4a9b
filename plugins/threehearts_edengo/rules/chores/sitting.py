"""Staying beside someone, and resting. Both last until the gardener walks off."""

import math
from functools import partial

from threehearts import TICKS_PER_SECOND, Button, Game, round_half_up, ticks
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.daylight import is_night
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.state import Chore, garden
from threehearts_world import Spot, current_grid

_BESIDE = 15
_SETTLING_TICKS = 20  # The key that walked the gardener here may still be down.
_REST_TICKS = 60  # A rest that is shorter than this earns nothing.
_LONGEST_REST = ticks(8)


def seat_spot(game: Game, subject: str, x: float, y: float) -> Spot:
    return Spot(x, y, game.text("edengo.sit"), partial(_sit, game, subject, x, y), 30)


def _sit(game: Game, subject: str, x: float, y: float) -> None:
    garden(game).chore = Chore("sit", subject, x, y)


def breath(game: Game, chore: Chore) -> float:
    """From 0 to 1 over one breath. The first half is breathing in."""
    return chore.clock / ticks(tuning(game).breath_seconds) % 1


def in_step(game: Game, chore: Chore) -> bool:
    return game.held(Button.INTERACT) == (breath(game, chore) < 0.5)


def stayed(game: Game, subject: str) -> float:
    """The seconds that this tick counts for. Being there is enough; breathing with them is twice as good."""
    chore = garden(game).chore
    if chore is None or (chore.kind, chore.subject) != ("sit", subject):
        return 0
    return (1 if in_step(game, chore) else 0.5) * (1 + boon(game, "open_speed")) / TICKS_PER_SECOND


def stand_up(game: Game, subject: str) -> None:
    state = garden(game)
    if state.chore and (state.chore.kind, state.chore.subject) == ("sit", subject):
        state.chore = None


def stays(game: Game, chore: Chore) -> bool:
    garden(game).soil += boon(game, "rest_soil") / TICKS_PER_SECOND
    return chore.clock < _SETTLING_TICKS or not (game.input.move_x or game.input.move_y)


def tick_sitting(game: Game, chore: Chore) -> bool:
    player = game.player
    x = player.x + (chore.x + math.copysign(_BESIDE, player.x - chore.x) - player.x) * 0.15
    y = player.y + (chore.y - player.y) * 0.15
    if current_grid(game).fits(x, y, 5):
        player.position = x, y
    half = max(1, round(ticks(tuning(game).breath_seconds) / 2))
    if chore.clock % half == 1:
        game.shell.play("edengo:breath_in" if breath(game, chore) < 0.5 else "edengo:breath_out")
    return stays(game, chore)


def begin_rest(game: Game, site: str, x: float, y: float) -> None:
    garden(game).chore = Chore("rest", site, x, y, amount=float(is_night(game)))


def tick_rest(game: Game, chore: Chore) -> bool:
    """It ends by itself at dusk or at dawn."""
    if is_night(game) == bool(chore.amount) and chore.clock < _LONGEST_REST:
        return stays(game, chore)
    if chore.clock >= _REST_TICKS:
        bag.earn(game, round_half_up(tuning(game).rest_mam * (1 + boon(game, "shelter_mam"))))
    bag.note_deed(game, "rest")
    return False
