"""The techniques that builds are made of: they seek foes out, use up statuses, or stay on the floor."""

import math

from pydantic import Field

from threehearts import TICKS_PER_SECOND, Content, Game, maths, ticks
from threehearts_arcana.kinds.skills import Figure, Skill, StatusRef, Technique, Use
from threehearts_arcana.kinds.statuses import Status
from threehearts_arcana.rules.monster_ai import Foe, can_be_hit, foes_of
from threehearts_arcana.rules.techniques import Harmful, Show, perform
from threehearts_arcana.state import Zone, run_of
from threehearts_art import SpriteRef
from threehearts_world import EffectRef, WorldState, current_grid, show_effect

_FLASH_TICKS = 4
_SKY = 70  # pixels above a foe
_TOO_NEAR_TO_LEAP = 16
_MOST_BURSTS = 16
_FAN = math.radians(50)


def quarry(game: Game) -> list[Foe]:
    """One that is won by an embrace is left in peace."""
    return [foe for foe in foes_of(game) if foe.entity.hp and can_be_hit(foe) and not foe.monster.embrace]


def _nearest_first(use: Use, reach: float, status: str | None) -> list[Foe]:
    def gap(foe: Foe) -> float:
        return math.dist(foe.entity.position, (use.x, use.y)) - foe.monster.radius

    found = (foe for foe in quarry(use.game) if gap(foe) <= reach and (not status or status in foe.mind.statuses))
    return sorted(found, key=gap)


class Chain(Harmful):
    """Strikes the nearest foes, leaping from each to the next, or falling on each from above."""

    count: int = Field(default=1, ge=1, le=16)
    range: float = Field(default=130, gt=0, le=2000)
    against: StatusRef | None = None
    """Only foes that bear this status are struck."""
    from_above: bool = False
    effect: EffectRef | None = None
    """Shown on each foe."""

    def most_hitboxes(self) -> int:
        return self.count

    def needs(self, content: Content) -> set[str]:
        return {self.against} if self.against else set()

    def run(self, use: Use) -> None:
        x, y, everyone = use.x, use.y, [foe.entity.uid for foe in foes_of(use.game)]
        for entity, _, _ in _nearest_first(use, self.range, self.against)[: self.count]:
            if self.from_above or math.dist((x, y), entity.position) < _TOO_NEAR_TO_LEAP:
                x, y = entity.x, entity.y - _SKY
            angle, length = maths.atan2(entity.y - y, entity.x - x), math.dist((x, y), entity.position)
            cut = self._cut(use, Zone(x, y, angle, length=length, width=16), _FLASH_TICKS)
            cut.struck = [uid for uid in everyone if uid != entity.uid]
            x, y = entity.position
            if self.effect:
                show_effect(use.game, self.effect, x, y - 6, -math.pi / 2)


class Detonate(Harmful):
    """A status bursts on each foe that bears it, for its damage once for each stack."""

    status: StatusRef
    range: float = Field(default=200, gt=0, le=2000)
    radius: float = Field(default=30, gt=0, le=2000)
    """Of each burst."""
    keeps: bool = False
    """The status is not used up."""
    effect: EffectRef | None = None
    """Shown on each foe."""

    def most_hitboxes(self) -> int:
        return _MOST_BURSTS

    def needs(self, content: Content) -> set[str]:
        return {self.status}

    def figures(self, game: Game, power: float, attack: float) -> list[Figure]:
        stacks = game.content.of(Status)[self.status].most_stacks > 1
        figures = super().figures(game, power, attack)
        return [figure._replace(key="arcana.figure.a_stack") for figure in figures] if stacks else figures

    def run(self, use: Use) -> None:
        for entity, _, mind in _nearest_first(use, self.range, self.status)[:_MOST_BURSTS]:
            ailment = mind.statuses[self.status] if self.keeps else mind.statuses.pop(self.status)
            cut = self._cut(use, Zone(entity.x, entity.y, use.angle, self.radius), _FLASH_TICKS)
            cut.multiplier *= ailment.stacks
            if self.effect:
                show_effect(use.game, self.effect, entity.x, entity.y - 8, -math.pi / 2)


class _Thing(Harmful):
    sprite: SpriteRef
    count: int = Field(default=1, ge=1, le=16)
    radius: float = Field(default=7, gt=0, le=200)
    lasts: float = Field(default=3, gt=0, le=30)

    def most_hitboxes(self) -> int:
        return self.count


class Seek(_Thing):
    """Projectiles that turn towards the nearest foe, and fly over walls."""

    speed: float = Field(default=220, ge=20, le=3000)

    def run(self, use: Use) -> None:
        for index in range(self.count):
            angle = use.angle + _FAN * (index - (self.count - 1) / 2)
            cut = self._cut(use, Zone(use.x, use.y, angle, self.radius), ticks(self.lasts))
            cut.speed, cut.sprite, cut.pierces, cut.seeks = self.speed / TICKS_PER_SECOND, self.sprite, False, True


class Orbit(_Thing):
    """Things that circle the player once a second, and can hit each foe once a turn."""

    distance: float = Field(default=30, ge=8, le=400)
    breaks_shots: bool = False

    def run(self, use: Use) -> None:
        for index in range(self.count):
            zone = Zone(*use.game.player.position, use.angle + math.tau * index / self.count, self.radius)
            cut = self._cut(use, zone, ticks(self.lasts))
            cut.speed, cut.sprite, cut.orbit, cut.breaks_shots = 1, self.sprite, self.distance, self.breaks_shots


class Lay(_Thing):
    """Leaves things on the floor in a row along the aim. Each hits the first foe that touches it."""

    spacing: float = Field(default=24, ge=0, le=400)

    def run(self, use: Use) -> None:
        row = Zone(use.x, use.y, use.angle)
        room = current_grid(use.game).reach(use.x, use.y, use.angle, self.spacing * self.count)
        for gone in (self.spacing * index for index in range(self.count)):
            if gone <= room:
                cut = self._cut(use, Zone(*row.point_at(gone), radius=self.radius), ticks(self.lasts))
                cut.sprite, cut.pierces, cut.lies = self.sprite, False, True


class Reflect(Harmful):
    """Turns the monsters' shots that are near into projectiles which seek foes."""

    sprite: SpriteRef
    radius: float = Field(default=60, gt=0, le=2000)

    def most_hitboxes(self) -> int:
        return _MOST_BURSTS

    def run(self, use: Use) -> None:
        run = run_of(use.game)
        flying = [blow for blow in run.blows if blow.motion == "shot" and blow.age >= blow.warning]
        near = [blow for blow in flying if math.dist(blow.zone.point_at(blow.front), (use.x, use.y)) <= self.radius]
        for blow in near[:_MOST_BURSTS]:
            run.blows.remove(blow)
            x, y = blow.zone.point_at(blow.front)
            cut = self._cut(use, Zone(x, y, blow.zone.angle + math.pi, 7), ticks(2))
            cut.speed, cut.sprite, cut.pierces, cut.seeks = 5, self.sprite, False, True
            show_effect(use.game, "arcana:shot_broken", x, y)


class Recast(Technique):
    """The blows of the last active skill go off again, towards the nearest foe."""

    strength: float = Field(default=0.5, gt=0, le=10)
    """What their damage is multiplied by."""

    def most_hitboxes(self) -> int:
        return 1

    def figures(self, game: Game, power: float, attack: float) -> list[Figure]:
        return [Figure("arcana.figure.strength", self.strength * power, is_share=True)]

    def run(self, use: Use) -> None:
        last = use.game.content.of(Skill).get(run_of(use.game).build.last_skill or "")
        if last and last.moves:
            blows = tuple(one for one in last.moves[0].techniques if isinstance(one, Harmful | Show))
            near = [foe.entity for foe in _nearest_first(use, math.inf, None)[:1]]
            angle = maths.atan2(near[0].y - use.y, near[0].x - use.x) if near else use.angle
            perform(use._replace(angle=angle, direct=False, power=use.power * self.strength), blows)


class Hasten(Technique):
    """Takes time off the cooldown of every active skill."""

    seconds: float = Field(gt=0, le=600)

    def gives(self, content: Content) -> set[str]:
        return {"cast"}

    def figures(self, game: Game, power: float, attack: float) -> list[Figure]:
        return [Figure("arcana.figure.sooner", self.seconds * power)]

    def run(self, use: Use) -> None:
        ready_at, skills = run_of(use.game).hero.ready_at, use.game.content.of(Skill)
        for id in [id for id in ready_at if id in skills and skills[id].type == "active"]:
            ready_at[id] = max(use.game.state(WorldState).time, ready_at[id] - ticks(self.seconds * use.power))


class Hone(Technique):
    """The player's next hit is critical."""

    def gives(self, content: Content) -> set[str]:
        return {"critical"}

    def run(self, use: Use) -> None:
        run_of(use.game).hero.sure_critical = True


class Ward(Technique):
    """The next attack that hits the player does no harm. It still sets off `hurt`. Wards do not add up."""

    def gives(self, content: Content) -> set[str]:
        return {"hurt"}

    def run(self, use: Use) -> None:
        build = run_of(use.game).build
        if not build.warded:
            build.warded = True
            show_effect(use.game, "arcana:ward_raised", use.game.player.x, use.game.player.y - 10)


VERBS = (Chain, Detonate, Seek, Orbit, Lay, Reflect, Recast, Hasten, Hone, Ward)
