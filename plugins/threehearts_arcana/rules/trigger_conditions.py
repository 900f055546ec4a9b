"""Whether a trigger goes off, now that its occasion has come."""

from threehearts import Entity, Game, ticks
from threehearts_arcana.build_state import Beat
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.skills import Skill, Trigger
from threehearts_arcana.rules.puddles import cell_of, puddles
from threehearts_arcana.rules.ranks import cooldown_of, power_of
from threehearts_arcana.state import Mind, run_of
from threehearts_world import Body, WorldState, current_grid


def _fits_the_foe(game: Game, reaction: Trigger, foe: Entity | None) -> bool:
    if not (reaction.against or reaction.winding_up or reaction.foe_below < 1):
        return True
    if foe is None:
        return False
    mind = game.component(foe, Mind)
    return (
        all(id in mind.statuses and mind.statuses[id].stacks >= reaction.stacks for id in reaction.against)
        and (mind.mode == "attacking" or not reaction.winding_up)
        and foe.hp <= foe.max_hp * reaction.foe_below
    )


def _fits_the_moment(game: Game, reaction: Trigger, x: float, y: float) -> bool:
    dashed_at, now = run_of(game).build.dashed_at, game.state(WorldState).time
    if reaction.after_dash and (dashed_at is None or now - dashed_at > ticks(reaction.after_dash)):
        return False
    if reaction.walking and not (run_of(game).hero.mode == "free" and game.component(game.player, Body).moving):
        return False
    return not reaction.in_pool or any(
        puddle.pool.id == reaction.in_pool and cell_of(x, y) in puddle.cells
        for puddle in puddles(game, current_grid(game))
    )


def goes_off(game: Game, source: Skill | Item, index: int, x: float, y: float, foe: Entity | None) -> bool:
    """Asking counts towards its `every`, and a yes starts its cooldown."""
    reaction, now = source.triggers[index], game.state(WorldState).time
    if not (_fits_the_foe(game, reaction, foe) and _fits_the_moment(game, reaction, x, y)):
        return False
    beat = Beat()
    if reaction.cooldown or reaction.every > 1:
        beat = run_of(game).build.beats.setdefault(source.id, {}).setdefault(index, beat)
    if now < beat.ready_at:
        return False
    beat.count = (beat.count + 1) % reaction.every
    if beat.count or (reaction.chance < 1 and game.random("arcana:triggers").random() >= reaction.chance):
        return False
    if reaction.cooldown:
        beat.ready_at = now + ticks(cooldown_of(game, reaction, power_of(game, source.id)))
    return True
