"""The two bots that fit every scene."""

import random
from collections.abc import Callable

from threehearts.extensions import Bot
from threehearts.sim.controls import Control
from threehearts.sim.game import Game
from threehearts.sim.inputs import DIRECTIONS, FULL_TILT, Button, Input


def _idle(seed: int) -> Callable[[Game], Input]:
    return lambda game: Input()


def _random(seed: int) -> Callable[[Game], Input]:
    chance = random.Random(seed)
    move = (0, 0)

    def answer(game: Game) -> Input:
        nonlocal move
        if chance.random() < 0.05:
            move = (chance.randint(-1, 1) * FULL_TILT, chance.randint(-1, 1) * FULL_TILT)
        buttons = chance.choice(game.cached("core:mashed", lambda: _mashed(game))) if chance.random() < 0.3 else 0
        width, height = game.about.view
        return Input(*move, buttons, (chance.randrange(width), chance.randrange(height)))

    return answer


def _mashed(game: Game) -> list[int]:
    """The pause menu stays shut: it changes settings, and the bot would spend most of its time there."""
    declared = [control.bit for control in game.content.of(Control).values() if control.button not in DIRECTIONS]
    fixed = [Button.INTERACT, Button.CLICK, Button.SCROLL_UP, Button.SCROLL_DOWN, Button.BACK]
    return list(dict.fromkeys(map(int, [*fixed, *declared])))


CORE_BOTS = {"idle": Bot("idle", _idle), "random": Bot("random", _random)}
