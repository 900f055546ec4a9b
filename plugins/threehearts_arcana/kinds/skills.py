"""The `skills` kind, and the base of the techniques that a skill is made of."""

from abc import abstractmethod
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from threehearts import Data, Flaw, Game, Record, Text, Verb
from threehearts_arcana.kinds.tuning import HeroStats, Seconds, Ticks
from threehearts_arcana.state import ArcanaState
from threehearts_art import SoundRef, SpriteRef
from threehearts_world import EffectRef

MOST_TECHNIQUES = 64  # that go off at once
MOST_HITBOXES = 1024  # that one list makes, and that are out at one time


class Use(NamedTuple):
    """One use of a skill: where it happens, and which way it points."""

    game: Game
    """The game that it happens in."""
    skill: str
    """The id of the skill or item that is used."""
    x: float
    """The x of the place where it happens."""
    y: float
    """The y of that place."""
    angle: float
    """The way that it points, in radians."""
    direct: bool = True
    """It is False when a trigger set it off."""


class Technique(Verb):
    """The family of verbs that skills, triggers and consumables are made of."""

    @abstractmethod
    def run(self, use: Use) -> None:
        """Do it, at the place and angle of `use`."""

    def most_hitboxes(self) -> int:
        """How many hitboxes it makes. A list of techniques that makes too many is refused when it loads."""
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


class SweetSpot(Data):
    """The distance at which a weapon's swing is at its best."""

    beyond: float = Field(ge=0, le=2000)
    """How many pixels must lie between the player and the foe's edge."""
    multiplier: float = Field(gt=0, le=100)
    """What the damage is then multiplied by."""
    impact: EffectRef | None = None
    """The effect of such a hit, in place of the move's."""


class Move(Data):
    """One swing or cast of a skill."""

    windup: Seconds = 0.05
    """How many seconds pass before its techniques go off."""
    recovery: Seconds = 0.2
    """How many seconds it then keeps the player busy."""
    lunge: float = Field(default=0, ge=-200, le=200)
    """How many pixels the player moves along the aim during the windup."""
    pose: str = "cast"
    """The name of the record in `poses` that it is drawn with, or else of one of the player's animations."""
    pace: float = Field(default=0.25, ge=0, le=2)
    """The share of the usual speed at which the player can walk during the recovery."""
    hit_stop: Ticks | None = None
    """For how many ticks a weapon's hit stops time. Without it, the tuning's light or heavy stop is used."""
    impact: EffectRef | None = None
    """The effect of a weapon's hit, with its sound."""
    sweet_spot: SweetSpot | None = None
    """Where a weapon's hit does more."""
    sound: SoundRef | None = None
    """Its sound."""
    techniques: Annotated[Techniques, Field(min_length=1)]
    """What it does."""


class Dash(Data):
    """How a dash moves the player."""

    distance: float = Field(gt=0, le=1000)
    """How many pixels it covers."""
    duration: float = Field(gt=0, le=5)
    """How many seconds it takes."""
    invulnerable_from: Seconds
    """How many seconds into it attacks begin to miss."""
    invulnerable_until: Seconds
    """How many seconds into it attacks can hit again."""


class Trigger(Data):
    """Techniques that a passive or an item sets off by itself."""

    on: Occasion
    """What sets it off."""
    chance: float = Field(default=1, gt=0, le=1)
    """How likely it is each time, from 0 to 1."""
    techniques: Annotated[Techniques, Field(min_length=1)]
    """What it does."""


class Skill(Record):
    """A record of the `skills` kind: a basic attack, a dash, an active skill, an ultimate or a passive."""

    name: Text
    """What the player is told that it is called."""
    description: Text = ""
    """A sentence or two for the inventory, and for the card that offers it."""
    type: Literal["basic", "dash", "active", "ultimate", "passive"]
    """Which of the five it is."""
    icon: SpriteRef = "arcana:icon_shard"
    """The sprite in its slot and beside its name."""
    mana_cost: float = Field(default=0, ge=0)
    """The mana that one use takes."""
    gauge_cost: int = Field(default=100, ge=0)
    """The gauge that one use of an ultimate takes."""
    hearts: tuple[Literal[1, 2, 3], ...] = ()
    """The hearts that the player must hold to use an ultimate."""
    cooldown: float = Field(default=0, ge=0)
    """How many seconds pass before it can be used again."""
    moves: tuple[Move, ...] = ()
    """A basic attack's combo, or the one move of an active skill or an ultimate."""
    dash_attack: Move | None = None
    """What a basic attack does straight out of a dash, in place of its combo's first move."""
    held: SpriteRef | None = None
    """What the player holds for a basic attack, if the weapon has no `held` of its own."""
    dash: Dash | None = None
    """How it moves the player, if it is a dash."""
    stats: HeroStats = HeroStats()
    """What a passive adds to the player's stats."""
    triggers: tuple[Trigger, ...] = Field(default=(), max_length=64)
    """What a passive sets off."""

    def move(self, index: int) -> Move | None:
        """One of its moves, counted from 0. The dash attack comes after the last."""
        return self.moves[index] if index < len(self.moves) else self.dash_attack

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
