"""How the story bot plays the activities of act 6."""

import math

from threehearts import FULL_TILT, Button, Game, Input, ticks
from threehearts_edengo.bots.activities.dispatch import demonstrate
from threehearts_edengo.bots.moves import HOLD, WAIT, use
from threehearts_edengo.rules.activities.act_6 import driftwood, encircle, fanning, handfuls, lantern, ledger, rowing
from threehearts_edengo.state import Progress
from threehearts_world import nudge, tile_middle, walk_to


@demonstrate.register
def _driftwood(activity: driftwood.Driftwood, game: Game, progress: Progress) -> Input:
    target = activity.target(game, progress)
    return walk_to(game, target, driftwood.STACKS_WITHIN - 6 if target == tile_middle(*activity.hearth) else 10) or WAIT


@demonstrate.register
def _encircle(activity: encircle.Encircle, game: Game, progress: Progress) -> Input:
    return walk_to(game, activity.on_ring(progress), 6) or HOLD


@demonstrate.register
def _fan_fire(activity: fanning.FanFire, game: Game, progress: Progress) -> Input:
    fire = progress.own(fanning.Fire)
    if not activity.holds_player(game, progress):
        return use(game, tile_middle(*activity.hearth), 32)
    if fire.heats[fire.ember] >= activity.gusts * fanning.GUST:
        return nudge(game, x=1)
    return HOLD if fire.lift < sum(fanning.GOOD_LIFT) / 2 else WAIT


@demonstrate.register
def _star_handfuls(activity: handfuls.StarHandfuls, game: Game, progress: Progress) -> Input:
    target = activity.target(game, progress)
    return (walk_to(game, target, 10) or WAIT) if progress.amount else use(game, target, 24)


@demonstrate.register
def _call_lights(activity: lantern.CallLights, game: Game, progress: Progress) -> Input:
    if not activity.holds_player(game, progress):
        return use(game, tile_middle(*activity.at), 34)
    turn = next((turn for turn, _, _ in activity.uncalled(game, progress)), 0)
    return HOLD._replace(move_x=int(math.copysign(FULL_TILT, turn)) * (abs(turn) > lantern.BEAM / 2))


@demonstrate.register
def _ledger(activity: ledger.Ledger, game: Game, progress: Progress) -> Input:
    return Input(activity.way(progress) * FULL_TILT, 0)


@demonstrate.register
def _row_together(activity: rowing.RowTogether, game: Game, progress: Progress) -> Input:
    ahead = (star.y for star in progress.motes if not star.state and star.x > progress.amount)
    away = next(ahead, 0) - progress.own(rowing.Boat).lane
    due = progress.clock % round(ticks(activity.beat_seconds)) == 0
    return Input(0, int(math.copysign(FULL_TILT, away)) * (abs(away) > 4), Button.INTERACT.value * due)
