"""One tick of the room, and one of a Tiled map's scene."""

from threehearts import Game
from threehearts_hub.rules.arrivals import tick_arrivals
from threehearts_hub.rules.residents import let_residents_call
from threehearts_hub.rules.room import LEARNT_AFTER_TICKS, room_spots
from threehearts_hub.rules.tiled_places import doors_here, place_spots, touches, use_door
from threehearts_hub.rules.waking import tick_waking
from threehearts_hub.state import HubState
from threehearts_world import Body, advance_clock, current_grid, follow, use_spots, walk


def tick_room(game: Game) -> None:
    grid, hub = current_grid(game), game.state(HubState)
    passed = advance_clock(game)
    if tick_waking(game):
        return
    walk(game, grid, passed)
    if hub.ticks_walked < LEARNT_AFTER_TICKS:
        hub.ticks_walked += game.component(game.player, Body).moving
    follow(game, grid.bounds)
    tick_arrivals(game)
    let_residents_call(game)
    use_spots(game, room_spots(game))


def tick_tiled_place(game: Game) -> None:
    grid, before = current_grid(game), game.player.position
    walk(game, grid, advance_clock(game))
    follow(game, grid.bounds)
    for door in doors_here(game):
        # Only a step in counts, so that arriving on such a door does not send the player straight back.
        if door.auto and touches(door, game.player.position) and not touches(door, before):
            use_door(game, door)
            return
    let_residents_call(game)
    use_spots(game, place_spots(game))
