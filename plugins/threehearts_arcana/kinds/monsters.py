"""The `monsters` kind, and the bases of its verbs. They share a file because each names the others."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import astuple
from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import Field, model_validator

from threehearts import Data, Entity, Flaw, Game, Record, Ref, Text, Verb, maths, suggest, written
from threehearts_arcana.kinds.pools import Element
from threehearts_arcana.kinds.tuning import Span
from threehearts_arcana.state import Mind, Motion, Zone
from threehearts_art import SpriteRef
from threehearts_story import DialogueRef
from threehearts_world import EffectRef, Grid, Light


class Situation:
    __slots__ = ("angle", "distance", "entity", "game", "grid", "mind", "monster")

    def __init__(self, game: Game, grid: Grid, entity: Entity, monster: "Monster", mind: Mind) -> None:
        self.game, self.grid, self.entity, self.monster, self.mind = game, grid, entity, monster, mind
        dx, dy = game.player.x - entity.x, game.player.y - entity.y
        self.distance, self.angle = math.hypot(dx, dy), maths.atan2(dy, dx)  # to the player

    def walk(self, heading: float, pace: float = 1.0) -> None:
        """Go that way, at a multiple of its speed, until it next decides."""
        self.mind.heading, self.mind.pace = heading, pace

    def has_room(self, heading: float, distance: float = 14) -> bool:
        x, y = self.entity.x + maths.cos(heading) * distance, self.entity.y + maths.sin(heading) * distance
        return self.grid.fits(x, y, self.monster.foot, self.monster.flying)

    def sees_player(self) -> bool:
        return self.grid.reach(self.entity.x, self.entity.y, self.angle, self.distance) >= self.distance


class Threat(NamedTuple):
    zone: Zone
    delay: float = 0.0
    """Seconds of warning beyond the attack's own."""
    motion: Motion = "still"
    speed: float = 0.0


class Pattern(Verb):
    @abstractmethod
    def lay(self, situation: Situation) -> Iterator[Threat]: ...

    def most_zones(self) -> int:
        """How many zones it may lay. An attack's sum is limited."""
        return 1

    def threats(self, situation: Situation) -> list[Threat]:
        """Runs `lay` to its end, so that a fault in it falls on the pattern's own mod."""
        threats = list(self.lay(situation))
        for threat in threats:
            if not (isinstance(threat, Threat) and isinstance(threat.zone, Zone)):
                raise TypeError(f"{type(self).__name__}.lay must yield Threat(Zone(...)), not {threat!r}")
            numbers = (*astuple(threat.zone), threat.delay, threat.speed)
            if not all(isinstance(number, int | float) and math.isfinite(number) for number in numbers):
                raise TypeError(f"{type(self).__name__}.lay yielded {threat!r}, in which not all is a finite number")
            if threat.motion not in get_args(Motion) or bool(threat.speed) != (threat.motion in ("charge", "shot")):
                raise ValueError(
                    f'a threat\'s motion is "still" or "leap", or with a speed "charge" or "shot": {threat!r}'
                )
        return threats


class MonsterCondition(Verb):
    @abstractmethod
    def holds(self, situation: Situation) -> bool: ...


class MonsterAction(Verb):
    @abstractmethod
    def run(self, situation: Situation) -> bool:
        """Returns False if it cannot be done now, so that the next row is tried."""


class NamesAttack(MonsterAction):
    """A monster checks that it has the attack which one of these names."""

    attack: str | None = None


SHORTEST_WARNING, LONGEST_WARNING = 0.3, 2.5
MOST_ZONES = 512


class AttackData(Data):
    """Times are in seconds."""

    id: str = Field(min_length=1)
    name: Text = ""
    damage: int = Field(ge=0)
    multiplier: float = Field(default=1, ge=0)
    telegraph_duration: float = Field(ge=SHORTEST_WARNING, le=LONGEST_WARNING)
    pattern: Pattern = Field(default=written("arcana:cone"), validate_default=True)
    range: float = Field(default=40, gt=0)
    min_range: float = Field(default=0, ge=0)
    duration: float = Field(default=0.1, gt=0, le=10)
    """How long a still zone stays harmful."""
    recovery: float = Field(default=0.7, ge=0, le=30)
    """The opening that follows."""
    cooldown: float = Field(default=1, ge=0)
    weight: float = Field(default=1, ge=0)
    """At 0, it is used only where the decision tree names it."""
    knockback: float = Field(default=18, ge=0, le=400)
    announced: bool = False
    """Its name flashes at the top of the screen."""
    inflicts: Annotated[str, Ref("statuses")] | None = None
    element: Element | None = None
    summons: tuple[Annotated[str, Ref("monsters")], ...] = ()
    kills_self: bool = False
    pose: str = "windup"
    shot: SpriteRef = "arcana:needle"
    effect: EffectRef | None = "arcana:impact"

    @model_validator(mode="after")
    def _lays_few_enough(self) -> Self:
        if (zones := self.pattern.most_zones()) > MOST_ZONES:
            raise Flaw("pattern", f"lays {zones:,} zones, and the limit is {MOST_ZONES}. Lower a count, or nest less.")
        return self


_WIDEST_FOOT = 7  # Any monster fits wherever the player's paths lead.


class Stats(Data):
    hp: int = Field(gt=0)
    attack: int = Field(default=0, ge=0)
    defense: int = Field(default=0, ge=0)
    move_speed: float = Field(default=50, ge=0, le=2000)
    """Pixels a second."""


class StatChanges(Data):
    """Multipliers of the base values."""

    attack: float = Field(default=1, ge=0)
    defense: float = Field(default=1, ge=0)
    move_speed: float = Field(default=1, ge=0, le=10)
    recovery: float = Field(default=1, ge=0, le=10)


class Phase(Data):
    name: Text = ""
    hp_threshold: float = Field(default=1, gt=0, le=1)
    attacks_survived: int | None = Field(default=None, ge=0)
    """In place of hp_threshold."""
    transition_duration: float = Field(default=1.5, gt=0, le=20)
    """It cannot be hurt meanwhile."""
    stat_changes: StatChanges = StatChanges()
    unlocked_attacks: tuple[str, ...] = Field(default=(), max_length=128)
    sprite: SpriteRef | None = None
    dialogue: DialogueRef | None = None
    """Played the first time only."""


class Drop(Data):
    item: Annotated[str, Ref("items")]
    chance: float = Field(default=1, ge=0, le=1)
    quantity: Span = (1, 1)


class Embrace(Data):
    range: float = Field(gt=0)
    seconds: float = Field(gt=0)


class Decision(Data):
    condition: MonsterCondition = Field(default=written("arcana:always"), validate_default=True)
    action: MonsterAction


_ONLY_PHASE = Phase()
_CHASE = [{"action": "arcana:attack"}, {"action": "arcana:approach"}]


class Monster(Record):
    name: Text
    type: Literal["normal", "elite", "boss"] = "normal"
    chapter: int = Field(default=1, ge=0)
    spawn_weight: float = Field(default=1, ge=0)
    base_stats: Stats
    attacks: tuple[AttackData, ...] = Field(default=(), max_length=128)
    decision_tree: tuple[Decision, ...] = Field(default=written(_CHASE), validate_default=True, max_length=128)
    phases: tuple[Phase, ...] = Field(default=(), max_length=64)
    """The first is the one that it starts in."""
    gold: int = Field(default=0, ge=0)
    drops: tuple[Drop, ...] = Field(default=(), max_length=256)
    teaches: tuple[Annotated[str, Ref("skills")], ...] = ()
    fixture: bool = False
    """A trap: it is placed by a map's marker, and cannot be hurt."""
    embrace: Embrace | None = None
    """It cannot be killed, and is won by staying near."""
    radius: float = Field(default=8, gt=0, le=100)
    """Of its hurtbox."""
    height: float = Field(default=26, ge=0)
    """Where its health bar floats."""
    flying: bool = False
    sprite: SpriteRef = "arcana:shade"
    light: Light | None = None
    death_effect: EffectRef = "arcana:dissolve"

    @model_validator(mode="after")
    def _attacks_exist(self) -> Self:
        ids = [attack.id for attack in self.attacks]
        for index, id in enumerate(ids):
            if id in ids[:index]:
                raise Flaw("attacks", f'two attacks have the id "{id}". Rename one.')
        for path, id in self._named_attacks():
            if id not in ids:
                raise Flaw(path, f'it has no attack "{id}". {suggest(id, ids)}')
        for index in range(1, len(self.phases)):
            phase = self.phases[index]
            if phase.attacks_survived is None and phase.hp_threshold >= self.phases[index - 1].hp_threshold:
                raise Flaw(f"phases.{index}.hp_threshold", "must be lower than that of the phase before.")
        return self

    def _named_attacks(self) -> Iterator[tuple[str, str]]:
        for index, decision in enumerate(self.decision_tree):
            if isinstance(decision.action, NamesAttack) and decision.action.attack:
                yield f"decision_tree.{index}.action.attack", decision.action.attack
        for index, phase in enumerate(self.phases):
            for id in phase.unlocked_attacks:
                yield f"phases.{index}.unlocked_attacks", id

    @property
    def foot(self) -> float:
        """Half the side of the square that walls stop."""
        return min(self.radius, _WIDEST_FOOT)

    def attack(self, id: str | None) -> AttackData | None:
        for attack in self.attacks:
            if attack.id == id:
                return attack
        return None

    def phase(self, number: int) -> Phase:
        return self.phases[min(number, len(self.phases)) - 1] if self.phases else _ONLY_PHASE


def monster_of(game: Game, entity: Entity) -> Monster:
    return game.content.of(Monster)[entity.id]
