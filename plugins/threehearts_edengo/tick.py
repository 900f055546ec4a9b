"""One tick in a region, in order."""

from threehearts import Game
from threehearts_edengo.kinds.discoveries import Interior, room_here
from threehearts_edengo.rules import (
    caring,
    counters,
    daylight,
    discovering,
    doorways,
    feedback,
    lion_companions,
    lion_knacks,
    lion_riding,
    lion_wakings,
    nightly_totals,
    placing_people,
    task_flow,
    unlocking,
    visits,
    welcomers,
)
from threehearts_edengo.rules.chores import beds, building, gathering, guests, tidying
from threehearts_edengo.rules.circle import walking, welcoming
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
    if room := room_here(game):
        _tick_indoors(game, room)
        return
    move_gardener(game, grid)
    if room_here(game) or doorways.walk_in(game):
        return
    task_flow.tick(game)
    lion_riding.tick(game)
    lion_knacks.tick(game)
    discovering.tick(game)
    gathering.tick(game, grid)
    beds.grow(game)
    building.carry_on(game)
    tidying.tick(game, grid)
    guests.tick(game)
    welcoming.tick(game)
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
            welcoming.ring_when_due(game)
            welcomers.speak(game, _LOOK_EVERY)
            if not state.chore:
                caring.let_someone_remark(game)
            lion_riding.tell_when_great(game)
        lion_wakings.play_when_due(game)
    go_on_living(game)


def _tick_indoors(game: Game, room: Interior) -> None:
    grid = current_grid(game)
    move_gardener(game, grid)
    discovering.tick(game)
    feedback.age_news_and_bubbles(game)
    if grid.tile_at(*game.player.position).type == "exit":
        doorways.go_out(game, room)
    go_on_living(game)


def go_on_living(game: Game) -> None:
    """What also goes on behind a dialogue."""
    advance_clock(game)
    if game.paused:
        feedback.hush(game)
        lion_wakings.note_interruption(game)
    if room_here(game):
        doorways.frame_room(game, current_grid(game))
        return
    daylight.pass_time(game)
    grid = dress(game) if game.state(WorldState).clock % 5 == 0 else current_grid(game)
    if not lion_riding.is_afloat(game):  # The others wait on the bank.
        placing_people.lay_trail(game)
    placing_people.move_everyone(game, grid)
    walking.move_newcomer(game, grid)
    aim_camera(game, grid)
