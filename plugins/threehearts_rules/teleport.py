"""The action that moves the player."""

import math
from typing import ClassVar

from threehearts import Game, Point
from threehearts_rules.aiming import Placed
from threehearts_world import TILE, WorldState, avatar, current_grid, tile_middle

_AROUND = range(-2, 3)  # tiles


class Teleport(Placed):
    """Put the player at a place, or on free ground close by. On a map, they must be able to walk there."""

    fleeting: ClassVar[bool] = True

    def run(self, game: Game) -> None:
        if (place := self.place(game)) and game.player.hp:
            answers = game.hook.landing_place(game=game, place=place)
            if landing := answers[0] if answers else _on_the_map(game, place):
                game.player.position = landing


def _on_the_map(game: Game, place: Point) -> Point | None:
    """Without a walk there, the player could leave a shut fight, or be stranded."""
    if game.state(WorldState).scene != game.scene:
        return None
    grid, radius = current_grid(game), avatar(game).radius
    column, row = place.x // TILE, place.y // TILE
    around = (tile_middle(column + right, row + down) for right in _AROUND for down in _AROUND)
    nearest_first = (place, *sorted(around, key=lambda middle: math.dist(middle, place)))
    free = next((one for one in nearest_first if grid.fits(*one, radius)), None)
    return free if free and grid.next_step(*free, *game.player.position) else None
