"""How the story bot plays the pastimes."""

import math
from collections import Counter

from threehearts import Game, Input
from threehearts_edengo.bots.activities.dispatch import demonstrate
from threehearts_edengo.bots.moves import HOLD, WAIT, use
from threehearts_edengo.rules.activities.pastimes import (
    finding,
    games,
    ground,
    handiwork,
    minding,
    puzzles,
    steadying,
    walking,
)
from threehearts_edengo.rules.placing_people import ANGLES
from threehearts_edengo.state import Progress
from threehearts_world import current_grid, push, tap, tile_middle, walk_to


def _stand(game: Game, at: ground.Where | None, within: float = 4) -> Input:
    return (at and walk_to(game, at, within)) or WAIT


def _steer(start: ground.Where, end: ground.Where) -> Input:
    return push(ground.bearing(start, end)) if math.dist(start, end) > 3 else WAIT


@demonstrate.register
def _walk_beside(activity: walking.WalkBeside, game: Game, progress: Progress) -> Input:
    return _stand(game, next((at for at in activity.sides(progress) if current_grid(game).fits(*at, 6)), None), 5)


@demonstrate.register
def _lead_gently(activity: walking.LeadGently, game: Game, progress: Progress) -> Input:
    at, holds = activity.place(progress), progress.own(walking.Led).holds
    return _stand(game, ground.towards(at, activity.target(game, progress), 28) if holds else at, 6)


@demonstrate.register
def _carry_level(activity: walking.CarryLevel, game: Game, progress: Progress) -> Input:
    load, at = progress.own(walking.Load), activity.target(game, progress)
    if not load.is_carried:
        return use(game, at, 16)
    halts = load.wobble > 0.75 or (load.wobble and not ground.is_walking(game))
    return WAIT if halts else _stand(game, at)


@demonstrate.register
def _go_to_target(
    activity: walking.WearPath | minding.KeepStill | minding.Shield, game: Game, progress: Progress
) -> Input:
    return _stand(game, activity.target(game, progress), 5)


@demonstrate.register
def _walk_round(activity: walking.WalkRound, game: Game, progress: Progress) -> Input:
    post = tile_middle(*activity.at)
    return _stand(game, ground.off(post, ground.bearing(post, game.player.position) + activity.way(progress) * 0.7, 28))


@demonstrate.register
def _pace_out(activity: walking.PaceOut, game: Game, progress: Progress) -> Input:
    stake, far = tile_middle(*activity.at), activity.wanted(progress)
    if not progress.own(walking.Guess).has_set_out:
        return _stand(game, stake)
    ways = (turn * math.tau / 16 for turn in range(16))
    way = max(ways, key=lambda angle: current_grid(game).reach(*stake, angle, far, 7, over_gaps=False))
    return use(game, ground.off(stake, way, far), 5)


@demonstrate.register
def _head_off(activity: minding.HeadOff, game: Game, progress: Progress) -> Input:
    return _stand(game, ground.towards(tile_middle(*activity.at), activity.target(game, progress), 64))


@demonstrate.register
def _herd(activity: minding.Herd, game: Game, progress: Progress) -> Input:
    if (stray := activity.target(game, progress)) is None:
        return WAIT
    side = ground.bearing(stray, game.player.position)
    turn = ground.turn_between(side, ground.bearing(tile_middle(*activity.at), stray))
    if abs(turn) < 0.7:
        return _stand(game, stray, minding.SHOOS_WITHIN - 10)
    return _stand(game, ground.off(stray, side + math.copysign(0.6, turn), minding.SHOOS_WITHIN + 8))


@demonstrate.register
def _riddles(activity: finding.Riddles, game: Game, progress: Progress) -> Input:
    return use(game, activity.answer(progress), 26)


@demonstrate.register
def _seek(activity: finding.Seek, game: Game, progress: Progress) -> Input:
    return use(game, activity.hide(progress), 18) if activity.is_hidden(progress) else WAIT


@demonstrate.register
def _count_them(activity: finding.CountThem, game: Game, progress: Progress) -> Input:
    return use(game, activity.stones()[activity.count(progress)], 6)


@demonstrate.register
def _spotlight(activity: finding.Spotlight, game: Game, progress: Progress) -> Input:
    return _steer(activity.beam(game, progress), activity.target(game, progress))


@demonstrate.register
def _creep_up(activity: games.CreepUp, game: Game, progress: Progress) -> Input:
    is_watched = progress.own(games.Creeping).is_in and activity.age(progress) > activity.chant(progress)
    return WAIT if is_watched else _stand(game, activity.target(game, progress))


@demonstrate.register
def _step_tune(activity: games.StepTune, game: Game, progress: Progress) -> Input:
    note = activity.next_note(progress)
    steps_off = note is None or note == progress.own(games.Stepping).on
    return _stand(game, tile_middle(*activity.at) if note is None or steps_off else activity.stone(note))


@demonstrate.register
def _echo(activity: games.Echo, game: Game, progress: Progress) -> Input:
    left = (activity.theirs(progress) or list(ANGLES))[len(progress.own(games.Calling).given) :]
    return push(ANGLES[left[0]]) if left and game.tick % 20 == 0 and not activity.is_their_turn(progress) else WAIT


@demonstrate.register
def _skim(activity: games.Skim, game: Game, progress: Progress) -> Input:
    if progress.own(games.Throw).skips is None:
        return tap(game, every=30)
    return HOLD if activity.age(progress) == activity.hop_ticks(progress) - 2 else WAIT


@demonstrate.register
def _catch_falling(activity: games.CatchFalling, game: Game, progress: Progress) -> Input:
    return _stand(game, next(((one.x, one.y) for one in progress.motes), tile_middle(*activity.at)), 6)


@demonstrate.register
def _ripen(activity: handiwork.Ripen, game: Game, progress: Progress) -> Input:
    stalk = next((one for one in progress.motes if not one.state), None)
    if stalk and activity.stage(progress, stalk) == "ripe":
        return use(game, (stalk.x, stalk.y), 12)
    return _stand(game, activity.target(game, progress), 12)


@demonstrate.register
def _pour(activity: handiwork.Pour, game: Game, progress: Progress) -> Input:
    pouring = progress.own(handiwork.Pouring)
    return HOLD if pouring.is_ready and pouring.level < activity.likes[activity.round(progress)] else WAIT


@demonstrate.register
def _rub(activity: handiwork.Rub, game: Game, progress: Progress) -> Input:
    duster, (x, y) = progress.own(handiwork.Duster), activity.word_at(activity.round(progress))
    return _steer((duster.x, duster.y), (x + (16 if game.tick // 14 % 2 else -16), y))


@demonstrate.register
def _set_out(activity: handiwork.SetOut, game: Game, progress: Progress) -> Input:
    last, end = activity.last(progress), tile_middle(*activity.to)
    return use(
        game, ground.towards(last, end, math.dist(last, end) / (activity.count - activity.round(progress) + 1)), 6
    )


@demonstrate.register
def _sort_out(activity: handiwork.SortOut, game: Game, progress: Progress) -> Input:
    return use(game, tile_middle(*activity.piles[activity.pages[activity.round(progress)].piles[0]].at), 12)


@demonstrate.register
def _join_up(activity: puzzles.JoinUp, game: Game, progress: Progress) -> Input:
    return WAIT if activity.is_lit(progress) else use(game, activity.cells(progress)[activity.live(progress)], 6)


@demonstrate.register
def _mix_colour(activity: puzzles.MixColour, game: Game, progress: Progress) -> Input:
    lacking = Counter(activity.wanted(progress)) - Counter(progress.own(puzzles.Palette).drops)
    return use(game, tile_middle(*activity.paints[min(lacking)].at), 10) if lacking else WAIT


@demonstrate.register
def _pair_up(activity: puzzles.PairUp, game: Game, progress: Progress) -> Input:
    cards, turned = activity.cards(progress), progress.own(puzzles.Cards).turned
    at = cards.get(turned[0] ^ 1 if len(turned) == 1 else min(cards, default=0))
    return use(game, at, 8) if at else WAIT


@demonstrate.register
def _who_is_missing(activity: puzzles.WhoIsMissing, game: Game, progress: Progress) -> Input:
    away = activity.away(progress)
    return use(game, activity.tags()[away], 10) if away else WAIT


@demonstrate.register
def _balance(activity: steadying.Balance, game: Game, progress: Progress) -> Input:
    return _stand(game, activity.answer(progress))


@demonstrate.register
def _mind_pots(activity: steadying.MindPots, game: Game, progress: Progress) -> Input:
    pot = activity.hottest(progress)
    if pot and activity.heat(progress, pot) >= steadying.SIMMERS:
        return use(game, (pot.x, pot.y), 14)
    return _stand(game, (pot.x, pot.y) if pot else None, 14)


@demonstrate.register
def _hear_out(activity: steadying.HearOut, game: Game, progress: Progress) -> Input:
    return tap(game) if activity.silence(progress) > 20 else WAIT
