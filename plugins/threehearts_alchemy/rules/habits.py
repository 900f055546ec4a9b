"""What creatures do besides attacking: the words that `habits` is written in."""

from __future__ import annotations

import math
from typing import Annotated

from pydantic import Field

from threehearts import Game, ticks
from threehearts_alchemy.kinds.caves import CreatureRef, Spill
from threehearts_alchemy.kinds.creatures import spawn_creature
from threehearts_alchemy.kinds.materials import MaterialRef
from threehearts_alchemy.kinds.units import CELL, METRE
from threehearts_alchemy.rules.barrier import BARRIER_RADIUS, absorb
from threehearts_alchemy.rules.beings import Being, Conduct
from threehearts_alchemy.rules.bodies import FEELS_EVERY, TICK, box_of, middle_of
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.wand import gain_mana
from threehearts_alchemy.state import Flesh
from threehearts_ui import Rect
from threehearts_world import popup, show_effect

Seconds = Annotated[float, Field(ge=0.05, le=600)]
Metres = Annotated[float, Field(ge=-32, le=32)]
Haste = Annotated[float, Field(gt=0, le=5)]
_SNIFFS_EVERY, _ARRIVED = 40, 14
_SNIFFS = [
    (dx * far, dy * far) for far in (24, 48, 80) for dx, dy in ((0, 1), (1, 0.4), (-1, 0.4), (1, -0.4), (-1, -0.4))
]


class Shed(Conduct):
    """Leaves a material wherever it goes."""

    spill: Spill
    every: Seconds
    above: float = Field(default=2, ge=0, le=128)
    """How many pixels above its feet."""

    def act(self, game: Game, being: Being) -> None:
        if being.every(ticks(self.every)):
            x, y = being.entity.x, being.entity.y - self.above
            matter_of(game).pour(x, y, self.spill.material, self.spill.cells, forceful=False)


class Graze(Conduct):
    """Swallows a material that is near, and gives it all back when it dies."""

    material: MaterialRef
    cells: int = Field(gt=0, le=200)
    """How many it takes in each tenth of a second."""
    holds: int | None = Field(default=None, gt=0, le=2000)
    """How many fill it. Without it, the cells are destroyed, and it does not go looking for more."""
    reach: float = Field(default=8, ge=0, le=64)
    """How many pixels beyond its body."""

    def act(self, game: Game, being: Being) -> None:
        mind, matter = being.flesh.mind, matter_of(game)
        room = self.cells if self.holds is None else min(self.cells, self.holds - mind.belly)
        if room <= 0 or mind.master:
            return
        if self.holds and being.every(_SNIFFS_EVERY):
            x, y = being.middle
            found = (
                at
                for at in ((x + dx, y + dy) for dx, dy in _SNIFFS)
                if (there := matter.material_at(*at)) and there.id == self.material and matter.in_sight((x, y), at)
            )
            mind.scent = next(found, None)
        being.goal = mind.scent or being.goal
        if being.every(FEELS_EVERY):
            box, far = box_of(game, being.entity), self.reach
            mouth = Rect.from_edges(box.left - far, box.top - far, box.right + far, box.bottom + far)
            if any(one.id == self.material for one in matter.touching(mouth)):
                mind.belly += matter.take(mouth, self.material, room) * bool(self.holds)
                if being.every(5 * FEELS_EVERY):
                    show_effect(game, "alchemy:gulp" if self.holds else "alchemy:quench", *being.middle)

    def perish(self, game: Game, being: Being) -> None:
        if self.holds and (cells := min(being.flesh.mind.belly, self.holds)):
            matter_of(game).pour(*being.middle, self.material, cells)


class Flinch(Conduct):
    """Lets a material fall whenever it is shot."""

    spill: Spill

    def parries(self, game: Game, being: Being, heading: float) -> bool:
        matter_of(game).pour(being.entity.x, being.entity.y - CELL, self.spill.material, self.spill.cells)
        return False


class Shell(Conduct):
    """Missiles glance off its front, unless it is reeling."""

    def parries(self, game: Game, being: Being, heading: float) -> bool:
        return heading != being.flesh.facing and not being.flesh.mind.reeling


class Heed(Conduct):
    """Goes to the player's last noise: a dig, a blast, or a missile that struck the ground."""

    hearing: float = Field(gt=0, le=1000)
    """From how many pixels."""
    memory: Seconds
    """For how many seconds a noise draws it."""
    haste: Haste = 1
    spill: Spill | None = None
    """What it drops when it gets there."""
    leaves: bool = False
    """Whether it goes away for good once it has heard nothing for as long as its memory."""

    def act(self, game: Game, being: Being) -> None:
        din, mind, matter = being.hero.din, being.flesh.mind, matter_of(game)
        fresh = being.now - din.at < ticks(self.memory)
        if not (din.place and fresh and math.dist(being.middle, din.place) < self.hearing):
            mind.unheard += 1
            if self.leaves and mind.unheard > ticks(self.memory):
                show_effect(game, "alchemy:withdraw", *being.middle)
                game.despawn(being.entity)
            return
        mind.unheard = being.now - din.at
        if mind.heeded == din.at:
            return
        being.goal, being.haste, being.busy = din.place, self.haste, self.spill is not None
        arrived = math.dist(being.middle, din.place) < _ARRIVED
        if arrived or (self.spill and being.flesh.submerged):  # A shot goes on to the bed of a pool.
            mind.heeded = din.at
            if self.spill:
                matter.pour(*(din.place if arrived else being.entity.position), self.spill.material, self.spill.cells)


class Sap(Conduct):
    """Fastens on a barrier and drinks it. Killed while it is fed, it gives mana, and makes the next barrier whole."""

    reach: float = Field(gt=0, le=1000)
    """From how many pixels a barrier draws it."""
    haste: Haste = 2
    drain: float = Field(gt=0, le=1000)
    """The strength that it takes in each second."""
    holds: int = Field(gt=0, le=2000)
    mana: float = Field(default=0, ge=0, le=100)
    """For each point in its belly."""

    def act(self, game: Game, being: Being) -> None:
        at, mind = middle_of(game, being.quarry), being.flesh.mind
        if not being.hero.barrier or (far := math.dist(being.middle, at)) > self.reach:
            return
        share = BARRIER_RADIUS / max(far, 1)
        being.goal = (at[0] + (being.middle[0] - at[0]) * share, at[1] + (being.middle[1] - at[1]) * share)
        being.haste, being.busy = self.haste, True
        if far < BARRIER_RADIUS + _ARRIVED and being.every(FEELS_EVERY):
            sip = math.ceil(self.drain * FEELS_EVERY * TICK)
            absorb(game, being.quarry, sip)
            mind.belly = min(self.holds, mind.belly + sip)
            show_effect(game, "alchemy:sap", *being.middle)

    def perish(self, game: Game, being: Being) -> None:
        if belly := being.flesh.mind.belly:
            gained, being.hero.ward.worn = gain_mana(game, being.hero, belly * self.mana), 0
            popup(game, f"+{round(gained)}", being.quarry.x, being.quarry.y - 30, "#62aef0")
            show_effect(game, "alchemy:ward", *middle_of(game, being.quarry))


class Summon(Conduct):
    """Keeps a creature at each of some posts. Those stay put, attack nobody, and die with it."""

    creature: CreatureRef
    posts: tuple[tuple[Metres, Metres], ...] = Field(min_length=1, max_length=6)
    """Metres across and down from its lair."""
    every: float = Field(ge=1, le=600)
    """It fills one empty post in so many seconds."""
    clear_metres: float = Field(default=0, ge=0, le=32)
    """It fills no post that it is this near to, across."""

    def act(self, game: Game, being: Being) -> None:
        mind = being.flesh.mind
        if mind.master or not being.every(ticks(self.every)):
            return
        x, y = mind.post = mind.post or being.entity.position
        minds = [game.component(one, Flesh).mind for one in game.entities.values() if one.id == self.creature]
        held = [one.post for one in minds if one.master == being.entity.uid]
        for post in ((x + across * METRE, y + down * METRE) for across, down in self.posts):
            clear = abs(post[0] - being.entity.x) >= self.clear_metres * METRE
            if clear and post not in held and not matter_of(game).is_ground(post[0], post[1] - CELL):
                helper = game.component(spawn_creature(game, self.creature, post), Flesh).mind
                helper.post, helper.master = post, being.entity.uid
                show_effect(game, "alchemy:gather", *post)
                return


class Bathe(Conduct):
    """Goes back to its lair now and then, and rests there."""

    every: Seconds
    lasts: Seconds
    """How many seconds it stays."""
    haste: Haste = 2
    spill: Spill | None = None
    """What it pours round itself, twice a second, if it finds no liquid there."""

    def act(self, game: Game, being: Being) -> None:
        mind, entity = being.flesh.mind, being.entity
        x, y = mind.post = mind.post or entity.position
        if mind.dry < ticks(self.every):
            mind.dry += 1
            return
        being.goal, being.haste, being.busy = (x, y - being.creature.size[1] / 2), self.haste, True
        if abs(entity.x - x) > METRE:  # Over the bank first, and then down.
            being.goal = (x, min(being.middle[1], y - 5 * METRE))
        elif being.flesh.submerged > 0.5 or being.flesh.grounded or abs(entity.y - y) < METRE:
            mind.dry = (mind.dry + 1) % math.ceil(ticks(self.every + self.lasts))
            if self.spill and not being.flesh.submerged and being.every(ticks(0.5)):
                matter_of(game).pour(*being.middle, self.spill.material, self.spill.cells)


VERBS = (Shed, Graze, Flinch, Shell, Heed, Sap, Summon, Bathe)
