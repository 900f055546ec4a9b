"""Finding things: by looking, by standing still, by walking a way, and at the end of a lion's trail."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise, takewhile

from threehearts import Game, Point, ticks
from threehearts_edengo.kinds.discoveries import PHASE_FOR, Discovery, discoveries_here, is_found, room_here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.bonds import deepen
from threehearts_edengo.rules.events import DiscoveryEvent
from threehearts_edengo.rules.feedback import announce, emit, sparkle
from threehearts_edengo.rules.light import give_light
from threehearts_edengo.rules.task_flow import holds_player, in_set_piece
from threehearts_edengo.state import garden
from threehearts_story import holds, talk
from threehearts_world import Body, Spot, along_route, current_grid, route_between, tile_middle

REACH = 22
WAITS_WITHIN = 26
PRINTS_AHEAD = 5
_TREADS_WITHIN, _FOLLOWS_WITHIN, _STRAYS_BEYOND = 15, 24, 56
_STRIDE, _MOST_PRINTS = 15, 400


def is_free_to_explore(game: Game) -> bool:
    """Nothing is found in the middle of something else."""
    state = garden(game)
    if game.paused or state.chore or state.friendship.playing:
        return False
    return room_here(game) is not None or not (holds_player(game) or in_set_piece(game))


def unfound(game: Game) -> list[Discovery]:
    return [one for one in discoveries_here(game) if not is_found(game, one)]


def distance_to(game: Game, at: tuple[float, float]) -> float:
    return math.dist(tile_middle(*at), game.player.position)


def find(game: Game, discovery: Discovery) -> None:
    exploring, rules = garden(game).exploring, tuning(game).exploring
    if is_found(game, discovery):
        return
    exploring.found.append(discovery.id)
    exploring.steps.pop(discovery.id, None)
    exploring.reading = exploring.scent = None
    sparkle(game, "edengo:discovered", game.player.x, game.player.y - 12)
    give_light(game, rules.light, *game.player.position, rules.mam)
    announce(game, "edengo.news.discovered", "discoveries", discovery.id)
    if discovery.lion:
        deepen(game, discovery.lion, rules.keepsake_points, shown=True)
    talk(game, discovery.dialogue, dims=False)
    for action in discovery.then:
        game.guarded(action.run, game)
    emit(game, DiscoveryEvent(discovery.id))
    game.shell.save_soon()


def read_hint(game: Game, discovery: Discovery) -> None:
    exploring = garden(game).exploring
    exploring.reading, exploring.read_at = discovery.id, garden(game).clock
    game.shell.play("edengo:page")
    if discovery.id not in exploring.noticed:
        exploring.noticed.append(discovery.id)


def prints_of(game: Game, trail: Discovery) -> list[tuple[Point, float]]:
    """Each paw print of a trail, with the way that it points. They go round whatever stands in the way."""
    bare = current_grid(game).unchanged

    def lay() -> list[tuple[Point, float]]:
        grid = bare.with_tiles([(*tile, "empty") for tile in trail.opens])
        places = [tile_middle(*at) for at in (trail.start or trail.at, *trail.way, trail.at)]
        route = [corner for start, end in pairwise(places) for corner in route_between(grid, start, end)]
        steps = (along_route(route, index * _STRIDE) for index in range(1, _MOST_PRINTS))
        return [step for step in takewhile(bool, steps) if step]

    return game.cached(("edengo:prints", trail.id, bare.key), lay)


def is_laid_bare(game: Game, discovery: Discovery) -> bool:
    """Whether it only has to be picked up."""
    exploring = garden(game).exploring
    if discovery.by == "trail":
        return discovery.id in exploring.opened and (
            exploring.steps.get(discovery.id, 0) + PRINTS_AHEAD > len(prints_of(game, discovery))
        )
    return discovery.by in ("look", "bridge")


def spots(game: Game) -> Iterator[Spot]:
    for one in unfound(game):
        if min(distance_to(game, one.at), distance_to(game, one.start or one.at)) > REACH:
            continue
        if not is_free_to_explore(game):
            return
        label = game.text("edengo.look_closer")
        if is_laid_bare(game, one) and holds(game, one.when):
            yield Spot(*tile_middle(*one.at), label, partial(find, game, one), REACH, 34 + (one.lift or 0))
        if one.start and one.by not in PHASE_FOR:
            yield Spot(*tile_middle(*one.start), label, partial(read_hint, game, one), REACH, 34)


def tick(game: Game) -> None:
    exploring = garden(game).exploring
    exploring.stood = 0 if game.component(game.player, Body).moving else exploring.stood + 1
    if garden(game).clock % 3:
        return
    for one in unfound(game):
        if one.by == "trail" and one.id in exploring.opened:
            _follow(game, one)
        elif one.by == "walk":
            _tread(game, one)
        elif one.by == "wait" and distance_to(game, one.at) <= WAITS_WITHIN:
            if not (is_free_to_explore(game) and holds(game, one.when)):
                exploring.stood = 0
            elif exploring.stood >= ticks(tuning(game).exploring.wait_seconds):
                find(game, one)


def _follow(game: Game, trail: Discovery) -> None:
    """Only the next few prints show, so the way cannot be cut short."""
    steps, prints = garden(game).exploring.steps, prints_of(game, trail)
    done = steps.get(trail.id, 0)
    for index, (at, _) in enumerate(prints[done : done + PRINTS_AHEAD], done + 1):
        if math.dist(at, game.player.position) <= _FOLLOWS_WITHIN:
            steps[trail.id] = index
    if steps.get(trail.id, 0) // 3 > done // 3:
        game.shell.play("edengo:print_lit")


def _tread(game: Game, walk: Discovery) -> None:
    steps = garden(game).exploring.steps
    done = min(steps.get(walk.id, 0), len(walk.way) - 1)
    away = distance_to(game, walk.way[done])
    if done and away > math.dist(*(tile_middle(*at) for at in walk.way[done - 1 : done + 1])) + _STRAYS_BEYOND:
        del steps[walk.id]
    elif away <= _TREADS_WITHIN and is_free_to_explore(game) and holds(game, walk.when):
        steps[walk.id] = done + 1
        if done:  # Whoever only crosses its first place has not begun anything yet.
            sparkle(game, "edengo:trodden", *tile_middle(*walk.way[done]))
        if done + 1 == len(walk.way):
            find(game, walk)
