"""The `arcana_tuning` kind: the player's numbers and every number of the game's feel, in one record."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from threehearts import Content, Data, Flaw, Game, Record, Ref, round_half_up

SkillRef = Annotated[str, Ref("skills")]
Seconds = Annotated[float, Field(ge=0, le=60)]
Ticks = Annotated[int, Field(ge=0, le=600)]
Rarity = Literal["common", "uncommon", "rare", "epic", "legendary"]
ID = "arcana:standard"


def _ascending(span: tuple[int, int]) -> tuple[int, int]:
    if not 0 <= span[0] <= span[1] <= 500:
        raise ValueError("is [fewest, most], from 0 to 500, like [1, 3].")
    return span


Span = Annotated[tuple[int, int], AfterValidator(_ascending)]


_WHOLE = ("max_hp", "max_mana", "attack", "defense")
SHARES = ("crit_chance", "crit_damage", "move_speed", "attack_bonus", "cooldown_reduction", "weapon_damage")


class HeroStats(Data):
    """The player's stats, or what a passive adds to them."""

    max_hp: int = 0
    """The most hit points."""
    max_mana: int = 0
    """The most mana."""
    mana_regen: float = 0
    """The mana that returns in a second."""
    attack: int = 0
    """It is added to the damage of each hit."""
    defense: int = 0
    """It lessens the damage taken. 100 halves it."""
    crit_chance: float = 0
    """How likely a hit is to be critical, from 0 to 1."""
    crit_damage: float = 0
    """What a critical hit's damage is multiplied by."""
    move_speed: float = 0
    """The share by which walking is faster."""
    attack_bonus: float = 0
    """The share by which `attack` is greater."""
    cooldown_reduction: float = 0
    """The share by which cooldowns are shorter."""
    weapon_damage: float = 0
    """The share by which the weapon's own hits deal more. Skills and memories do not gain from it."""

    def times(self, power: float) -> dict[str, float]:
        """The stats that are not 0, multiplied by the power of a rank. Whole numbers stay whole."""
        return {
            name: round_half_up(value * power) if name in _WHOLE else value * power for name, value in self if value
        }

    @property
    def total_attack(self) -> float:
        """The attack with its bonus."""
        return self.attack * (1 + self.attack_bonus)


class PerfectDodge(Data):
    window: Seconds
    slow_scale: float = Field(gt=0, le=1)
    slow_duration: Seconds


class Allowance(Data):
    """A cap on how fast points of gauge are earned."""

    a_second: float = Field(ge=0, le=1000)
    at_once: int = Field(ge=0, le=10_000)
    """How many can be earned in one moment, after a pause."""


class Gauge(Data):
    most: int = Field(gt=0)
    damage_dealt_per_point: int = Field(gt=0)
    damage_taken_per_point: int = Field(gt=0)
    perfect_dodge: int
    kill: int
    from_blows: Allowance | None = None
    """The cap on what damage earns, dealt or taken."""
    in_all: Allowance | None = None
    """The cap on everything but consumables and rules."""


class Healing(Data):
    uses: int = Field(default=3, ge=0, le=1000)
    """How many healing items a chapter allows."""
    seconds: Seconds = 0.8
    """How long one takes."""
    pace: float = Field(default=0.4, ge=0, le=1)
    """The share of walking speed that is left meanwhile."""
    mending: float = Field(default=0.5, ge=0, le=1000)
    """The share of full health that memories, skills and equipment can restore in a chapter, all together."""


Weight = Annotated[float, Field(gt=0, le=1000)]


class Memories(Data):
    most: int = Field(default=8, ge=1, le=64)
    """How many a run holds."""
    rank_power: tuple[Annotated[float, Field(ge=0.1, le=100)], ...] = Field(default=(1,), min_length=1, max_length=5)
    """What each rank multiplies a memory's numbers by."""
    weights: Mapping[Rarity, Weight] = {}
    """How likely a new memory of each rarity is to be offered."""
    duo_weight: Weight = 1
    """The same for a duo that the build has opened."""
    deepening_weight: Weight = 1
    """The same for a memory that is held."""
    kin_favour: Weight = 1
    """It multiplies the weight of a memory whose family is held."""
    rich_favour: Weight = 1
    """In a rich offer, it multiplies the weight of all that are not common."""
    redraw_price: int = Field(default=0, ge=0, le=1_000_000)
    """In gold. It is multiplied by the chapter's number, and is that much more for each redraw in the chapter."""


class Lava(Data):
    damage: int = Field(ge=0)
    every: float = Field(gt=0)


class Power(Data):
    hp: float = Field(gt=0)
    damage: float = Field(gt=0)


class NewGamePlus(Data):
    """Every monster is brought from its own chapter's power up to that of the cycle."""

    chapter_power: tuple[Power, ...] = Field(min_length=1)
    first_cycle: Power
    growth_a_chapter: float = Field(ge=0)
    growth_a_cycle: float = Field(ge=0)
    echo_delay: Seconds


class Tuning(Record):
    named_by_code = (("arcana_tuning", ID),)

    stats: HeroStats
    basic_attack: SkillRef
    dash: SkillRef
    starting_skills: tuple[SkillRef, ...] = Field(max_length=4)
    hurt_radius: float = Field(gt=0, le=16)
    safe_after_hit: Seconds
    input_buffer_ticks: Ticks
    combo_window: Seconds
    dash_attack_window: Seconds = 0.12
    """An attack that begins this soon after a dash has ended is the weapon's dash attack."""
    aim_assist_range: float = Field(ge=0)
    light_hit_stop_ticks: Ticks
    heavy_hit_stop_ticks: Ticks
    stagger: Seconds
    spawn_warning: Seconds
    most_attackers: int = Field(ge=1)
    perfect_dodge: PerfectDodge
    gauge: Gauge
    healing: Healing = Healing()
    item_rest: Seconds = 8
    """How long a consumable that does not heal waits before another of its sort can be used."""
    memories: Memories = Memories()
    hearts: tuple[Annotated[str, Ref("items")], ...] = Field(min_length=3, max_length=3)
    status_share: Mapping[Literal["normal", "elite", "boss"], Annotated[float, Field(ge=0)]]
    """The share of a stun's length, and of damage by share of health, that each type of monster takes."""
    lava: Lava
    pit_warning: Seconds
    """Only an attack announced for this long can push the player into a pit."""
    group_chance: float = Field(default=0.75, ge=0, le=1)
    """How likely the first monster of a wave is to bring one of its groups."""
    most_minions: int = Field(ge=0, le=500)
    sell_share: float = Field(ge=0, le=1)
    new_game_plus: NewGamePlus
    share_lost_on_defeat: float = Field(ge=0, le=1)
    memories_offered: int = Field(default=3, ge=1, le=5)
    """How many passives the player chooses among."""
    picks_on_return: int = Field(ge=0, le=10)
    """For each earlier chapter, on entering one with no memories."""
    low_health: float = Field(ge=0, le=1)

    def check(self, content: Content) -> Iterator[Flaw]:
        slots = [("basic_attack", self.basic_attack, "basic"), ("dash", self.dash, "dash")]
        slots += [(f"starting_skills.{index}", id, "active") for index, id in enumerate(self.starting_skills)]
        for path, id, type in slots:
            if content["skills"][id].type != type:
                yield Flaw(path, f'"{id}" cannot go here. Name a skill of type "{type}".')


def tuning(game: Game) -> Tuning:
    return game.content.of(Tuning)[ID]
