"""What memories do between the moments that set them off."""

import math

from threehearts import TICKS_PER_SECOND, Game, maths
from threehearts_arcana.rules.loadout import fire_what_is_due, trigger
from threehearts_arcana.rules.memory_techniques import quarry
from threehearts_arcana.rules.monster_ai import Foe, can_be_hit
from threehearts_arcana.rules.spills import update_pools
from threehearts_arcana.state import Cut, Run
from threehearts_world import Grid, WorldState

_LOOKS_EVERY = 12  # ticks
_TURN, _TURN_GROWS = 0.07, 0.004  # radians a tick. It tightens with age, so that none circles its foe for ever.


def update_memories(game: Game, grid: Grid, run: Run, foes: list[Foe], passed: float) -> None:
    if run.build.due:
        fire_what_is_due(game)
    if game.state(WorldState).time % _LOOKS_EVERY < passed and (foes or run.build.spills):
        update_pools(game, grid, run, foes, _LOOKS_EVERY)
        if run.hero.mode != "down" and any(can_be_hit(foe) and not foe.monster.embrace for foe in foes):
            trigger(game, "fighting", *game.player.position)
    places = None
    for cut in run.cuts:
        if cut.orbit:
            _circle(game, cut, passed)
        elif cut.seeks:
            places = [foe.entity.position for foe in quarry(game)] if places is None else places
            if places:
                _turn(cut, min(places, key=lambda place: math.dist(place, (cut.zone.x, cut.zone.y))), passed)


def _circle(game: Game, cut: Cut, passed: float) -> None:
    zone, player = cut.zone, game.player
    zone.angle = (zone.angle + math.tau * passed / TICKS_PER_SECOND) % math.tau
    zone.x, zone.y = player.x + maths.sin(zone.angle) * cut.orbit, player.y - maths.cos(zone.angle) * cut.orbit
    if cut.age % TICKS_PER_SECOND < passed:
        cut.struck.clear()


def _turn(cut: Cut, goal: tuple[float, float], passed: float) -> None:
    zone, most = cut.zone, (_TURN + _TURN_GROWS * cut.age) * passed
    wanted = math.remainder(maths.atan2(goal[1] - zone.y, goal[0] - zone.x) - zone.angle, math.tau)
    zone.angle += min(max(-most, wanted), most)
