"""An ambusher goes to ground, creeps up, and springs on a player who lets it come. If it cannot, it comes up dazed."""

from threehearts import ticks
from threehearts_arcana.kinds.monsters import Ambush, Situation
from threehearts_arcana.rules.monster_attacks import start_attack, usable_attacks
from threehearts_arcana.rules.statuses import is_helpless
from threehearts_world import WorldState, show_effect, steer

_SINKING = ticks(0.4)
_UNDERFOOT = 8


def begin_hiding(situation: Situation, ambush: Ambush) -> bool:
    game, mind = situation.game, situation.mind
    if mind.trick_at > game.state(WorldState).time:
        return False
    mind.mode = "hiding"
    mind.timer = mind.started = _SINKING + ticks(ambush.patience)
    show_effect(game, "arcana:go_to_ground", *situation.entity.position)
    return True


def stalk(situation: Situation, ambush: Ambush) -> None:
    game, entity, monster, mind = situation.game, situation.entity, situation.monster, situation.mind
    if mind.started - mind.timer < _SINKING or is_helpless(game, mind):
        mind.pace = 0
        return
    spring = next((attack for attack in usable_attacks(situation) if attack.id == ambush.attack), None)
    if spring and start_attack(situation, spring):
        come_up(situation, ambush)
        return
    heading = steer(situation.grid, entity, *game.player.position, monster.foot, monster.flying)
    pace = ambush.speed / max(1, monster.base_stats.move_speed)
    situation.walk(heading, pace if situation.distance > _UNDERFOOT else 0)


def come_up(situation: Situation, ambush: Ambush) -> None:
    game = situation.game
    situation.mind.trick_at = game.state(WorldState).time + ticks(ambush.cooldown)
    show_effect(game, "arcana:come_up", *situation.entity.position)
