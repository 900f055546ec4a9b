"""The two bots that fit every scene."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import TYPE_CHECKING

from threehearts.extensions import Bot
from threehearts.frame import VIEW_HEIGHT, VIEW_WIDTH
from threehearts.inputs import FULL_TILT, Button, Input

if TYPE_CHECKING:
    from threehearts.game import Game

# The pause menu stays shut: it changes settings, and the bot would spend most of its time there.
_MASHED = [button for button in Button if button not in (Button.PAUSE, Button.SUSPEND)]


def _idle(seed: int) -> Callable[[Game], Input]:
    return lambda game: Input()


def _random(seed: int) -> Callable[[Game], Input]:
    chance = random.Random(seed)
    move = (0, 0)

    def answer(game: Game) -> Input:
        nonlocal move
        if chance.random() < 0.05:
            move = (chance.randint(-1, 1) * FULL_TILT, chance.randint(-1, 1) * FULL_TILT)
        buttons = int(chance.choice(_MASHED)) if chance.random() < 0.3 else 0
        return Input(*move, buttons, (chance.randrange(VIEW_WIDTH), chance.randrange(VIEW_HEIGHT)))

    return answer


CORE_BOTS = {"idle": Bot("idle", _idle), "random": Bot("random", _random)}
