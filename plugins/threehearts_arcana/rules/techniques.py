"""What skills do. Swings, active skills and passives are all built from these."""

import math
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from threehearts import TICKS_PER_SECOND, Color, Content, Game, Ref, maths, round_half_up, ticks
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.pools import Element
from threehearts_arcana.kinds.skills import MOST_HITBOXES, Figure, Technique, Use, figures_of_stats, threads_of_stats
from threehearts_arcana.kinds.tuning import HeroStats
from threehearts_arcana.rules.gauge import charge_gauge, earn_gauge
from threehearts_arcana.rules.healing import mend
from threehearts_arcana.rules.walls import stop_at_walls
from threehearts_arcana.state import Boon, Cut, Zone, run_of
from threehearts_art import SpriteRef
from threehearts_world import EffectRef, avatar, current_grid, heal, show_effect

_STRIKE_TICKS = 4
_ARMS_LENGTH, _RAYS = 72, 64  # A strike that reaches further stops at walls.


class Harmful(Technique):
    """What all techniques that make hitboxes share."""

    damage: float = Field(ge=0)
    multiplier: float = Field(default=1, ge=0)
    knockback: float = Field(default=8, ge=-400, le=400)
    """Negative pulls."""
    heavy: bool = False
    """A longer hit-stop, and it interrupts normal monsters."""
    inflicts: Annotated[str, Ref("statuses")] | None = None
    stacks: int = Field(default=1, ge=1, le=99)
    """How many doses of that status it gives."""
    element: Element | None = None
    color: Color = "#faf8f1"

    def figures(self, game: Game, power: float, attack: float) -> list[Figure]:
        return [Figure("arcana.figure.damage", (self.damage + attack) * self.multiplier * power)]

    def gives(self, content: Content) -> set[str]:
        return {thread for thread in (self.inflicts, self.element) if thread}

    def _cut(self, use: Use, zone: Zone, lasts: float) -> Cut:
        cut = Cut(
            use.skill,
            zone,
            self.damage,
            self.multiplier * use.power,
            lasts,
            knockback=self.knockback,
            heavy=self.heavy,
            color=self.color,
            stacks=self.stacks,
        )
        cut.inflicts, cut.element, cut.direct = self.inflicts, self.element, use.direct
        run_of(use.game).cuts.append(cut)
        return cut


class Strike(Harmful):
    """Hits everything in a disc, a cone or a line, once or in pulses."""

    radius: float = Field(default=0, ge=0, le=2000)
    arc: float = Field(default=360, gt=0, le=360)
    length: float = Field(default=0, ge=0, le=2000)
    width: float = Field(default=16, gt=0, le=2000)
    offset: float = Field(default=0, ge=-2000, le=2000)
    delay: float = Field(default=0, ge=0, le=10)
    repeat: int = Field(default=1, ge=1, le=60)
    interval: float = Field(default=0.3, gt=0, le=10)
    backhand: bool = False
    breaks_shots: bool = False

    @model_validator(mode="after")
    def _has_a_shape(self) -> Self:
        if not (self.radius or self.length):
            raise ValueError('needs a "radius" or a "length".')
        return self

    def most_hitboxes(self) -> int:
        return self.repeat

    def run(self, use: Use) -> None:
        heading = use.angle if self.offset >= 0 else use.angle + math.pi
        ahead = current_grid(use.game).reach(use.x, use.y, heading, abs(self.offset)) if self.offset else 0
        x, y = use.x + maths.cos(heading) * ahead, use.y + maths.sin(heading) * ahead
        zone = Zone(x, y, use.angle, self.radius, arc=math.radians(self.arc), length=self.length, width=self.width)
        if max(self.radius, self.length) > _ARMS_LENGTH:
            zone = stop_at_walls(current_grid(use.game), zone, _RAYS)
        for pulse in range(self.repeat):
            cut = self._cut(use, replace(zone), _STRIKE_TICKS)
            cut.age, cut.breaks_shots = -ticks(self.delay + pulse * self.interval), self.breaks_shots
            cut.backhand, cut.direct = self.backhand != bool(pulse % 2), use.direct and not pulse


class Bolt(Harmful):
    """Projectiles that fly until a wall or their range stops them."""

    sprite: SpriteRef
    count: int = Field(default=1, ge=1, le=64)
    spacing: float = 15
    radius: float = Field(default=6, gt=0, le=200)
    range: float = Field(default=240, gt=0, le=2000)
    speed: float = Field(default=360, ge=20, le=3000)
    pierces: bool = False
    returns: bool = False
    """It flies back to the player, and can hit each foe again on the way."""

    def most_hitboxes(self) -> int:
        return self.count

    def run(self, use: Use) -> None:
        speed, grid = self.speed / TICKS_PER_SECOND, current_grid(use.game)
        for index in range(self.count):
            angle = use.angle + math.radians(self.spacing) * (index - (self.count - 1) / 2)
            lasts = max(1, grid.reach(use.x, use.y, angle, self.range) / speed)
            cut = self._cut(use, Zone(use.x, use.y, angle, self.radius), lasts)
            cut.speed, cut.sprite, cut.pierces = speed, self.sprite, self.pierces
            cut.returns = self.returns


class Restore(Technique):
    """Gives back hit points, mana or gauge, and may cure every status."""

    hp: int = Field(default=0, ge=0)
    mana: float = Field(default=0, ge=0)
    gauge: int = Field(default=0, ge=0)
    cures: bool = False

    def figures(self, game: Game, power: float, attack: float) -> list[Figure]:
        amounts = {"hp": round_half_up(self.hp * power), "mana": self.mana * power}
        amounts["gauge"] = round_half_up(self.gauge * power)
        return [Figure(f"arcana.figure.{name}", amount) for name, amount in amounts.items() if amount]

    def gives(self, content: Content) -> set[str]:
        return {"cast"} if self.mana else set()

    def run(self, use: Use) -> None:
        game, hero = use.game, run_of(use.game).hero
        hp, gauge = round_half_up(self.hp * use.power), round_half_up(self.gauge * use.power)
        item = game.content.of(Item).get(use.skill)
        if use.skill in game.content["skills"] or (item and not item.use):  # These could go on for ever.
            mend(game, hp)
            earn_gauge(game, gauge)
        else:
            heal(game, game.player, hp)
            charge_gauge(game, gauge)
        hero.mana += self.mana * use.power  # Regeneration holds it to the most.
        if self.cures:
            hero.statuses.clear()


class Buff(Technique):
    """Adds to the player's stats for a while. The same skill's buff is renewed, not stacked."""

    stats: HeroStats
    duration: float = Field(gt=0, le=3600)

    def figures(self, game: Game, power: float, attack: float) -> list[Figure]:
        return figures_of_stats(game, self.stats, power)

    def gives(self, content: Content) -> set[str]:
        return threads_of_stats(self.stats)

    def run(self, use: Use) -> None:
        hero, stats = run_of(use.game).hero, self.stats.times(use.power)
        hero.boons = [boon for boon in hero.boons if (boon.skill, boon.stats.keys()) != (use.skill, stats.keys())]
        hero.boons.append(Boon(stats, ticks(self.duration), use.skill))


class Guard(Technique):
    """No attack can hit the player for a while."""

    duration: float = Field(gt=0, le=60)

    def figures(self, game: Game, power: float, attack: float) -> list[Figure]:
        return [Figure("arcana.figure.guard", self.duration * power)]

    def run(self, use: Use) -> None:
        hero = run_of(use.game).hero
        hero.guarded_for = max(hero.guarded_for, ticks(self.duration * use.power))


class Blink(Technique):
    """Moves the player at once along the aim, or backwards, to the farthest firm ground."""

    distance: float = Field(ge=-1000, le=1000)

    def run(self, use: Use) -> None:
        grid, player, radius = current_grid(use.game), use.game.player, avatar(use.game).radius
        heading = use.angle if self.distance >= 0 else use.angle + math.pi
        for gone in range(int(grid.reach(player.x, player.y, heading, abs(self.distance), radius)), 0, -2):
            x, y = player.x + maths.cos(heading) * gone, player.y + maths.sin(heading) * gone
            if grid.fits(x, y, radius):
                show_effect(use.game, "arcana:dash", player.x, player.y, heading + math.pi)
                player.position = (x, y)
                return


class Refresh(Technique):
    """Ends the cooldown of every skill of one type."""

    skills: Literal["active", "dash"] = "active"

    def gives(self, content: Content) -> set[str]:
        return {"dash" if self.skills == "dash" else "cast"}

    def run(self, use: Use) -> None:
        hero, skills = run_of(use.game).hero, use.game.content["skills"]
        hero.ready_at = {id: at for id, at in hero.ready_at.items() if id in skills and skills[id].type != self.skills}


class Show(Technique):
    """Shows an effect, with its sound."""

    effect: EffectRef
    offset: float = 0

    def run(self, use: Use) -> None:
        x, y = use.x + maths.cos(use.angle) * self.offset, use.y + maths.sin(use.angle) * self.offset
        show_effect(use.game, self.effect, x, y - 6, use.angle)


VERBS = (Strike, Bolt, Restore, Buff, Guard, Blink, Refresh, Show)


def perform(use: Use, techniques: tuple[Technique, ...]) -> None:
    for technique in techniques:
        if len(run_of(use.game).cuts) < MOST_HITBOXES or not technique.most_hitboxes():
            use.game.guarded(technique.run, use)
