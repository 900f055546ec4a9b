"""The `skills` kind, and the base of the techniques that a skill is made of."""

from abc import abstractmethod
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from threehearts import Content, Data, Flaw, Game, Record, Ref, Text, Verb
from threehearts_arcana.kinds.families import FamilyRef
from threehearts_arcana.kinds.tuning import SHARES, HeroStats, Rarity, Seconds, Ticks
from threehearts_arcana.state import ArcanaState
from threehearts_art import SoundRef, SpriteRef
from threehearts_world import EffectRef

MOST_TECHNIQUES = 64  # that go off at once
MOST_HITBOXES = 1024  # that one list makes, and that are out at one time
StatusRef = Annotated[str, Ref("statuses")]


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
    power: float = 1.0
    """What the rank of a memory multiplies its numbers by."""


class Figure(NamedTuple):
    """A number on a memory's card."""

    key: str
    """The key of a text with `{amount}` in it, and optionally `{name}`."""
    amount: float
    """The number."""
    name: str = ""
    """What stands for `{name}`."""
    is_share: bool = False
    """Whether it is shown as a percentage."""


def figures_of_stats(game: Game, stats: HeroStats, power: float) -> list[Figure]:
    return [
        Figure("arcana.figure.stat", value, game.text(f"arcana.stat.{name}"), name in SHARES)
        for name, value in stats.times(power).items()
    ]


def threads_of_stats(stats: HeroStats) -> set[str]:
    """The occasions that they make more frequent."""
    more = {"critical": stats.crit_chance, "cast": stats.mana_regen + stats.cooldown_reduction}
    return {occasion for occasion, amount in more.items() if amount > 0}


class Technique(Verb):
    """The family of verbs that skills, triggers and consumables are made of."""

    @abstractmethod
    def run(self, use: Use) -> None:
        """Do it, at the place and angle of `use`."""

    def most_hitboxes(self) -> int:
        """How many hitboxes it makes. A list of techniques that makes too many is refused when it loads."""
        return 0

    def figures(self, game: Game, power: float, attack: float) -> list[Figure]:
        """Its numbers that grow with `Use.power`, for a memory's card. A memory with none has only one rank."""
        return []

    def gives(self, content: Content) -> set[str]:
        """The statuses, elements and occasions that it brings about. Offers work out combinations from these."""
        return set()

    def needs(self, content: Content) -> set[str]:
        """Those without which it does nothing. A memory is offered only to a build that gives them."""
        return set()


def _few_enough(techniques: tuple[Technique, ...]) -> tuple[Technique, ...]:
    if (count := sum(technique.most_hitboxes() for technique in techniques)) > MOST_HITBOXES:
        raise ValueError(
            f"they make {count:,} hitboxes, and the limit is {MOST_HITBOXES:,}. Lower a count or a repeat."
        )
    return techniques


Techniques = Annotated[tuple[Technique, ...], Field(max_length=MOST_TECHNIQUES), AfterValidator(_few_enough)]


Occasion = Literal[
    "dash",
    "finisher",
    "cast",
    "perfect_dodge",
    "kill",
    "hurt",
    "hit",
    "critical",
    "room_cleared",
    "ultimate",
    "status",
    "pool",
    "fighting",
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
    status: StatusRef | None = None
    """For the occasion "status": the one that has just taken hold of a foe. Without it, any."""
    against: tuple[StatusRef, ...] = Field(default=(), max_length=8)
    """The foe must bear all of these."""
    stacks: int = Field(default=1, ge=1, le=99)
    """How many stacks of each it must bear."""
    foe_below: float = Field(default=1, ge=0, le=1)
    """The foe must have at most this share of its health left."""
    winding_up: bool = False
    """The foe must be making an attack."""
    after_dash: Seconds = 0
    """A dash must have begun within so many seconds."""
    walking: bool = False
    """The player must be walking."""
    in_pool: Annotated[str, Ref("pools")] | None = None
    """It must happen in a puddle of this pool."""
    every: int = Field(default=1, ge=1, le=1000)
    """With 3, it goes off on every third occasion that meets its conditions."""
    cooldown: float = Field(default=0, ge=0, le=3600)
    """How many seconds it then rests."""
    delay: float = Field(default=0, ge=0, le=10)
    """How many seconds its techniques wait."""
    at: Literal["there", "player"] = "there"
    """Whether they go off where it happened, which for a hit is the foe, or wherever the player is by then."""
    techniques: Annotated[Techniques, Field(min_length=1)]
    """What it does."""

    @model_validator(mode="after")
    def _fits_its_occasion(self) -> Self:
        if self.status and self.on != "status":
            raise Flaw("status", 'it goes only with "on": "status". To ask what a foe bears, use "against".')
        asked = {"against": self.against, "winding_up": self.winding_up, "foe_below": self.foe_below < 1}
        for field in (field for field, given in asked.items() if given):
            if self.on not in ("hit", "critical", "kill", "status"):
                raise Flaw(field, f'"{self.on}" happens to no foe. Use it on "hit", "critical", "kill" or "status".')
        return self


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
    family: FamilyRef | tuple[FamilyRef, FamilyRef] | None = None
    """A passive's family, or the two that a duo needs. One with none can come in any family's offer."""
    rarity: Rarity = "common"
    """How seldom a passive is offered."""
    line: Text = ""
    """What the player remembers, for the foot of a passive's card."""

    @property
    def families(self) -> tuple[str, ...]:
        """The ids in `family`: none, one or two."""
        return (self.family,) if isinstance(self.family, str) else self.family or ()

    @property
    def is_duo(self) -> bool:
        """Whether it needs two families."""
        return len(self.families) == 2

    def move(self, index: int) -> Move | None:
        """One of its moves, counted from 0. The dash attack comes after the last."""
        return self.moves[index] if index < len(self.moves) else self.dash_attack

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if self.family and self.type != "passive":
            raise Flaw("family", 'only a skill of type "passive" has one. Remove it.')
        if self.is_duo and len(set(self.families)) == 1:
            raise Flaw("family", "a duo needs two different families. Name another, or give this one without a list.")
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
