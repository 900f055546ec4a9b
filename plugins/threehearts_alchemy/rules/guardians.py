"""Guardians: where their seals lie, and the one reaction that wounds each."""

import math

from threehearts import DamageEvent, Entity, Game, PhaseChangeEvent, ticks
from threehearts_alchemy.creature_state import Seal
from threehearts_alchemy.kinds.creatures import Creature, Guarding, spawn_creature
from threehearts_alchemy.kinds.materials import Reaction
from threehearts_alchemy.kinds.units import CELL, METRE
from threehearts_alchemy.rules.beings import Being
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.party import party
from threehearts_alchemy.state import Expedition, Flesh, run_of
from threehearts_ui import Rect
from threehearts_world import hit_stop, hurt, popup, show_effect

_FARTHEST_FLOOR = 8 * METRE


def set_seals(game: Game, run: Expedition) -> None:
    """Each guardian's lair becomes a seal, which wakes it from then on."""
    kinds, matter = game.content.of(Creature), matter_of(game)
    for lair in list(run.lairs):
        if guards := kinds[lair.id].guards:
            run.lairs.remove(lair)
            top = lair.y // CELL * CELL
            floor = top + next(
                (down for down in range(0, _FARTHEST_FLOOR, CELL) if matter.is_ground(lair.x, top + down)), 0
            )
            run.seals.append(Seal(lair.id, (lair.x, floor), floor + guards.seal_metres * METRE))


def wake_guardian(game: Game, seal: Seal) -> None:
    entity = spawn_creature(game, seal.guardian, seal.post)
    seal.uid, game.component(entity, Flesh).mind.post = entity.uid, seal.post


def seal_of(game: Game, entity: Entity) -> Seal | None:
    """None for a guardian that a rule or the console has added."""
    return next((seal for seal in run_of(game).seals if seal.uid == entity.uid), None)


def wounds_of(entity: Entity, guards: Guarding) -> int:
    return (entity.max_hp - entity.hp) * guards.wounds // entity.max_hp


def spot_of(entity: Entity, guards: Guarding) -> Rect:
    wide, tall = guards.spot.size
    return Rect(entity.x - wide / 2, entity.y - guards.spot.above - tall, wide, tall)


def keep_guard(game: Game, being: Being, guards: Guarding) -> None:
    entity, flesh, mind = being.entity, being.flesh, being.flesh.mind
    if flesh.sees_player and (seal := seal_of(game, entity)) and seal.met_at is None:
        seal.met_at, flesh.resting = being.now, round(ticks(2))
        show_effect(game, "alchemy:guardian_wakes", *being.middle)
        game.emit(PhaseChangeEvent(entity.id, 0, 1))
    if mind.reeling or not being.every(2):
        return
    reaction, spot = game.content.of(Reaction)[guards.reaction], spot_of(entity, guards)
    if not {reaction.a, reaction.b} <= {material.id for material in matter_of(game).touching(spot)}:
        return
    left = entity.max_hp - math.ceil(entity.max_hp * (being.wounds + 1) / guards.wounds)
    mind.reeling, mind.rush, mind.dry, flesh.winding = round(ticks(guards.reels)), 0, 0, 0
    hurt(game, entity, entity.hp - left, None, "material", reaction.id)
    show_effect(game, "alchemy:wound", spot.left + spot.width / 2, spot.top + spot.height / 2)
    hit_stop(game, 6)
    if entity.hp and (wounds := wounds_of(entity, guards)) != being.wounds:
        game.emit(PhaseChangeEvent(entity.id, being.wounds + 1, wounds + 1))


def shrug_off(game: Game, event: DamageEvent) -> None:
    """Cancel whatever would harm a guardian, but its reaction."""
    target, creature = event.target, game.content.of(Creature).get(event.target.id)
    if creature is None or creature.guards is None or event.attack == creature.guards.reaction:
        return
    event.cancel()
    if event.kind == "attack":
        popup(game, "alchemy.unharmed", target.x, target.y - creature.size[1] - 8, "#bfccdc")
        game.shell.play("alchemy:clang")
        if seal := seal_of(game, target):
            seal.glanced += 1


def break_seal(game: Game, being: Being) -> None:
    show_effect(game, "alchemy:guardian_falls", *being.middle)
    if seal := seal_of(game, being.entity):
        seal.broken_at = being.now
        for member, _ in party(game):
            game.component(member, Flesh).burning = 0
        game.shell.save_soon()
