"""What spells do: the built-in kinds of magic, and how a load of spells goes off."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from pydantic import Field

from threehearts import Game, maths, round_half_up, ticks
from threehearts_alchemy.kinds.materials import MaterialRef
from threehearts_alchemy.kinds.spells import Casting, Magic, Spell
from threehearts_alchemy.kinds.units import Place
from threehearts_alchemy.rules.barrier import absorb, raise_barrier
from threehearts_alchemy.rules.bodies import bodies, is_shielded, middle_of
from threehearts_alchemy.rules.finds import mine
from threehearts_alchemy.rules.fixtures import break_fixtures
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.lures import make_din, make_glare
from threehearts_alchemy.rules.roof_falls import strain_roof
from threehearts_alchemy.rules.seals import cut, room_to_cut, seal_between
from threehearts_alchemy.state import Flesh, Missile, run_of
from threehearts_world import hit_stop, hurt, show_effect

_TOSS_SPEED, _TOSS_SECONDS = 230, 1.6
_DEBRIS_SPEED = 1.5  # times that at which a blast pushes a body
_BITE, _SOFTER = 4, 4  # A bore's step in pixels, and how much further it goes in powder.
_LOUDNESS = {"solid": 1, "powder": 0.4}


def release(game: Game, load: Sequence[str], at: Place, angle: float) -> None:
    """Set off the spells with those ids at a place in pixels, pointing at an angle. An unknown id is passed over."""
    for id in load:
        if spell := game.content.of(Spell).get(id):
            game.guarded(spell.magic.go_off, game, Casting(spell, at, angle))
            if spell.effect:
                show_effect(game, spell.effect, *at, angle)


def _launch(game: Game, casting: Casting, speed: float, seconds: float, damage: int, arcs: bool) -> None:
    spell, (x, y), angle, load = casting
    vx, vy, life = maths.cos(angle) * speed, maths.sin(angle) * speed, round(ticks(seconds))
    run_of(game).missiles.append(
        Missile(x, y, vx, vy, life, game.player.uid, spell.id, spell.color, damage, arcs, list(load))
    )


def toss(game: Game, casting: Casting) -> None:
    """How spells travel that have no carrier."""
    _launch(game, casting, _TOSS_SPEED, _TOSS_SECONDS, 0, arcs=True)


class Bolt(Magic):
    """Flies straight, and ends at what it hits."""

    carries = True
    damage: int = Field(default=15, ge=0)
    speed: float = Field(default=420, gt=0, le=1200)
    reach: float = Field(default=280, gt=0, le=2000)
    homing: float = Field(default=0, ge=0, le=3600)
    """How many degrees a second it turns towards the nearest creature within its reach."""

    def go_off(self, game: Game, casting: Casting) -> None:
        _launch(game, casting, self.speed, self.reach / self.speed, self.damage, arcs=False)


class Bore(Magic):
    """Cuts a tunnel from the first ground within reach, and ends at its far end."""

    carries = True
    reach: float = Field(gt=0, le=400)
    depth: float = Field(gt=0, le=400)
    radius: float = Field(gt=0, le=100)

    def go_off(self, game: Game, casting: Casting) -> None:
        matter, (x, y) = matter_of(game), casting.at
        cos, sin = maths.cos(casting.angle), maths.sin(casting.angle)

        def meets_ground(far: int) -> bool:
            asides = (0, -self.radius / 2, self.radius / 2)
            return any(matter.is_ground(x + cos * far - sin * aside, y + sin * far + cos * aside) for aside in asides)

        start = next((far for far in range(0, int(self.reach), 2) if meets_ground(far)), self.reach) - self.radius / 2
        far, left, loudness, end = start, self.depth, 0.0, casting.at
        dug: Counter[str] = Counter()
        while left >= 0 and not seal_between(game, y, y + sin * far):
            end = (x + cos * far, y + sin * far)
            ahead = matter.material_at(end[0] + cos * self.radius, end[1] + sin * self.radius)
            dug.update(cut(game, *end, self.radius))
            loudness = max(loudness, _LOUDNESS.get(ahead.state, 0) if ahead else 0)
            far, left = far + _BITE, left - _BITE / (_SOFTER if ahead and ahead.state == "powder" else 1)
        make_din(game, game.player, run_of(game).hero, end, loudness)
        if loudness:
            strain_roof(game, game.player, run_of(game).hero)
        mine(game, run_of(game).hero, game.player, dug)
        break_fixtures(game, end, self.radius)
        if casting.spell.effect:
            show_effect(game, casting.spell.effect, x + cos * start, y + sin * start, casting.angle + math.pi)
        release(game, casting.load, end, casting.angle)


class Ward(Magic):
    """Takes the damage of gas, fire, charges and blows until it breaks, and ends where the player stands."""

    carries = True
    duration: float = Field(gt=0, le=600)
    strength: float = Field(default=40, gt=0, le=100_000)
    """How much damage it stops."""
    recovery: float = Field(default=10, ge=0, le=600)
    """The seconds without a barrier after which the next is whole. One cast sooner is shorter and thinner."""

    def go_off(self, game: Game, casting: Casting) -> None:
        make_glare(game, game.player, run_of(game).hero)
        raise_barrier(run_of(game).hero, self.duration, self.strength, self.recovery)
        at = middle_of(game, game.player)
        if casting.spell.effect:
            show_effect(game, casting.spell.effect, *at)
        release(game, casting.load, at, casting.angle)


class Blast(Magic):
    """Breaks ground and hurts every body near it, its caster too."""

    radius: float = Field(gt=0, le=200)
    damage: int = Field(ge=0)
    push: float = Field(default=220, ge=0, le=600)
    leaves: MaterialRef | None = None
    cells: int = Field(default=60, gt=0, le=2000)

    def go_off(self, game: Game, casting: Casting) -> None:
        matter, reach = matter_of(game), self.radius * 1.6
        matter.blast(*casting.at, room_to_cut(game, casting.at[1], self.radius), self.push * _DEBRIS_SPEED)
        make_din(game, game.player, run_of(game).hero, casting.at, _LOUDNESS["solid"])
        if self.leaves:
            matter.pour(*casting.at, self.leaves, self.cells)
        break_fixtures(game, casting.at, reach)
        hit_stop(game, 3)
        for entity in bodies(game):
            x, y = middle_of(game, entity)
            far = math.dist((x, y), casting.at)
            force, flesh = min(1, 1.5 * (1 - far / reach)), game.component(entity, Flesh)
            shielded, damage = is_shielded(game, entity), round_half_up(absorb(game, entity, self.damage * force))
            if far < reach and (damage or not shielded):
                flesh.vx += (x - casting.at[0]) / max(far, 1) * self.push * force
                flesh.vy += ((y - casting.at[1]) / max(far, 1) - 0.5) * self.push * force
                hurt(game, entity, damage, game.player, "attack", casting.spell.id)


class Pour(Magic):
    """Makes a material."""

    material: MaterialRef
    cells: int = Field(gt=0, le=2000)

    def go_off(self, game: Game, casting: Casting) -> None:
        matter_of(game).pour(*casting.at, self.material, self.cells)


class Split(Magic):
    """Sends its carrier several ways at once, each with the whole load."""

    ways: int = Field(default=3, ge=2, le=8)
    spread: float = Field(default=30, gt=0, le=360)
    """Degrees."""

    def turns(self) -> Sequence[float]:
        return [math.radians(self.spread) * (way / (self.ways - 1) - 0.5) for way in range(self.ways)]

    def go_off(self, game: Game, casting: Casting) -> None:
        """It has done its work by now."""


VERBS = (Bolt, Bore, Ward, Blast, Pour, Split)
