"""One tick in a region, in order."""

from threehearts import Game
from threehearts_edengo.rules import (
    caring,
    counters,
    daylight,
    feedback,
    lion_companions,
    nightly_totals,
    placing_people,
    task_flow,
    unlocking,
    visits,
)
from threehearts_edengo.rules.chores import beds, building, gathering, guests, tidying
from threehearts_edengo.rules.gardener import move_gardener
from threehearts_edengo.rules.making import shed, spending, visiting
from threehearts_edengo.rules.map_and_camera import aim_camera, dress
from threehearts_edengo.state import garden
from threehearts_world import WorldState, advance_clock, current_grid

_LOOK_EVERY = 15


def tick(game: Game) -> None:
    state = garden(game)
    if game.scene not in state.plots:  # The player was turned away on entering.
        game.go()
        return
    grid = current_grid(game)
    state.clock += 1
    move_gardener(game, grid)
    task_flow.tick(game)
    gathering.tick(game, grid)
    beds.grow(game)
    building.carry_on(game)
    tidying.tick(game, grid)
    guests.tick(game)
    feedback.age_news_and_bubbles(game)
    if state.clock % _LOOK_EVERY == 0:
        lion_companions.meet_those_near(game)
        lion_companions.wake_those_due(game)
        task_flow.open_what_is_due(game)
        unlocking.lead_on(game)
        visiting.look_in(game, _LOOK_EVERY)
        shed.tell_when_saved(game)
        counters.tick(game, _LOOK_EVERY, at_ease=not task_flow.holds_player(game))
        visits.take_stock(game)
        if task_flow.holds_player(game) or task_flow.in_set_piece(game):
            feedback.hush(game)
            state.reckoners, state.making.outing = [], None
        else:
            nightly_totals.hold_when_due(game)
            spending.carry_on(game, _LOOK_EVERY)
            visits.announce_one(game)
            if not state.chore:
                caring.let_someone_remark(game)
    go_on_living(game)


def go_on_living(game: Game) -> None:
    """What also goes on behind a dialogue."""
    advance_clock(game)
    if game.paused:
        feedback.hush(game)
    daylight.pass_time(game)
    grid = dress(game) if game.state(WorldState).clock % 5 == 0 else current_grid(game)
    placing_people.lay_trail(game)
    placing_people.move_everyone(game, grid)
    aim_camera(game, grid)
