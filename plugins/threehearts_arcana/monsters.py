"""The `monsters` kind."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from threehearts import Data, Entity, Flaw, Game, Record, Ref, Text, suggest, written
from threehearts_arcana.attacks import AttackData
from threehearts_arcana.decisions import Attack, MonsterAction, MonsterCondition
from threehearts_arcana.tuning import Span
from threehearts_art import SpriteRef
from threehearts_story import DialogueRef
from threehearts_world import EffectRef, Light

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
            if isinstance(decision.action, Attack) and decision.action.attack:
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
