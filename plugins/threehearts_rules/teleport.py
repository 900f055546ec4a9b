"""The action that moves the player."""

from typing import ClassVar

from threehearts import Game, Point
from threehearts_rules.aiming import Placed
from threehearts_world import WorldState, avatar, current_grid


class Teleport(Placed):
    """Put the player at a place, or on the nearest free ground. On a map, they must be able to walk there."""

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
    if not grid.fits(*place, radius):
        place = grid.nearest_free(*place, radius)
    return place if grid.fits(*place, radius) and grid.walk_between(game.player.position, place) is not None else None
