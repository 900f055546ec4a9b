"""How the story bot plays the activities of act 5."""

import math

from threehearts import FULL_TILT, Game, Input
from threehearts_edengo.bots.activities.dispatch import demonstrate
from threehearts_edengo.bots.moves import WAIT
from threehearts_edengo.rules.activities.act_5 import keep_watch, line_up, ring_bell, roll_call
from threehearts_edengo.state import Progress
from threehearts_world import push, walk_to


@demonstrate.register
def _keep_watch(activity: keep_watch.KeepWatch, game: Game, progress: Progress) -> Input:
    sentry, stance = activity.sentry(progress), activity.stance(game, progress)
    onward = push(sentry.angle)
    if stance in ("beside", "restless"):
        return WAIT
    sides = [sentry.offset(-4, side) for side in (-keep_watch.BESIDE + 4, keep_watch.BESIDE - 4)]
    side = min(sides, key=lambda at: math.dist(at, game.player.position))
    if stance == "in_step":
        return WAIT if math.dist(sentry.offset(12, 0), game.player.position) < 17 else onward
    return walk_to(game, side, 6) or onward


@demonstrate.register
def _line_up(activity: line_up.LineUp, game: Game, progress: Progress) -> Input:
    gap = activity.formation(progress).gap()
    return (walk_to(game, activity.point(gap)) if gap and not activity.is_forming(progress) else None) or WAIT


@demonstrate.register
def _ring_bell(activity: ring_bell.RingBell, game: Game, progress: Progress) -> Input:
    if activity.holds_player(game, progress):
        return Input(activity.way(progress) * FULL_TILT)
    return walk_to(game, activity.point(ring_bell.GRIP)) or WAIT


@demonstrate.register
def _roll_call(activity: roll_call.RollCall, game: Game, progress: Progress) -> Input:
    call, place, step = (
        activity.call(progress),
        activity.place(int(progress.amount)),
        progress.own(roll_call.Roll).step,
    )
    if call and step == roll_call.SEEKING:
        return walk_to(game, activity.rim(game)[call.person], roll_call.BESIDE - 4) or WAIT
    return walk_to(game, (place.x, place.y - 30) if step == roll_call.YIELDING else place, 4) or WAIT
