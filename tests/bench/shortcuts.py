"""Lazy ways down that `depths.py shortcuts` tries, besides those of `alchemy:digger` and `alchemy:turtle`."""

import math

from threehearts import Input
from threehearts_alchemy import METRE
from threehearts_alchemy.bots import Explorer
from threehearts_alchemy.bots.careless import Lazy
from threehearts_alchemy.bots.walking import DIG, cast, steer
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.rules.lures import OMEN_FROM


class Runner(Lazy):
    """It runs down the way, past every creature and through every hazard."""


class Zigzag(Lazy):
    """It digs a stair that turns every ten seconds."""

    def aim(self, game):
        return game.player.x + (2 if game.tick // 600 % 2 else -2) * METRE, game.player.y + 1.5 * METRE

    def descend(self, game, run):
        at = self.aim(game)
        given = steer(game, (at[0], game.player.y))
        return cast(game, given, DIG, at) if run.hero.blocked > 5 or game.tick % 240 < 5 else given


class Rim(Zigzag):
    """It makes for the cave's left rim, and digs down that."""

    def aim(self, game):
        x, y = game.player.position
        return (x - 3 * METRE, y - 11) if x > 9 * METRE and y < 30 * METRE else (x, y + 3 * METRE)


class Patient(Lazy):
    """It digs straight down, but tries for ten seconds to get away and let the din fade whenever something knocks."""

    _away = 0

    def descend(self, game, run):
        din, rules, (x, y) = run.hero.din, tuning(game), game.player.position
        self._away = 0 if not din.level else self._away or int(din.level > rules.din.full * OMEN_FROM + 1)
        if self._away and math.dist((x, y), din.dug) > rules.din_metres * METRE:
            return Input()
        if 0 < self._away < 600:
            self._away += 1
            return steer(game, (din.dug[0] + (10 if self._away < 300 else -10) * METRE, din.dug[1] - 9 * METRE))
        return cast(game, Input(), DIG, (x, y + 3 * METRE))


class Sapper(Explorer):
    """It dodges and fights as the explorer does, but digs a straight line from each guardian's hall to the next."""

    def _plan(self, game, run):
        if self._walker.arrived:
            here = game.player.position
            goals = [seal.post for seal in run.seals if seal.broken_at is None]
            x, y = [*goals, run.goal][0]
            self._walker.take(game, [here, (x, y - METRE)])

    def _walk(self, game, run):
        self._plan(game, run)
        target = self._walker.target(game)
        given = steer(game, target)
        return cast(game, given, DIG, target) if self._walker.stalled > 20 and run.hero.mana > 80 else given

    def _open_cache(self, game, run):
        return None
