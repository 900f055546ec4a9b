"""Too much digging cracks the roof over the digger, which falls after a warning."""

from threehearts import Entity, Game, ticks
from threehearts_alchemy.creature_state import Din
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import CELL, METRE
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.lures import OMEN_FROM
from threehearts_alchemy.state import Hero
from threehearts_world import show_effect

HIGHEST_ROOF = 3 * METRE  # above the feet
_FALLS_FOR = 45  # ticks, during which the mark stays


def strain_roof(game: Game, entity: Entity, hero: Hero) -> None:
    rules, lure, matter = tuning(game).roof_falls, tuning(game).din, matter_of(game)
    if not (rules and lure) or hero.din.crack or hero.din.level <= lure.full * OMEN_FROM:
        return
    roof = next((up for up in range(METRE, HIGHEST_ROOF, CELL) if matter.is_ground(entity.x, entity.y - up)), None)
    if not roof:
        return
    y, half = entity.y - roof + 3 * CELL, rules.radius + CELL
    # A slab that reached over the end of the tunnel would only sit there.
    middles = (entity.x + half * aside for aside in (0, -0.4, 0.4, -0.8, 0.8))
    x = next((x for x in middles if not any(matter.is_ground(x + side, y + CELL) for side in (-half, half))), None)
    if x is not None and game.random("alchemy:roof").random() < rules.chance:
        hero.din.crack, hero.din.cracked = (x, y), 0
        show_effect(game, "alchemy:roof_cracks", *hero.din.crack)


def tick_crack(game: Game, din: Din) -> None:
    rules = tuning(game).roof_falls
    din.cracked += 1
    if rules is None or din.cracked > ticks(rules.warning) + _FALLS_FOR:
        din.crack = None
    elif din.crack and din.cracked == round(ticks(rules.warning)):
        matter_of(game).loosen(*din.crack, rules.radius)
