"""The barrier: it stops only so much, and one that follows another too soon is short and thin."""

from threehearts import Entity, Game, ticks
from threehearts_alchemy.rules.party import hero_of
from threehearts_alchemy.state import Hero
from threehearts_world import hit_stop, popup, show_effect

BARRIER_RADIUS = 19
LEAST_SHARE = 0.1  # What is left of a barrier that is cast wholly worn.
_CHEST = 11  # pixels above the feet


def raise_barrier(hero: Hero, seconds: float, strength: float, recovery: float) -> None:
    """It never shortens or thins one that is still up."""
    ward = hero.ward
    share = max(LEAST_SHARE, 1 - ward.worn)
    ward.strength = max(ward.strength if hero.barrier else 0, strength * share)
    hero.barrier = max(hero.barrier, round(ticks(seconds) * share))
    ward.whole, ward.worn, ward.recovery = strength, 1, ticks(recovery)


def tick_barrier(hero: Hero) -> None:
    if hero.barrier:
        hero.barrier -= 1
    elif hero.ward.worn:
        hero.ward.worn = max(0, hero.ward.worn - 1 / max(1, hero.ward.recovery))


def absorb(game: Game, entity: Entity, amount: float) -> float:
    """Let the entity's barrier take the damage, if it has one. Returns what gets through."""
    hero = hero_of(game, entity)
    if hero is None or not hero.barrier or amount <= 0:
        return amount
    stopped = min(amount, hero.ward.strength)
    hero.ward.strength -= stopped
    if hero.ward.strength <= 0:
        hero.barrier = 0
        show_effect(game, "alchemy:ward_breaks", entity.x, entity.y - _CHEST)
        popup(game, "alchemy.barrier_broke", entity.x, entity.y - 3 * _CHEST, "#a5e0fa")
        hit_stop(game, 4)
    return amount - stopped
