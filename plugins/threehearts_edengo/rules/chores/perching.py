"""Sitting on a bench that has been placed, for as long as the player likes."""

import math
from collections.abc import Iterator
from functools import partial

from threehearts import Game
from threehearts_edengo.rules.chores import sitting
from threehearts_edengo.rules.making import visiting
from threehearts_edengo.state import Chore, garden
from threehearts_world import Spot, current_grid

_REACH = 13  # Short, so that whoever has the next seat can still be talked to.


def spots(game: Game) -> Iterator[Spot]:
    others = [one.position for one in game.entities.values() if one is not game.player]
    for x, y in visiting.seats(game):
        if math.dist((x, y), game.player.position) <= _REACH and all(math.dist(at, (x, y)) > 4 for at in others):
            yield Spot(x, y, game.text("edengo.perch"), partial(_begin, game, x, y), _REACH, 40)


def _begin(game: Game, x: float, y: float) -> None:
    if current_grid(game).fits(x, y, 5):
        game.player.position = x, y
    garden(game).chore = Chore("perch", "", x, y)
    game.shell.play("edengo:breath_out")


def tick(game: Game, chore: Chore) -> bool:
    return sitting.stays(game, chore)
