"""What lives in the caves. Each wanders, warns, spits a material, and spills one when it dies."""

import math

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Entity, Game, TelegraphEvent, ticks
from threehearts_alchemy.kinds.creatures import Creature, spawn_creature
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.rules.bodies import FEELS_EVERY, TICK, feel, glide, middle_of, toward
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.missiles import GRAVITY
from threehearts_alchemy.state import Expedition, Flesh, Missile, Thing, run_of
from threehearts_world import die, on_screen, show_effect

_LOOKS_EVERY = 20  # ticks
_NEAR_X, _NEAR_Y = VIEW_WIDTH * 0.62, VIEW_HEIGHT * 0.68
_KEEPS_AWAY, _HOVERS_ABOVE = 70, 36
_HOP_EVERY, _HOP_SPEED = 70, 170
_SPIT_SECONDS = 2.5


def _is_near(game: Game, thing: Entity | Thing, margin: float = 1) -> bool:
    return abs(thing.x - game.player.x) < _NEAR_X * margin and abs(thing.y - game.player.y) < _NEAR_Y * margin


def tick_creatures(game: Game, run: Expedition, clock: int) -> None:
    kinds = game.content.of(Creature)
    if clock % _LOOKS_EVERY == 0:
        for asleep in (run.lairs, run.dozing):
            for lair in [lair for lair in asleep if _is_near(game, lair) and lair.id in kinds]:
                asleep.remove(lair)
                at, kind = (lair.x, lair.y), kinds[lair.id]
                entity = spawn_creature(game, lair.id, at) if asleep is run.lairs else game.spawn(lair.id, at, kind.hp)
                game.component(entity, Flesh).resting = round(ticks(kind.spit.rest))
    for entity in list(game.entities.values()):
        if (creature := kinds.get(entity.id)) is None:
            continue
        if entity.hp == 0:
            _perish(game, entity, creature)
        elif _is_near(game, entity, 1.1):
            flesh, own_clock = game.component(entity, Flesh), clock + entity.uid
            _think(game, entity, creature, flesh, own_clock)
            _go(game, entity, creature, flesh, own_clock)
            if own_clock % FEELS_EVERY == 0:
                feel(game, entity, flesh, own_clock)
        elif entity.hp == entity.max_hp == creature.hp:  # It goes back to sleep, and costs nothing more.
            run.dozing.append(Thing(entity.id, entity.x, entity.y))
            game.despawn(entity)


def _perish(game: Game, entity: Entity, creature: Creature) -> None:
    at = middle_of(game, entity)
    for spill in creature.spills:
        matter_of(game).pour(*at, spill.material, spill.cells)
    show_effect(game, "alchemy:perish", *at)
    die(game, entity)


def _think(game: Game, entity: Entity, creature: Creature, flesh: Flesh, clock: int) -> None:
    spit, player = creature.spit, game.player
    if clock % _LOOKS_EVERY == 0:
        here, there = middle_of(game, entity), middle_of(game, player)
        near = player.hp > 0 and math.dist(here, there) < spit.reach and on_screen(game, *here)
        flesh.sees_player = near and matter_of(game).in_sight(here, there)
        if flesh.sees_player:
            flesh.facing = 1 if player.x > entity.x else -1
        elif game.random("alchemy:creatures").random() < 0.12:
            flesh.facing *= -1
    flesh.resting = max(0, flesh.resting - 1)
    if flesh.winding:
        flesh.winding -= 1
        if not flesh.winding:
            _spit(game, entity, creature)
            flesh.resting = round(ticks(spit.rest))
    elif flesh.sees_player and not flesh.resting:
        flesh.winding = round(ticks(spit.warning))
        game.emit(TelegraphEvent(entity, creature.id, spit.warning))


def _spit(game: Game, entity: Entity, creature: Creature) -> None:
    spit, (x, y), (to_x, to_y) = creature.spit, middle_of(game, entity), middle_of(game, game.player)
    far = max(math.dist((x, y), (to_x, to_y)), 1)
    seconds = min(far, spit.reach) / spit.speed
    vx, vy = (to_x - x) / far * spit.speed, (to_y - y) / far * spit.speed - GRAVITY * seconds / 2 * spit.arcs
    life = round(ticks(_SPIT_SECONDS))
    missile = Missile(x, y, vx, vy, life, entity.uid, creature.id, spit.color, spit.damage, spit.arcs)
    run_of(game).missiles.append(missile)
    game.shell.play("alchemy:spit")


def _go(game: Game, entity: Entity, creature: Creature, flesh: Flesh, clock: int) -> None:
    rules, player = tuning(game).moving, game.player
    close = flesh.sees_player and abs(player.x - entity.x) < _KEEPS_AWAY
    pace = 0 if flesh.winding or close else flesh.facing * creature.speed * (2 if flesh.burning else 1)
    if creature.gait == "fly":
        lift = max(-1, min(1, (player.y - _HOVERS_ABOVE - entity.y) / 20)) * flesh.sees_player
        flutter = abs(clock % 120 - 60) / 30 - 1
        flesh.vx = toward(flesh.vx, pace, 200 * TICK)
        flesh.vy = toward(flesh.vy, (-1 if flesh.submerged else lift + flutter * 0.6) * creature.speed, 200 * TICK)
    else:
        afloat = flesh.submerged > 0.5
        flesh.vy = toward(flesh.vy, -rules.float_speed if afloat else rules.fall_speed, rules.gravity * TICK)
        if creature.gait == "crawl" or afloat:
            flesh.vx = toward(flesh.vx, pace, 400 * TICK)
        elif flesh.grounded and pace and clock % _HOP_EVERY == 0:
            flesh.vx, flesh.vy = pace, -_HOP_SPEED
        elif flesh.grounded:
            flesh.vx = toward(flesh.vx, 0, 600 * TICK)
    if glide(game, entity, flesh).wall and not flesh.sees_player:
        flesh.facing *= -1
