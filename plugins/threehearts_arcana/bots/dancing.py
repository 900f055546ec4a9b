"""Dashing to attack, once memories have made it worth a bot's while."""

import math

from threehearts import Button, Game, Input, maths
from threehearts_arcana.kinds.skills import passives
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.hero import cooldown_left, dash_of
from threehearts_arcana.rules.monster_ai import Foe, can_be_hit
from threehearts_arcana.state import run_of
from threehearts_world import Grid, avatar, push

_WORTH_IT_FROM = 2  # memories that a dash sets off
_PASSES_WITHIN = 0.8  # of a dash's length


def dash_through(game: Game, grid: Grid, target: Foe) -> Input | None:
    """Between combos, and only while no attack is announced, since the dash is then not there for a dodge."""
    run, (x, y), whole = run_of(game), game.player.position, dash_of(game).distance
    if run.blows or run.build.drink or target.monster.embrace or cooldown_left(game, tuning(game).dash):
        return None
    busy = run.hero.mode == "acting" and not (run.hero.released and run.hero.move >= 2)
    if busy or not can_be_hit(target) or math.dist((x, y), target.entity.position) > whole * _PASSES_WITHIN:
        return None
    if (
        sum(any(one.on == "dash" or one.after_dash for one in memory.triggers) for memory in passives(game))
        < _WORTH_IT_FROM
    ):
        return None
    angle = maths.atan2(target.entity.y - y, target.entity.x - x)
    clear = grid.reach(x, y, angle, whole, avatar(game).radius, over_gaps=False) >= whole * _PASSES_WITHIN
    return push(angle)._replace(buttons=Button.DASH.value) if clear else None
