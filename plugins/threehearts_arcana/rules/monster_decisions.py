"""The words of a decision tree. A monster follows the first row whose condition holds and whose action succeeds."""

import math

from pydantic import Field

from threehearts import Entity, maths, ticks
from threehearts_arcana.kinds.monsters import MonsterAction, MonsterCondition, NamesAttack, Situation
from threehearts_arcana.rules.monster_attacks import start_attack, usable_attacks
from threehearts_world import steer

_CLOSE_ENOUGH = 10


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


class HeldTooSoon(MonsterCondition):
    """The player has embraced it for so many `seconds`, and it is not yet in its last phase."""

    seconds: float = Field(default=0.7, ge=0)

    def holds(self, situation: Situation) -> bool:
        return situation.mind.phase < len(situation.monster.phases) and situation.mind.embraced > ticks(self.seconds)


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


class Screen(MonsterAction):
    """Stand between the player and the nearest healer or summoner. It fails if there is none."""

    distance: float = Field(default=36, ge=0, le=400)
    """How many pixels in front of that monster it stands."""
    pace: float = Field(default=1.3, gt=0, le=10)

    def run(self, situation: Situation) -> bool:
        wards = [ally for ally, monster in situation.allies() if monster.role in ("healer", "summoner")]
        return _line_up(situation, wards, self.distance, self.pace)


class Shelter(MonsterAction):
    """Stand behind the nearest monster that has a shield. It fails if there is none, or if a wall is there."""

    distance: float = Field(default=48, ge=0, le=400)
    """How many pixels behind that monster it stands."""
    pace: float = Field(default=1, gt=0, le=10)

    def run(self, situation: Situation) -> bool:
        bearers = [ally for ally, monster in situation.allies() if monster.shield]
        return _line_up(situation, bearers, -self.distance, self.pace)


class Flank(MonsterAction):
    """Go to the far side of the player from the nearest monster that has a shield. It fails if there is none."""

    distance: float = Field(default=26, ge=0, le=400)
    """How many pixels beyond the player it stands."""
    pace: float = Field(default=1, gt=0, le=10)

    def run(self, situation: Situation) -> bool:
        bearer = _nearest(situation, [ally for ally, monster in situation.allies() if monster.shield])
        if bearer is None:
            return False
        beyond = math.dist(bearer.position, situation.game.player.position) + self.distance
        return _line_up(situation, [bearer], beyond, self.pace)


def _nearest(situation: Situation, others: list[Entity]) -> Entity | None:
    x, y = situation.entity.x, situation.entity.y
    return min(others, key=lambda other: math.hypot(other.x - x, other.y - y), default=None)


def _line_up(situation: Situation, others: list[Entity], distance: float, pace: float) -> bool:
    """Walk to the place that is so far from the nearest of the others, on its line to the player."""
    if (other := _nearest(situation, others)) is None:
        return False
    entity, monster, player = situation.entity, situation.monster, situation.game.player
    share = distance / (math.dist(other.position, player.position) or 1)
    x, y = other.x + (player.x - other.x) * share, other.y + (player.y - other.y) * share
    if not situation.grid.fits(x, y, monster.foot, monster.flying):
        return False
    if math.hypot(x - entity.x, y - entity.y) < _CLOSE_ENOUGH:
        situation.walk(situation.angle, 0)
    else:
        situation.walk(steer(situation.grid, entity, x, y, monster.foot, monster.flying), pace)
    return True


VERBS = (
    Always,
    HpBelow,
    FartherThan,
    CloserThan,
    HeldTooSoon,
    Approach,
    Retreat,
    Strafe,
    Wait,
    Attack,
    Screen,
    Shelter,
    Flank,
)
