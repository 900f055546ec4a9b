"""The words of a decision tree. A monster follows the first row whose condition holds and whose action succeeds."""

import math

from pydantic import Field

from threehearts import maths
from threehearts_arcana.kinds.monsters import MonsterAction, MonsterCondition, NamesAttack, Situation
from threehearts_arcana.rules.monster_attacks import start_attack, usable_attacks
from threehearts_world import steer


class Always(MonsterCondition):
    """Always holds."""

    def holds(self, situation: Situation) -> bool:
        return True


class HpBelow(MonsterCondition):
    """Its hit points are under this fraction of the most."""

    fraction: float = Field(gt=0, le=1)

    def holds(self, situation: Situation) -> bool:
        return situation.entity.hp / situation.entity.max_hp < self.fraction


class FartherThan(MonsterCondition):
    """The player is more than `distance` away."""

    distance: float = Field(ge=0)

    def holds(self, situation: Situation) -> bool:
        return situation.distance > self.distance


class CloserThan(MonsterCondition):
    """The player is less than `distance` away."""

    distance: float = Field(ge=0)

    def holds(self, situation: Situation) -> bool:
        return situation.distance < self.distance


class Approach(MonsterAction):
    """Walk to the player, round what is in the way."""

    pace: float = Field(default=1, gt=0, le=10)

    def run(self, situation: Situation) -> bool:
        monster, player = situation.monster, situation.game.player
        arrived = situation.distance < monster.radius + 10
        heading = steer(situation.grid, situation.entity, player.x, player.y, monster.foot, monster.flying)
        situation.walk(heading, 0 if arrived else self.pace)
        return True


class Retreat(MonsterAction):
    """Back away from the player. It fails in a corner."""

    pace: float = Field(default=1, gt=0, le=10)

    def run(self, situation: Situation) -> bool:
        for turn in (0, 0.7, -0.7):
            if situation.has_room(heading := situation.angle + math.pi + turn):
                situation.walk(heading, self.pace)
                return True
        return False


class Strafe(MonsterAction):
    """Circle the player. Without a clear view, it approaches."""

    pace: float = Field(default=0.6, gt=0, le=10)

    def run(self, situation: Situation) -> bool:
        if not situation.sees_player():
            return Approach().run(situation)
        side = math.copysign(
            math.pi / 2, maths.sin(situation.mind.heading - situation.angle) or situation.entity.uid % 2 - 0.5
        )
        heading = situation.angle + (side if situation.has_room(situation.angle + side) else -side)
        situation.walk(heading, self.pace)
        return True


class Wait(MonsterAction):
    """Stand still."""

    def run(self, situation: Situation) -> bool:
        situation.walk(situation.angle, 0)
        return True


class Attack(NamesAttack):
    """Start the named attack, or else one picked by weight from those that are ready and in range."""

    def run(self, situation: Situation) -> bool:
        options = [
            attack
            for attack in usable_attacks(situation)
            if (attack.id == self.attack if self.attack else attack.weight > 0)
        ]
        if not options:
            return False
        weights = [attack.weight or 1 for attack in options]
        return start_attack(situation, situation.game.random("arcana:attacks").choices(options, weights)[0])


VERBS = (Always, HpBelow, FartherThan, CloserThan, Approach, Retreat, Strafe, Wait, Attack)
