"""A bot. It reads the game, answers with a player's input, and writes nothing."""

import math

from threehearts import Game, Input, maths
from threehearts_world import current_grid, walk_to

from .flock import Breed
from .meadow import awake, fold


def answer(game: Game) -> Input | None:
    if game.scene != "counting_sheep:meadow":
        return None  # It has no aim here.
    if not (left := awake(game)):
        return Input()
    sheep, player, (x, y) = left[0], game.player, fold(game)
    breed = game.content.of(Breed)[sheep.id]
    behind = maths.atan2(sheep.y - y, sheep.x - x)
    if not breed.follows:
        # Go round to the sheep's far side, keeping wide of it, and then close in.
        bearing = maths.atan2(player.y - sheep.y, player.x - sheep.x)
        turn = math.remainder(behind - bearing, math.tau)
        angle = bearing + max(-0.6, min(0.6, turn))
        away = breed.notices * (0.5 if abs(turn) < 0.7 else 1.15)
        x, y = sheep.x + maths.cos(angle) * away, sheep.y + maths.sin(angle) * away
    elif math.dist(player.position, sheep.position) > breed.notices * 0.7:
        x, y = sheep.position
    return walk_to(game, current_grid(game).nearest_free(x, y)) or Input()
