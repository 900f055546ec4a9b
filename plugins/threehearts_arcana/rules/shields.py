"""A shield turns blows from the front aside, and its bearer is slow to turn."""

import math

from threehearts import TICKS_PER_SECOND, Entity, Game, maths, ticks
from threehearts_arcana.kinds.monsters import Monster, Shield
from threehearts_arcana.rules.statuses import is_helpless
from threehearts_arcana.state import Cut, Mind
from threehearts_world import Body, WorldState, popup, show_effect

_HEAVY_WEAR = 3


def raised_shield(game: Game, monster: Monster, mind: Mind) -> Shield | None:
    """Its shield, unless that is broken or its bearer is in no state to hold it."""
    if not monster.shield or mind.mode in ("arriving", "staggered", "hiding", "changing") or is_helpless(game, mind):
        return None
    return monster.shield if mind.unshielded_until <= game.state(WorldState).time else None


def off_its_front(game: Game, entity: Entity, angle: float) -> float:
    """The turn from the way that it faces to an angle, from -pi to pi."""
    return math.remainder(angle - game.component(entity, Body).facing, math.tau)


def turn_towards(game: Game, entity: Entity, shield: Shield, angle: float, passed: float) -> None:
    most = math.radians(shield.turn_speed) * passed / TICKS_PER_SECOND
    body = game.component(entity, Body)
    body.facing = math.remainder(body.facing + max(-most, min(most, off_its_front(game, entity, angle))), math.tau)


def turns_aside(game: Game, entity: Entity, monster: Monster, mind: Mind, cut: Cut) -> bool:
    """Whether the shield takes this hit. What bursts on the bearer itself comes from no side, and gets through."""
    shield, zone = raised_shield(game, monster, mind), cut.zone
    if not shield or not (cut.speed or math.dist((zone.x, zone.y), entity.position) > monster.radius / 2):
        return False
    source = zone.angle + math.pi if cut.speed else maths.atan2(zone.y - entity.y, zone.x - entity.x)
    if abs(off_its_front(game, entity, source)) > math.radians(shield.arc) / 2:
        return False
    x, y = entity.x + maths.cos(source) * (monster.radius + 3), entity.y + maths.sin(source) * (monster.radius + 3) - 8
    mind.shield_wear += (_HEAVY_WEAR if cut.heavy else 1) * cut.direct
    if mind.shield_wear < shield.endures:
        show_effect(game, "arcana:blocked", x, y, source)
        return True
    mind.shield_wear, mind.unshielded_until = 0, game.state(WorldState).time + ticks(shield.broken_for)
    show_effect(game, "arcana:shield_broken", x, y, source)
    popup(game, "arcana.shield_broken", entity.x, entity.y - game.component(entity, Body).height, "#bfccdc", 0.85)
    return True
