"""Bolts, tossed spells and what creatures spit."""

import math

from threehearts import Entity, Game, maths
from threehearts_alchemy.events import ImpactEvent
from threehearts_alchemy.kinds.creatures import Creature
from threehearts_alchemy.kinds.spells import Spell
from threehearts_alchemy.rules.attacks import GRAVITY
from threehearts_alchemy.rules.barrier import BARRIER_RADIUS
from threehearts_alchemy.rules.blows import strike
from threehearts_alchemy.rules.bodies import TICK, bodies, box_of, is_shielded, middle_of
from threehearts_alchemy.rules.creatures import parries
from threehearts_alchemy.rules.fixtures import break_fixtures, breakable_at
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.lures import make_din
from threehearts_alchemy.rules.magic import Bolt, release
from threehearts_alchemy.rules.seals import seal_between
from threehearts_alchemy.state import Expedition, Missile, run_of
from threehearts_world import show_effect

_MOST_MISSILES = 512  # Slow ones would gather without end, so the oldest fade.
_STRIDE, _GRAZE = 3, 3


def tick_missiles(game: Game, run: Expedition) -> None:
    flying, run.missiles = run.missiles[-_MOST_MISSILES:], []
    run.missiles[:0] = [missile for missile in flying if _fly(game, missile)]


def _fly(game: Game, missile: Missile) -> bool:
    matter, mine = matter_of(game), missile.source == game.player.uid
    targets = [(entity, box_of(game, entity)) for entity in bodies(game) if (entity is game.player) != mine]
    graze = BARRIER_RADIUS / 2 if not mine and is_shielded(game, game.player) else _GRAZE
    if mine and targets:
        _home_in(game, missile, [entity for entity, _ in targets])
    missile.vy += GRAVITY * TICK * missile.arcs
    missile.life -= 1
    # What bears a load bursts on a pool's surface. A bare bolt goes on through.
    bursts = (missile.load or not mine) and not matter.is_liquid(missile.x, missile.y)
    strides = math.ceil(math.hypot(missile.vx, missile.vy) * TICK / _STRIDE) or 1
    for _ in range(strides):
        x, y = missile.x + missile.vx * TICK / strides, missile.y + missile.vy * TICK / strides
        if matter.is_ground(x, y) or (bursts and matter.is_liquid(x, y)) or seal_between(game, missile.y, y):
            if mine:
                make_din(game, game.player, run_of(game).hero, (missile.x, missile.y))
            return _end(game, missile, None)
        missile.x, missile.y = x, y
        for entity, (left, top, wide, tall) in targets:
            if left - graze < x < left + wide + graze and top - graze < y < top + tall + graze:
                return _end(game, missile, entity)
    if missile.life <= 0 or (mine and breakable_at(game, (missile.x, missile.y), _GRAZE)):
        return _end(game, missile, None)
    return True


def _home_in(game: Game, missile: Missile, creatures: list[Entity]) -> None:
    spell, at = game.content.of(Spell).get(missile.attack), (missile.x, missile.y)
    if not (spell and isinstance(bolt := spell.magic, Bolt) and bolt.homing):
        return
    x, y = min((middle_of(game, one) for one in creatures), key=lambda middle: math.dist(middle, at))
    if math.dist((x, y), at) <= bolt.reach:
        angle, most = maths.atan2(missile.vy, missile.vx), math.radians(bolt.homing) * TICK
        off = (maths.atan2(y - missile.y, x - missile.x) - angle + math.pi) % math.tau - math.pi
        angle += max(-most, min(most, off))
        missile.vx, missile.vy = maths.cos(angle) * bolt.speed, maths.sin(angle) * bolt.speed


def _end(game: Game, missile: Missile, struck: Entity | None) -> bool:
    at, angle = (missile.x, missile.y), maths.atan2(missile.vy, missile.vx)
    source = game.entities.get(missile.source)
    if struck and parries(game, struck, math.copysign(1, missile.vx)):
        show_effect(game, "alchemy:deflect", *at, angle + math.pi)
    elif struck and not strike(game, struck, missile.damage, source, missile.attack, at, angle):
        return False
    if missile.source != game.player.uid:
        if (creature := game.content.of(Creature).get(missile.attack)) and creature.spit:
            matter_of(game).pour(*at, creature.spit.spill.material, creature.spit.spill.cells)
        return False
    spell = game.content.of(Spell).get(missile.attack)
    if spell and spell.effect and spell.magic.carries:
        show_effect(game, spell.effect, *at, angle + math.pi)
    break_fixtures(game, at, _GRAZE)
    release(game, missile.load, at, angle)
    game.emit(ImpactEvent(missile.attack, at, struck))
    return False
