"""How a bot finds what is hidden, and its way out of a room."""

from threehearts import Game, Input, Point
from threehearts_edengo.bots.moves import WAIT
from threehearts_edengo.kinds.discoveries import Discovery, Interior, room_here
from threehearts_edengo.rules import lion_knacks
from threehearts_edengo.rules.discovering import is_laid_bare, prints_of
from threehearts_edengo.rules.interacting import offered
from threehearts_edengo.state import garden
from threehearts_world import current_grid, tap, tile_middle, walk_to


def walk_out(game: Game) -> Input | None:
    """Of a room, if the gardener is in one."""
    return (walk_to(game, current_grid(game).places["exit"][0], 0) or WAIT) if room_here(game) else None


def _use(game: Game, at: Point) -> Input:
    spot = offered(game)
    return tap(game) if spot and spot[:2] == at else walk_to(game, at, 1) or WAIT


def seek(game: Game, thing: Discovery) -> Input:
    """The next input on the way to it. A lion that suits it must be awake, or out already if it is to be ridden."""
    exploring, room, at = garden(game).exploring, room_here(game), tile_middle(*thing.at)
    if room and room.id != thing.room:
        return walk_out(game) or WAIT
    if thing.room and not room:
        return walk_to(game, tile_middle(*game.content.of(Interior)[thing.room].door), 4) or tap(game)
    if exploring.effort:
        return WAIT
    if thing.by == "wait":
        return walk_to(game, at, 20) or WAIT
    if thing.by == "walk":
        return walk_to(game, tile_middle(*thing.way[exploring.steps.get(thing.id, 0)])) or WAIT
    if is_laid_bare(game, thing) and (thing.by != "bridge" or thing.id in exploring.opened):
        return _use(game, at)
    if thing.id in exploring.opened:
        return walk_to(game, prints_of(game, thing)[exploring.steps.get(thing.id, 0)][0]) or WAIT
    if thing.by == "dig" and lion_knacks.knack_now(game) == "dig":
        return walk_to(game, at, 10) or tap(game, lion_knacks.ASK)
    return _use(game, tile_middle(*(thing.start or thing.at)))
