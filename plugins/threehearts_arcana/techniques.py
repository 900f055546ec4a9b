"""What skills do. Swings, active skills and passives are all built from these."""

import math
from abc import abstractmethod
from typing import Literal, NamedTuple

from pydantic import Field

from threehearts import TICKS_PER_SECOND, Color, Game, Verb, ticks
from threehearts_arcana.state import Cut, run_of
from threehearts_arcana.zones import Zone
from threehearts_art import SpriteRef
from threehearts_world import EffectRef, current_grid, heal, show_effect

_STRIKE_TICKS = 4


class Use(NamedTuple):
    """One use of a skill: where it happens, and which way it points."""

    game: Game
    skill: str
    x: float
    y: float
    angle: float


class Technique(Verb):
    @abstractmethod
    def run(self, use: Use) -> None: ...


class _Harmful(Technique):
    damage: float = Field(ge=0)
    multiplier: float = Field(default=1, ge=0)
    knockback: float = Field(default=8, ge=0, le=400)
    heavy: bool = False  # A longer hit-stop, and it interrupts normal monsters.
    color: Color = "#faf8f1"

    def _cut(self, use: Use, zone: Zone, lasts: float) -> Cut:
        cut = Cut(
            use.skill,
            zone,
            self.damage,
            self.multiplier,
            lasts,
            knockback=self.knockback,
            heavy=self.heavy,
            color=self.color,
        )
        run_of(use.game).cuts.append(cut)
        return cut


class Strike(_Harmful):
    """Hits everything in a cone, or with the default `arc` all round."""

    radius: float = Field(gt=0, le=2000)
    arc: float = Field(default=360, gt=0, le=360)
    delay: float = Field(default=0, ge=0, le=10)
    backhand: bool = False
    breaks_shots: bool = False

    def run(self, use: Use) -> None:
        cut = self._cut(use, Zone(use.x, use.y, use.angle, self.radius, arc=math.radians(self.arc)), _STRIKE_TICKS)
        cut.age, cut.backhand, cut.breaks_shots = -ticks(self.delay), self.backhand, self.breaks_shots


class Bolt(_Harmful):
    """A projectile that flies until a wall or its range stops it."""

    sprite: SpriteRef
    radius: float = Field(default=6, gt=0, le=200)
    range: float = Field(default=240, gt=0, le=2000)
    speed: float = Field(default=360, ge=20, le=3000)
    pierces: bool = False

    def run(self, use: Use) -> None:
        speed, reach = self.speed / TICKS_PER_SECOND, current_grid(use.game).reach(use.x, use.y, use.angle, self.range)
        cut = self._cut(use, Zone(use.x, use.y, use.angle, self.radius), max(1, reach / speed))
        cut.speed, cut.sprite, cut.pierces = speed, self.sprite, self.pierces


class Restore(Technique):
    """Gives back hit points or mana."""

    hp: int = Field(default=0, ge=0)
    mana: float = Field(default=0, ge=0)

    def run(self, use: Use) -> None:
        heal(use.game, use.game.player, self.hp)
        run_of(use.game).hero.mana += self.mana  # Regeneration holds it to the most.


class Refresh(Technique):
    """Ends the cooldown of every skill of one type."""

    skills: Literal["active", "dash"] = "active"

    def run(self, use: Use) -> None:
        hero, skills = run_of(use.game).hero, use.game.content["skills"]
        hero.ready_at = {id: at for id, at in hero.ready_at.items() if id in skills and skills[id].type != self.skills}


class Show(Technique):
    """Shows an effect, with its sound."""

    effect: EffectRef

    def run(self, use: Use) -> None:
        show_effect(use.game, self.effect, use.x, use.y - 6, use.angle)


VERBS = (Strike, Bolt, Restore, Refresh, Show)
