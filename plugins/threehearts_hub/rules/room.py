"""The scene where the player wakes, and to which every run returns."""

from collections.abc import Iterator

from threehearts import Game
from threehearts_hub.kinds.doors import door_position
from threehearts_hub.rules.arrivals import begin_visit
from threehearts_hub.rules.doors import door_spots
from threehearts_hub.rules.residents import resident_spots
from threehearts_hub.state import HubState
from threehearts_world import Body, Spot, enter_map, follow

SCENE = MAP = "hub:room"
"""The id of the hub's scene, and of its map."""
LEARNT_AFTER_TICKS = 50


def enter(game: Game) -> None:
    game.state(HubState).visits += 1
    game.player.hp = game.player.max_hp
    body = game.component(game.player, Body)
    body.moving, body.facing, body.struck_at = False, Body().facing, Body().struck_at
    grid, hub = enter_map(game, MAP), game.state(HubState)
    if hub.arrival in game.content["doors"]:
        game.player.position = grid.nearest_free(*door_position(game, hub.arrival))
    hub.arrival, hub.waking = "", None
    begin_visit(game)
    follow(game, grid.bounds, snap=True)


def room_spots(game: Game) -> Iterator[Spot]:
    yield from door_spots(game)
    yield from resident_spots(game, in_reach=True)
