"""How the story bot plays the activities of act 7."""

import math

from threehearts import FULL_TILT, Game, Input, Point, maths
from threehearts_edengo.bots.activities.dispatch import demonstrate
from threehearts_edengo.bots.chores import work_at
from threehearts_edengo.bots.moves import HOLD, WAIT, use
from threehearts_edengo.rules.activities.act_7 import bell, desks, group_picture, lantern, photograph
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Mote, Progress
from threehearts_world import push, tap, tile_middle, walk_to


@demonstrate.register
def _ring_home(activity: bell.RingHome, game: Game, progress: Progress) -> Input:
    if progress.motes[0].dx:
        return HOLD if progress.amount < 1 else WAIT
    return WAIT if bell.is_ringing(game, progress.motes[0]) else use(game, tile_middle(*activity.at), 22)


@demonstrate.register
def _water_desks(activity: desks.WaterDesks, game: Game, progress: Progress) -> Input:
    return HOLD if activity.holds_player(game, progress) else work_at(game, activity.target(game, progress)) or WAIT


@demonstrate.register
def _group_picture(activity: group_picture.GroupPicture, game: Game, progress: Progress) -> Input:
    finder = progress.motes[0]
    if finder.state == group_picture.AWAY:
        return use(game, tile_middle(*activity.camera))
    xs, ys = zip(*(sitter.place(0) for sitter in activity.sitters), strict=True)
    dx, dy = (min(xs) + max(xs)) / 2 - finder.x, (min(ys) + max(ys)) / 2 - 10 - finder.y
    if max(abs(dx), abs(dy)) > group_picture.PAN:
        x, y = (FULL_TILT * ((away > group_picture.PAN) - (away < -group_picture.PAN)) for away in (dx, dy))
        return Input(x, y)
    return tap(game) if len(activity.framed(game, progress)) == len(activity.sitters) else WAIT


@demonstrate.register
def _take_lantern(activity: lantern.TakeLantern, game: Game, progress: Progress) -> Input:
    return HOLD if activity.is_near(game) else walk_to(game, position_of(game, activity.person)) or HOLD


def _towards(hand: Mote, at: Point) -> Input:
    return push(maths.atan2(at.y - hand.y, at.x - hand.x))


@demonstrate.register
def _old_photograph(activity: photograph.OldPhotograph, game: Game, progress: Progress) -> Input:
    hand = progress.motes[0]
    if hand.state == photograph.WIPING:
        dusty = [
            photograph.cell_middle(index)
            for index, gone in enumerate(progress.own(photograph.Dust).gone_at)
            if not gone
        ]
        return _towards(hand, min(dusty, key=lambda at: math.dist(at, (hand.x, hand.y)), default=photograph.MIST))
    if hand.state == photograph.WARMING:
        return _towards(hand, photograph.MIST) if math.dist((hand.x, hand.y), photograph.MIST) > 20 else HOLD
    return WAIT
