"""How the story bot plays the activities that every act uses."""

from threehearts import Game, Input
from threehearts_edengo.bots.activities.dispatch import demonstrate
from threehearts_edengo.bots.making import fulfil
from threehearts_edengo.bots.moves import WAIT, sit_with, use
from threehearts_edengo.rules.activities import errands, grow_beside, memory_lights, sit_beside
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Progress
from threehearts_world import tile_middle, walk_to


@demonstrate.register
def _reach(activity: errands.Reach, game: Game, progress: Progress) -> Input:
    return walk_to(game, tile_middle(*activity.at)) or WAIT


@demonstrate.register
def _use(activity: errands.Use, game: Game, progress: Progress) -> Input:
    return use(game, tile_middle(*activity.at), 28)


@demonstrate.register
def _greet(activity: errands.Greet, game: Game, progress: Progress) -> Input:
    return use(game, position_of(game, activity.person), 28)


@demonstrate.register
def _pause(activity: errands.Pause, game: Game, progress: Progress) -> Input:
    return WAIT


@demonstrate.register
def _sit_beside(activity: sit_beside.SitBeside, game: Game, progress: Progress) -> Input:
    return sit_with(game, tile_middle(*activity.at))


@demonstrate.register
def _grow_beside(activity: grow_beside.GrowBeside, game: Game, progress: Progress) -> Input:
    place = tile_middle(*activity.at)
    if activity.awaits_listening(progress):
        return use(game, place, grow_beside.LISTENS_WITHIN - 6)
    wish = activity.wish(game, progress)
    return (fulfil(game, wish) if wish else None) or walk_to(game, place, 64) or WAIT


@demonstrate.register
def _memory_lights(activity: memory_lights.MemoryLights, game: Game, progress: Progress) -> Input:
    pair = activity.next(game, progress)
    if pair is None:
        return walk_to(game, position_of(game, activity.person), memory_lights.HOME_WITHIN - 10) or WAIT
    light, mote = pair
    return walk_to(game, (mote.x, mote.y), memory_lights.SHIES_WITHIN + 8 if light.manner == "shy" else 2) or WAIT
