"""How creatures attack. Each attack is announced, and its aim is fixed before it lands."""

from __future__ import annotations

import math
from abc import abstractmethod

from pydantic import Field

from threehearts import Game, TelegraphEvent, maths, ticks
from threehearts_alchemy.creature_state import SPIT
from threehearts_alchemy.kinds.creatures import Creature, Notice, Spit
from threehearts_alchemy.rules.beings import Being, Conduct
from threehearts_alchemy.rules.blows import strike
from threehearts_alchemy.rules.bodies import bodies, box_of, middle_of
from threehearts_alchemy.rules.fixtures import break_fixtures
from threehearts_alchemy.rules.gaits import advance, fall, is_walker
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.party import hero_of
from threehearts_alchemy.rules.seals import cut
from threehearts_alchemy.state import Missile, run_of
from threehearts_world import show_effect

GRAVITY = 420  # on a missile that arcs
_SPIT_SECONDS, _FAN = 2.5, math.radians(17)
_LEVEL = 28  # A walker rushes only at a player who is within so many pixels of its own height.
_LONGEST_FALL = 4  # seconds


class Rush(Conduct):
    """An attack with the creature's own body, which hits other creatures as well."""

    damage: int = Field(ge=0, le=100_000)
    to_creatures: int = Field(default=40, ge=0, le=100_000)
    """The damage to another creature that is in the way."""
    reach: float = Field(gt=0, le=400)
    """From how many pixels it starts."""
    warning: Notice
    rest: float = Field(default=2, gt=0, le=600)

    @abstractmethod
    def wants(self, game: Game, being: Being) -> bool: ...

    @abstractmethod
    def direction(self, game: Game, being: Being) -> tuple[float, float]: ...

    @abstractmethod
    def lane(self) -> float:
        """How many pixels it may travel."""

    @abstractmethod
    def set_off(self, game: Game, being: Being) -> None: ...

    @abstractmethod
    def go_on(self, game: Game, being: Being) -> None: ...

    def _trample(self, game: Game, being: Being) -> None:
        mind, box = being.flesh.mind, box_of(game, being.entity)
        for other in bodies(game):
            there = box_of(game, other)
            apart = there.left > box.right or there.right < box.left or there.top > box.bottom or there.bottom < box.top
            if not apart and other.id != being.entity.id and other.uid not in mind.trampled:
                mind.trampled.append(other.uid)
                damage = self.damage if hero_of(game, other) else self.to_creatures
                angle = maths.atan2(mind.aim[1], mind.aim[0])
                strike(game, other, damage, being.entity, being.creature.id, middle_of(game, other), angle)


class Ram(Rush):
    """Rushes in a straight line at where the player was."""

    speed: float = Field(gt=0, le=600)
    seconds: float = Field(gt=0, le=3)
    breaks: float = Field(default=0, ge=0, le=40)
    """The radius in pixels of the hole that it makes in a wall."""
    reels: float = Field(default=0, ge=0, le=30)
    """For how many seconds a wall stuns it."""
    spends: int = Field(default=0, ge=0, le=2000)
    """It rushes only with so much in its belly, and uses that up."""

    def wants(self, game: Game, being: Being) -> bool:
        level = not is_walker(being) or (being.flesh.grounded and abs(being.quarry.y - being.entity.y) < _LEVEL)
        near = math.dist(being.middle, middle_of(game, being.quarry)) < self.reach
        return level and near and being.flesh.mind.belly >= self.spends

    def direction(self, game: Game, being: Being) -> tuple[float, float]:
        (x, y), (to_x, to_y) = being.middle, middle_of(game, being.quarry)
        far = math.dist((x, y), (to_x, to_y))
        return (being.flesh.facing, 0) if is_walker(being) or far < 1 else ((to_x - x) / far, (to_y - y) / far)

    def lane(self) -> float:
        return self.speed * self.seconds

    def set_off(self, game: Game, being: Being) -> None:
        mind = being.flesh.mind
        mind.rush, mind.belly = math.ceil(ticks(self.seconds)), max(0, mind.belly - self.spends)
        game.shell.play("alchemy:rush")

    def go_on(self, game: Game, being: Being) -> None:
        flesh, mind = being.flesh, being.flesh.mind
        flesh.vx = mind.aim[0] * self.speed
        if is_walker(being):
            fall(game, being)
        else:
            flesh.vy = mind.aim[1] * self.speed
        wall = advance(game, being)
        self._trample(game, being)
        if wall:
            self._crash(game, being)
        if wall or mind.rush == 1:  # It stops where its lane was drawn to end.
            mind.rush, flesh.vx, flesh.vy = 1, flesh.vx / 5, flesh.vy / 5

    def _crash(self, game: Game, being: Being) -> None:
        entity, mind = being.entity, being.flesh.mind
        mind.reeling = round(ticks(self.reels))
        front = entity.x + mind.aim[0] * being.creature.size[0] / 2
        if self.breaks:
            for deeper in (0, 0.7, 1.4):
                cut(game, front + mind.aim[0] * self.breaks * deeper, entity.y - self.breaks + 1, self.breaks)
            break_fixtures(game, (front, being.middle[1]), self.breaks)
        if self.breaks or self.reels:
            show_effect(game, "alchemy:crash", front, being.middle[1], math.pi * (mind.aim[0] > 0))


class Drop(Rush):
    """Lets go of the roof when the player comes underneath, or when it is shot, and shatters where it lands."""

    wide: float = Field(default=40, gt=0, le=200)
    """How many pixels to each side count as underneath."""

    def wants(self, game: Game, being: Being) -> bool:
        return abs(being.quarry.x - being.entity.x) < self.wide and 0 < being.quarry.y - being.entity.y < self.reach

    def direction(self, game: Game, being: Being) -> tuple[float, float]:
        return 0, 1

    def lane(self) -> float:
        return self.reach

    def parries(self, game: Game, being: Being, heading: float) -> bool:
        if not being.flesh.winding and not being.flesh.mind.rush:
            wind_up(game, being, being.creature.habits.index(self))
        return False

    def set_off(self, game: Game, being: Being) -> None:
        being.flesh.mind.rush, being.flesh.vx = round(ticks(_LONGEST_FALL)), 0

    def go_on(self, game: Game, being: Being) -> None:
        fall(game, being)
        advance(game, being)
        self._trample(game, being)
        if being.flesh.grounded and not being.creature.guards:
            being.entity.hp = 0
            break_fixtures(game, being.middle, being.creature.size[0])
            show_effect(game, "alchemy:crash", being.entity.x, being.entity.y, -math.pi / 2)


def attack_of(creature: Creature, move: int) -> Rush | Spit | None:
    """None if an edit has taken away the move that was under way."""
    habit = creature.habits[move] if 0 <= move < len(creature.habits) else None
    return creature.spit if move == SPIT else habit if isinstance(habit, Rush) else None


def fight(game: Game, being: Being) -> bool:
    """One tick of choosing, announcing and making attacks. True while an attack moves the body."""
    flesh, mind, creature = being.flesh, being.flesh.mind, being.creature
    flesh.resting = max(0, flesh.resting - 1)
    if not flesh.winding and not mind.rush:
        if flesh.sees_player and not (flesh.resting or being.busy or mind.master) and (moves := _moves(game, being)):
            wind_up(game, being, game.random("alchemy:creatures").choice(moves) if moves[1:] else moves[0])
        return False
    attack = attack_of(creature, mind.move)
    if attack is None:
        flesh.winding = mind.rush = 0
        return False
    flesh.resting = round(ticks(attack.rest))
    if isinstance(attack, Rush) and mind.rush:
        attack.go_on(game, being)
        mind.rush -= 1
        return True
    flesh.winding, mind.rush = max(0, flesh.winding - 1), 0
    if not flesh.winding:
        if isinstance(attack, Spit):
            _spit(game, being, attack)
        else:
            mind.trampled = []
            attack.set_off(game, being)
    return False


def _moves(game: Game, being: Being) -> list[int]:
    spit = being.creature.spit
    spits = spit and math.dist(being.middle, middle_of(game, being.quarry)) < spit.reach
    return [SPIT] * bool(spits) + [
        index
        for index, habit in enumerate(being.creature.habits)
        if isinstance(habit, Rush) and habit.from_wound <= being.wounds and habit.wants(game, being)
    ]


def wind_up(game: Game, being: Being, move: int) -> None:
    flesh, attack = being.flesh, attack_of(being.creature, move)
    assert attack
    flesh.winding, flesh.mind.move = round(ticks(attack.warning)), move
    flesh.facing = 1 if being.quarry.x > being.entity.x else -1
    if isinstance(attack, Rush):
        flesh.mind.aim = attack.direction(game, being)
    game.emit(TelegraphEvent(being.entity, being.creature.id, attack.warning))


def _spit(game: Game, being: Being, spit: Spit) -> None:
    (x, y), (to_x, to_y), ways = being.middle, middle_of(game, being.quarry), spit.ways + being.wounds
    if matter_of(game).is_ground(x, y):
        return
    seconds = min(math.dist((x, y), (to_x, to_y)), spit.reach) / spit.speed
    for way in range(ways):
        angle = maths.atan2(to_y - y, to_x - x) + (way - ways // 2) * _FAN
        vx, vy = maths.cos(angle) * spit.speed, maths.sin(angle) * spit.speed - GRAVITY * seconds / 2 * spit.arcs
        life, uid = round(ticks(_SPIT_SECONDS)), being.entity.uid
        run_of(game).missiles.append(
            Missile(x, y, vx, vy, life, uid, being.creature.id, spit.color, spit.damage, spit.arcs)
        )
    game.shell.play("alchemy:spit")


VERBS = (Ram, Drop)
