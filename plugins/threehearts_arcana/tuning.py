"""The `arcana_tuning` kind: the player's numbers and every number of the game's feel, in one record."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from threehearts import Content, Data, Flaw, Game, Record, Ref

SkillRef = Annotated[str, Ref("skills")]
Seconds = Annotated[float, Field(ge=0, le=60)]
Ticks = Annotated[int, Field(ge=0, le=600)]
ID = "arcana:standard"


class HeroStats(Data):
    """The player's stats, or what a passive adds to them."""

    max_hp: int = 0
    max_mana: int = 0
    mana_regen: float = 0  # a second
    attack: int = 0
    defense: int = 0
    crit_chance: float = 0
    crit_damage: float = 0


class PerfectDodge(Data):
    window: Seconds
    slow_scale: float = Field(gt=0, le=1)
    slow_duration: Seconds


class Gauge(Data):
    most: int = Field(gt=0)
    damage_dealt_per_point: int = Field(gt=0)
    damage_taken_per_point: int = Field(gt=0)
    perfect_dodge: int
    kill: int


class Tuning(Record):
    stats: HeroStats
    basic_attack: SkillRef
    dash: SkillRef
    starting_skills: tuple[SkillRef, ...] = Field(max_length=4)
    hurt_radius: float = Field(gt=0, le=16)
    safe_after_hit: Seconds
    input_buffer_ticks: Ticks
    combo_window: Seconds
    aim_assist_range: float = Field(ge=0)
    light_hit_stop_ticks: Ticks
    heavy_hit_stop_ticks: Ticks
    stagger: Seconds
    spawn_warning: Seconds
    most_attackers: int = Field(ge=1)
    perfect_dodge: PerfectDodge
    gauge: Gauge
    share_lost_on_defeat: float = Field(ge=0, le=1)

    def check(self, content: Content) -> Iterator[Flaw]:
        slots = [("basic_attack", self.basic_attack, "basic"), ("dash", self.dash, "dash")]
        slots += [(f"starting_skills.{index}", id, "active") for index, id in enumerate(self.starting_skills)]
        for path, id, type in slots:
            if content["skills"][id].type != type:
                yield Flaw(path, f'"{id}" cannot go here. Name a skill of type "{type}".')


def tuning(game: Game) -> Tuning:
    return game.content.of(Tuning)[ID]
