"""What a player's spells draw: the din of digging calls one creature, and the glare of worn barriers another."""

import math

from threehearts import Entity, Game, TelegraphEvent, maths
from threehearts_alchemy.kinds.creatures import Creature, spawn_creature
from threehearts_alchemy.kinds.dangers import Lure
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import CELL, METRE, Place
from threehearts_alchemy.rules.bodies import TICK, middle_of
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.seals import seal_between
from threehearts_alchemy.state import Hero
from threehearts_world import WorldState, popup, show_effect

OMEN_FROM = 0.5  # of a full level
_DIRECTIONS, _MARGIN = 12, 2 * METRE
_OMEN_COLOR, _ARRIVAL_COLOR = "#f6e5a4", "#fb575e"


def make_din(game: Game, entity: Entity, hero: Hero, at: Place, loudness: float = 0) -> None:
    """Creatures heed any noise, but only a loud one calls a new one."""
    hero.din.place, hero.din.at = at, game.state(WorldState).clock
    if loudness and (lure := tuning(game).din):
        hero.din.dug, hero.din.level = at, _stir(game, entity, lure, hero.din.level + loudness)


def make_glare(game: Game, entity: Entity, hero: Hero) -> None:
    """Call it before a barrier is raised. A whole one gives none."""
    if hero.ward.worn and (lure := tuning(game).glare):
        hero.ward.glare = _stir(game, entity, lure, hero.ward.glare + hero.ward.worn)


def fade_lures(game: Game, entity: Entity, hero: Hero) -> None:
    if hero.din.level and math.dist(entity.position, hero.din.dug) >= tuning(game).din_metres * METRE:
        hero.din.level = _faded(hero.din.level, tuning(game).din)
    if hero.ward.glare:
        hero.ward.glare = _faded(hero.ward.glare, tuning(game).glare)


def _faded(level: float, lure: Lure | None) -> float:
    return max(0, level - TICK / lure.fades) if lure else 0


def _stir(game: Game, entity: Entity, lure: Lure, level: float) -> float:
    """Returns the level afterwards."""
    if level >= lure.full and _call(game, entity, lure):
        popup(game, lure.arrival_text, entity.x, entity.y - 40, _ARRIVAL_COLOR)
        return lure.full * (1 - lure.relief)
    if level > lure.full * OMEN_FROM:
        show_effect(game, lure.omen, *middle_of(game, entity))
        popup(game, lure.omen_text, entity.x, entity.y - 40, _OMEN_COLOR)
    return min(level, lure.full)


def _call(game: Game, entity: Entity, lure: Lure) -> bool:
    """A burrower starts in the ground if there is any, and all others in the open, in sight of the player."""
    if sum(one.id == lure.creature for one in game.entities.values()) >= lure.most:
        return False
    creature, matter, (x, y) = game.content.of(Creature)[lure.creature], matter_of(game), middle_of(game, entity)
    turn = game.random("alchemy:lures").random()
    angles = [(turn + index / _DIRECTIONS) * math.tau for index in range(_DIRECTIONS)]
    places = [
        (x + maths.cos(angle) * far, y + maths.sin(angle) * far * 0.75)
        for far in (lure.metres * METRE, lure.metres * METRE / 2, lure.metres * METRE / 4)
        for angle in angles
    ]
    places = [
        (to_x, to_y)
        for to_x, to_y in places
        if _MARGIN < to_x < matter.width * CELL - _MARGIN
        and _MARGIN < to_y < matter.height * CELL - _MARGIN
        and not seal_between(game, y, to_y + _MARGIN)
    ]
    half = creature.size[1] / 2
    if creature.gait == "burrow":
        at = next((at for at in places if matter.is_ground(*at)), places[0] if places else None)
    else:
        roomy = (at for at in places if not any(matter.is_ground(at[0], at[1] + dy) for dy in (-half, 0, half)))
        at = next((at for at in roomy if matter.in_sight((x, y), at)), None)
    if at is None:
        return False
    called = spawn_creature(game, creature.id, (at[0], at[1] + half))
    show_effect(game, lure.omen, *at)
    game.emit(TelegraphEvent(called, creature.id, min(2.5, max(0.3, math.dist(at, (x, y)) / max(1, creature.speed)))))
    return True
