"""The player's input: it goes to the chore in hand, or else walks and interacts."""

import math
from collections.abc import Callable

from threehearts import Button, Game
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import lion_riding, task_flow
from threehearts_edengo.rules.chores import beds, building, decorating, perching, playing, sitting
from threehearts_edengo.rules.interacting import offered
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.rules.making.layout import pace_underfoot
from threehearts_edengo.state import Chore, garden
from threehearts_world import Body, Grid, walk

_STEP_TICKS = 20
_CHORES: dict[str, Callable[[Game, Chore], bool]] = {
    "sit": sitting.tick_sitting,
    "rest": sitting.tick_rest,
    "water": beds.tick_watering,
    "build": building.tick_building,
    "play": playing.tick,
    "perch": perching.tick,
    "decorate": decorating.tick,
}


def move_gardener(game: Game, grid: Grid) -> None:
    state, body = garden(game), game.component(game.player, Body)
    body.moving = False
    if task_flow.holds_player(game):
        state.chore = None
        return
    if chore := state.chore:
        chore.clock += 1
        if not _CHORES[chore.kind](game, chore) and state.chore is chore:
            state.chore = None
        if chore.kind != "play":
            body.facing = math.pi / 2 if chore.kind == "perch" else 0 if chore.x > game.player.x else math.pi
            return
    pace = tuning(game).pace * (1 + boon(game, "pace"))
    if lion_riding.mount(game):
        lion_riding.carry(game, grid, pace)
    else:
        walk(game, grid, 1, pace * pace_underfoot(game))
        if body.moving and state.clock % _STEP_TICKS == 0:
            game.shell.play("edengo:footstep")
    if game.pressed(Button.INTERACT) and (spot := offered(game)):
        game.guarded(spot.use)
