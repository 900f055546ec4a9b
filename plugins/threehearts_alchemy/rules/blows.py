"""A blow from a missile or a rushing creature, as it lands on any body."""

import math

from threehearts import Entity, Game, maths, round_half_up
from threehearts_alchemy.kinds.units import Place
from threehearts_alchemy.rules.barrier import absorb
from threehearts_alchemy.rules.party import hero_of
from threehearts_alchemy.state import Flesh
from threehearts_world import hit_stop, hurt, show_effect

_KNOCK = 90


def strike(
    game: Game, target: Entity, damage: int, source: Entity | None, attack: str, at: Place, angle: float
) -> bool:
    """False if a barrier stopped it all."""
    hero = hero_of(game, target)
    shielded, through = hero and hero.barrier, round_half_up(absorb(game, target, damage))
    if shielded and not through:
        show_effect(game, "alchemy:deflect", *at, angle + math.pi)
        return False
    if through and hurt(game, target, through, source, "attack", attack):
        game.component(target, Flesh).vx += math.copysign(_KNOCK, maths.cos(angle))
        show_effect(game, "alchemy:hurt" if hero else "alchemy:hit", *at, angle)
        hit_stop(game, 3)
    return True
