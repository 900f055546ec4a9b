"""How the story bot plays the activities of act 4."""

from threehearts import Button, Game, Input
from threehearts_edengo.bots.activities.dispatch import demonstrate
from threehearts_edengo.bots.moves import WAIT, use
from threehearts_edengo.rules.activities.act_4 import chain, each_a_word, glimmer, lantern, looming, name_pieces
from threehearts_edengo.state import Progress
from threehearts_world import push, tap, tile_middle, walk_to


@demonstrate.register
def _chain_of_lights(activity: chain.ChainOfLights, game: Game, progress: Progress) -> Input:
    taut = activity.stretch(game, progress) > activity.reach - 10
    if not progress.amount and taut and activity.can_set_down(game, progress):
        return tap(game)
    at = activity.target(game, progress)
    return (walk_to(game, at) if at else None) or WAIT


@demonstrate.register
def _each_a_word(activity: each_a_word.EachAWord, game: Game, progress: Progress) -> Input:
    at = activity.target(game, progress)
    return (walk_to(game, at, each_a_word.NEAR - 6) or WAIT) if at == tile_middle(*activity.at) else use(game, at, 18)


@demonstrate.register
def _follow_glimmer(activity: glimmer.FollowGlimmer, game: Game, progress: Progress) -> Input:
    return walk_to(game, activity.target(game, progress)) or WAIT


@demonstrate.register
def _raise_lantern(activity: lantern.RaiseLantern, game: Game, progress: Progress) -> Input:
    beam = progress.own(lantern.Beam)
    if beam.angle is None or not activity.holds_player(game, progress):
        return use(game, tile_middle(*activity.at), lantern.REACH - 8)
    angle = beam.angle + min(activity.bearings(game, progress).values(), key=abs, default=0)
    return push(angle)._replace(buttons=Button.INTERACT.value)


@demonstrate.register
def _looming_shapes(activity: looming.LoomingShapes, game: Game, progress: Progress) -> Input:
    at = activity.target(game, progress)
    return (walk_to(game, at) if at else None) or WAIT


@demonstrate.register
def _name_pieces(activity: name_pieces.NamePieces, game: Game, progress: Progress) -> Input:
    index = activity.wanted(progress)
    if index is None:
        return WAIT
    mote = progress.motes[index]
    return use(game, (mote.x, mote.y), name_pieces.REACH - 8)
