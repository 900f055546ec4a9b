"""Entering a region."""

from threehearts import Game
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import placing_people, task_flow, unlocking, visits
from threehearts_edengo.rules.doorways import forget_the_moment
from threehearts_edengo.rules.map_and_camera import dress
from threehearts_edengo.state import garden
from threehearts_world import Body, enter_map, follow, tile_middle

_FIRST_REMARK_TICKS = 600


def enter(game: Game) -> None:
    state, region = garden(game), here(game)
    if not unlocking.open_on_entry(game, region):
        return
    if not state.plots[region.id].visited:
        guides = [id for id in region.escort if id in state.companions]
        state.escort = list(dict.fromkeys([*guides, *state.escort]))[: tuning(game).escort]
    state.plots[region.id].visited = True
    state.chore, state.trail, state.bubbles, state.streams, state.bloomed_at = None, [], [], [], -1000
    state.reckoners = []
    state.arrived_at, state.next_remark = state.clock, state.clock + _FIRST_REMARK_TICKS
    enter_map(game, region.map)
    grid = dress(game)
    if state.came_back and region.gate_on:
        game.player.position = grid.nearest_free(*tile_middle(region.gate_on[0], region.gate_on[1] + 1))
    state.came_back = False
    visits.arrive(game, grid)
    body = game.component(game.player, Body)
    body.moving, body.facing, body.struck_at = False, Body().facing, Body().struck_at
    forget_the_moment(game)
    task_flow.open_what_is_due(game)
    follow(game, grid.bounds, snap=True)
    placing_people.lay_trail(game)
    placing_people.move_everyone(game, grid, at_once=True)
