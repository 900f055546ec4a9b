"""A bot's answers to monsters with a trick: whom to reach first, the way round a shield, and when to keep moving."""

import math

from threehearts import Game, maths
from threehearts_arcana.bots.footwork import ways_back
from threehearts_arcana.rules.monster_ai import Foe
from threehearts_arcana.rules.shields import off_its_front, raised_shield
from threehearts_world import Grid, avatar, steer

_WORTH_A_DETOUR = {"healer": 170, "summoner": 140}  # pixels
_SHIELD_IN_THE_WAY = 40
_STALKED_WITHIN = 56
_ORBIT, _LEAD, _PAST_THE_EDGE = 15, math.radians(55), math.radians(20)


def choose_target(game: Game, foes: list[Foe]) -> Foe | None:
    """The nearest, unless a healer or a summoner is worth the walk."""

    def cost(foe: Foe) -> float:
        entity, monster, mind = foe
        # Flying out over a pit is no reason to stand at its edge and be hit by the rest.
        detour = _WORTH_A_DETOUR.get(monster.role or "", 0) / (3 if monster.flying else 1)
        shielded = _SHIELD_IN_THE_WAY if raised_shield(game, monster, mind) else 0
        return math.dist(entity.position, game.player.position) - detour + shielded

    return min((foe for foe in foes if foe.mind.mode != "hiding"), key=cost, default=None)


def ways_to_answer(game: Game, grid: Grid, foes: list[Foe], target: Foe | None) -> list[float]:
    """Headings to take instead of attacking, best first: away from what creeps up, or round the target's shield."""
    for entity, _, mind in foes:
        if mind.mode == "hiding" and math.dist(entity.position, game.player.position) < _STALKED_WITHIN:
            return ways_back(game, grid, entity.position)
    return _ways_round(game, grid, target) if target else []


def _ways_round(game: Game, grid: Grid, target: Foe) -> list[float]:
    """With no way round, it is left to break the shield."""
    (entity, monster, mind), player, radius = target, game.player, avatar(game).radius
    if not (shield := raised_shield(game, monster, mind)):
        return []
    bearing = maths.atan2(player.y - entity.y, player.x - entity.x)
    off = off_its_front(game, entity, bearing)
    if abs(off) > math.radians(shield.arc) / 2 + _PAST_THE_EDGE:
        return []
    orbit, angle = monster.radius + _ORBIT, bearing + math.copysign(_LEAD, off)
    x, y = entity.x + maths.cos(angle) * orbit, entity.y + maths.sin(angle) * orbit
    return [steer(grid, player, x, y, radius)] if grid.fits(x, y, radius) else []
