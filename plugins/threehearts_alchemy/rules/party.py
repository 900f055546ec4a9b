"""Who is on the expedition."""

import math

from threehearts import Entity, Game
from threehearts_alchemy.kinds.units import Place
from threehearts_alchemy.state import Hero, run_of


def party(game: Game) -> list[tuple[Entity, Hero]]:
    return [(game.player, run_of(game).hero)]


def hero_of(game: Game, entity: Entity) -> Hero | None:
    return next((hero for member, hero in party(game) if member is entity), None)


def nearest_to(game: Game, at: Place) -> tuple[Entity, Hero]:
    return min(party(game), key=lambda member: math.dist(member[0].position, at))
