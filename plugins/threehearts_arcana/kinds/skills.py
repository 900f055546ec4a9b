"""The `skills` kind, and the base of the techniques that a skill is made of."""

from abc import abstractmethod
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from threehearts import Data, Flaw, Game, Record, Text, Verb
from threehearts_arcana.kinds.tuning import HeroStats, Seconds
from threehearts_arcana.state import ArcanaState
from threehearts_art import SoundRef, SpriteRef

MOST_TECHNIQUES = 64  # that go off at once
MOST_HITBOXES = 1024  # that one list makes, and that are out at one time


class Use(NamedTuple):
    """One use of a skill: where it happens, and which way it points."""

    game: Game
    skill: str
    x: float
    y: float
    angle: float
    direct: bool = True
    """False when a trigger sets it off."""


class Technique(Verb):
    @abstractmethod
    def run(self, use: Use) -> None: ...

    def most_hitboxes(self) -> int:
        """How many it makes. A list's sum is limited."""
        return 0


def _few_enough(techniques: tuple[Technique, ...]) -> tuple[Technique, ...]:
    if (count := sum(technique.most_hitboxes() for technique in techniques)) > MOST_HITBOXES:
        raise ValueError(
            f"they make {count:,} hitboxes, and the limit is {MOST_HITBOXES:,}. Lower a count or a repeat."
        )
    return techniques


Techniques = Annotated[tuple[Technique, ...], Field(max_length=MOST_TECHNIQUES), AfterValidator(_few_enough)]


Occasion = Literal[
    "dash", "finisher", "cast", "perfect_dodge", "kill", "hurt", "hit", "critical", "room_cleared", "ultimate"
]


class Move(Data):
    """One swing or cast."""

    windup: Seconds = 0.05
    recovery: Seconds = 0.2
    lunge: float = Field(default=0, ge=-200, le=200)
    pose: str = "cast"
    sound: SoundRef | None = None
    techniques: Annotated[Techniques, Field(min_length=1)]


class Dash(Data):
    distance: float = Field(gt=0, le=1000)
    duration: float = Field(gt=0, le=5)
    invulnerable_from: Seconds
    invulnerable_until: Seconds


class Trigger(Data):
    on: Occasion
    chance: float = Field(default=1, gt=0, le=1)
    techniques: Annotated[Techniques, Field(min_length=1)]


class Skill(Record):
    name: Text
    description: Text = ""
    type: Literal["basic", "dash", "active", "ultimate", "passive"]
    icon: SpriteRef = "arcana:icon_shard"
    mana_cost: float = Field(default=0, ge=0)
    gauge_cost: int = Field(default=100, ge=0)
    """This and `hearts` are for ultimates."""
    hearts: tuple[Literal[1, 2, 3], ...] = ()
    cooldown: float = Field(default=0, ge=0)
    moves: tuple[Move, ...] = ()
    """A basic attack's combo, or the one move of an active skill."""
    dash: Dash | None = None
    stats: HeroStats = HeroStats()
    triggers: tuple[Trigger, ...] = Field(default=(), max_length=64)

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if self.type == "dash" and self.dash is None:
            raise Flaw("dash", "a dash needs it. Give distance, duration, invulnerable_from and invulnerable_until.")
        if self.type in ("basic", "active", "ultimate") and not self.moves:
            raise Flaw("moves", f'a skill of type "{self.type}" needs at least one. Add one, with its "techniques".')
        return self


def skill(game: Game, id: str) -> Skill:
    return game.content.of(Skill)[id]


def passives(game: Game) -> list[Skill]:
    """Those of an absent mod stay in the state, and do nothing until it is back."""
    skills = game.content.of(Skill)
    return [skills[id] for id in game.state(ArcanaState).passives if id in skills]
