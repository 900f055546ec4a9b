"""How the story bot plays the activities of act 2."""

import math
from functools import singledispatch

from threehearts import FULL_TILT, Button, Game, Input
from threehearts_edengo.bots.activities.dispatch import demonstrate
from threehearts_edengo.bots.moves import HOLD, WAIT, use
from threehearts_edengo.rules.activities.act_2 import hammering, hoist, lamp, stars, station
from threehearts_edengo.rules.activities.act_2.station import since
from threehearts_edengo.state import Mote, Progress
from threehearts_world import nudge, tap, tile_middle


@singledispatch
def show_how(activity: station.Station, game: Game, progress: Progress) -> Input:
    """The same, for a gardener who has stepped up to the work."""
    return WAIT


@show_how.register
def _strike_along(activity: hammering.StrikeAlong, game: Game, progress: Progress) -> Input:
    ready = since(game, progress.own(hammering.Song).rang_at) >= activity.rings_for and not game.held(Button.INTERACT)
    return HOLD if ready and activity.notes(game, progress, None, 0, 1) else WAIT


@show_how.register
def _raise_span(activity: hoist.RaiseSpan, game: Game, progress: Progress) -> Input:
    span = progress.own(hoist.Span)
    match activity.step(game, progress):
        case "haul":
            return HOLD if span.rope or not game.held(Button.INTERACT) else WAIT
        case "lower":
            settled = since(game, span.tried_at) > hoist.SETTLE_TICKS
            return HOLD if settled and abs(activity.swing(game, progress)) < activity.true_within / 2 else WAIT
        case "choose":
            away = activity.right - span.notch
            return nudge(game, y=1 if away > 0 else -1) if away else tap(game)
    return WAIT


@demonstrate.register
def _carry_lamp(activity: lamp.CarryLamp, game: Game, progress: Progress) -> Input:
    return use(game, tile_middle(*activity.post), 28)


@show_how.register
def _aim_lamp(activity: lamp.AimLamp, game: Game, progress: Progress) -> Input:
    if activity.lit(progress) is activity.right:
        return HOLD
    return _point_and_press(game, progress.motes[0], *tile_middle(*activity.right.at))


@show_how.register
def _count_stars(activity: stars.CountStars, game: Game, progress: Progress) -> Input:
    left = (star for index, star in enumerate(activity.figure) if index not in progress.own(stars.Stargazing).counted)
    return _point_and_press(game, progress.motes[0], *next(left, activity.figure[-1]).at)


def _point_and_press(game: Game, cursor: Mote, x: float, y: float) -> Input:
    away = math.hypot(x - cursor.x, y - cursor.y)
    if away < station.CURSOR_SPEED * 2:
        return tap(game)
    return Input(round((x - cursor.x) / away * FULL_TILT), round((y - cursor.y) / away * FULL_TILT))


@demonstrate.register
def _station(activity: station.Station, game: Game, progress: Progress) -> Input:
    if activity.holds_player(game, progress):
        return show_how(activity, game, progress)
    return use(game, tile_middle(*activity.stand))
