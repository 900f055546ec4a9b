"""What the player and creatures share: moving through cells, and what materials do to them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from threehearts import TICKS_PER_SECOND, Entity, Game, ticks
from threehearts_alchemy.kinds.creatures import Creature
from threehearts_alchemy.kinds.materials import Material
from threehearts_alchemy.kinds.tuning import Exposure, tuning
from threehearts_alchemy.kinds.units import CELL, Place
from threehearts_alchemy.rules.barrier import absorb
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.party import hero_of
from threehearts_alchemy.rules.wading import wade
from threehearts_alchemy.state import Flesh
from threehearts_ui import Rect
from threehearts_world import heal, hurt, show_effect

if TYPE_CHECKING:
    from threehearts_alchemy.rules.matter import Swept


PLAYER_SIZE = (10, 22)
TICK = 1 / TICKS_PER_SECOND
FEELS_EVERY = 6  # ticks
_PULSE_TICKS, _PULSE_DAMAGE = 30, 5  # Damage is dealt this often, or as soon as it comes to this much.
_BREATH_RETURNS = 4  # times as fast as it goes
_DRYING = 6  # times as fast in a fire
_CELLS_SOAKED_UP = 3
_STING_TICKS = 30  # So that the label does not flicker at the edge of a cloud.


def size_of(game: Game, entity: Entity) -> tuple[int, int]:
    return PLAYER_SIZE if entity is game.player else game.content.of(Creature)[entity.id].size


def middle_of(game: Game, entity: Entity) -> Place:
    return entity.x, entity.y - size_of(game, entity)[1] / 2


def box_of(game: Game, entity: Entity) -> Rect:
    wide, tall = size_of(game, entity)
    return Rect(entity.x - wide / 2, entity.y - tall, wide, tall)


def bodies(game: Game) -> list[Entity]:
    creatures = game.content.of(Creature)
    return [entity for entity in game.entities.values() if entity is game.player or entity.id in creatures]


def toward(value: float, goal: float, step: float) -> float:
    return min(value + step, goal) if value < goal else max(value - step, goal)


def glide(game: Game, entity: Entity, flesh: Flesh) -> Swept:
    """Move it by its speed, for one tick."""
    size, climb = size_of(game, entity), tuning(game).moving.step_up_cells
    matter = matter_of(game)
    swept = matter.sweep((entity.x, entity.y), size, flesh.vx * TICK, flesh.vy * TICK, climb)
    entity.x, entity.y, flesh.grounded = swept.x, swept.y, swept.floor
    wade(game, matter, flesh, swept, size)
    if swept.wall:
        flesh.vx = 0
    if swept.floor or swept.roof:
        flesh.vy = 0
    return swept


def is_shielded(game: Game, entity: Entity) -> bool:
    return (hero := hero_of(game, entity)) is not None and hero.barrier > 0


def feel(game: Game, entity: Entity, flesh: Flesh, clock: int) -> None:
    """Call it every `FEELS_EVERY` ticks."""
    matter, rules, box = matter_of(game), tuning(game).exposure, box_of(game, entity)
    creature = game.content.of(Creature).get(entity.id)
    shielded, immune = is_shielded(game, entity), creature.immune if creature else ()
    touched = [material for material in matter.touching(box) if material.id not in immune]
    if shielded:
        absorb(game, entity, sum(one.damage for one in touched if one.state == "gas") * FEELS_EVERY * TICK)
        touched = [material for material in touched if material.state != "gas"]
    _coat(game, entity, flesh, rules, touched, creature.coat if creature else None)
    corroded = any(material.corrodes for material in touched)
    flesh.corroding = _STING_TICKS if corroded else max(0, flesh.corroding - FEELS_EVERY)
    harms = [(material.damage, material.id) for material in touched if not (material.ignites and flesh.wet)]
    if flesh.burning:
        harms.append((rules.burn_damage, rules.burns_with))
        if flesh.burning > TICKS_PER_SECOND:  # The last second sheds none, or a body would light itself again.
            matter.pour(entity.x, entity.y - (clock * 7) % box.height - CELL, rules.burns_with, 3, forceful=False)
    air = matter.material_at(entity.x, box.top + 2 * CELL)
    stifles = air.stifles if air and air.id not in immune else 0
    spent = (stifles or -_BREATH_RETURNS) * FEELS_EVERY / ticks(rules.breath_time)
    flesh.breath_used = min(1, max(0, flesh.breath_used + spent))
    if air and flesh.breath_used == 1:
        harms.append((rules.choke_damage, air.id))
    for material in touched:
        if material.heals and entity.hp < entity.max_hp:
            flesh.owed -= matter.take(box, material.id, _CELLS_SOAKED_UP) * material.heals
    if harms and (worst := max(harms))[0]:
        flesh.owed += sum(damage for damage, _ in harms) * FEELS_EVERY * TICK
        flesh.cause = worst[1]
    if clock % _PULSE_TICKS < FEELS_EVERY or flesh.owed >= _PULSE_DAMAGE:
        _settle(game, entity, flesh)


def _coat(game: Game, entity: Entity, flesh: Flesh, rules: Exposure, touched: list[Material], own: str | None) -> None:
    coats, heat = {own, *(material.coats for material in touched)}, any(material.ignites for material in touched)
    flesh.wet = max(0, flesh.wet - FEELS_EVERY * (_DRYING if heat else 1))
    flesh.oily, flesh.burning = max(0, flesh.oily - FEELS_EVERY), max(0, flesh.burning - FEELS_EVERY)
    if "wet" in coats:
        if flesh.burning:
            show_effect(game, "alchemy:quench", *middle_of(game, entity))
        flesh.wet, flesh.oily, flesh.burning = round(ticks(rules.wet_time)), 0, 0
    elif "oily" in coats:
        flesh.wet, flesh.oily = 0, round(ticks(rules.oily_time))
    if heat and not flesh.wet and not flesh.burning:
        flesh.burning = round(ticks(rules.oily_burn_time if flesh.oily else rules.burn_time))
        flesh.oily = 0
        show_effect(game, "alchemy:catch_fire", *middle_of(game, entity))


def _settle(game: Game, entity: Entity, flesh: Flesh) -> None:
    whole = int(flesh.owed + (1e-9 if flesh.owed > 0 else -1e-9))
    flesh.owed -= whole
    if whole < 0:
        heal(game, entity, -whole)
    elif whole and hurt(game, entity, whole, None, "material", flesh.cause) and entity is game.player:
        show_effect(game, "alchemy:cough" if flesh.breath_used == 1 else "alchemy:sting", *middle_of(game, entity))
