"""What the seed puts behind each arch of a run, and where the arches stand."""

import math
import random
from functools import partial

from threehearts import Game, Point
from threehearts_arcana.kinds.chapters import Chapter, chapter_of
from threehearts_arcana.kinds.families import Family
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.rooms import Room, is_inside
from threehearts_arcana.kinds.ways import ARCH, Way
from threehearts_arcana.route_state import Turn
from threehearts_arcana.rules.affixes import draw_affix
from threehearts_arcana.rules.bag import items
from threehearts_arcana.rules.floors import bounds_of, floor_of
from threehearts_arcana.rules.seeds import new_seed, read_code, reseed
from threehearts_arcana.rules.vows import ladder, up_to
from threehearts_arcana.state import ArcanaState, Run
from threehearts_world import TILE, Grid, Map

_ARCHES_APART = 11 * TILE


def plan_route(game: Game, run: Run, chapter: Chapter) -> None:
    """Give a run its seed, its vows and its ways. A seed that was typed in brings its own vows."""
    state = game.state(ArcanaState)
    ticket, state.seed_entry.accepted = read_code(game, state.seed_entry.accepted), ""
    if ticket and ticket.chapter == chapter.id:
        run.route.seed, run.route.vows = ticket.seed, up_to(game, ticket.rung)
    else:
        sworn = [rung for rung, vow in enumerate(ladder(game), 1) if vow.id in state.ladder.sworn]
        run.route.seed, run.route.vows = new_seed(game), up_to(game, max(sworn, default=0))
    reseed(game, run, "start")
    run.route.forks = _draw_forks(game, chapter)


def _draw_forks(game: Game, chapter: Chapter) -> list[list[Turn]]:
    """All at once, and from the seed and the content alone, so that neither the profile nor a reload changes them."""
    chance, forks, drawn = game.random("arcana:forks"), [], set[str]()
    here = [
        way for way in game.content.of(Way).values() if way.weight and chapter.tier in (way.chapters or [chapter.tier])
    ]
    possible = [way for way in here if way.sort != "elite" or _elites(game, chapter)]
    for room in chapter.rooms[:-1]:
        fork: list[Turn] = []
        for sorts in room.ways:
            beside = [turn.way for turn in fork]
            fresh = [way for way in possible if way.id not in (beside if way.recurs else drawn)]
            if left := [sort for sort in sorts if any(way.sort == sort for way in fresh)]:
                sort = chance.choice(left)
                ways = [way for way in fresh if way.sort == sort]
                way = chance.choices(ways, [way.weight for way in ways])[0]
                drawn.add(way.id)
                fork.append(furnish(game, chance, chapter, way))
        chance.shuffle(fork)
        forks.append(fork)
    return forks


def _elites(game: Game, chapter: Chapter) -> list[str]:
    monsters = game.content.of(Monster).values()
    return [one.id for one in monsters if one.type == "elite" and one.spawn_weight and chapter.is_home_of(one)]


def furnish(game: Game, chance: random.Random, chapter: Chapter, way: Way) -> Turn:
    turn = Turn(way.id, chance.choice(chapter.byways))
    if way.sort == "memory":
        turn.family = chance.choice([*game.content.of(Family)] or [""]) or None
    elif way.sort == "elite":
        turn.elite = chance.choice(_elites(game, chapter))
        turn.affix = draw_affix(game)
    sold = (
        [item for item in items(game).values() if item.price and 0 < item.chapter <= chapter.tier] if way.wares else []
    )
    gear = [item.id for item in sold if item.is_equipment and item.chapter == chapter.tier]
    turn.wares = chance.sample(gear, min(len(gear), way.wares // 2))
    others = [item.id for item in sold if not item.is_equipment and item.chapter >= chapter.tier - 2]
    turn.wares += chance.sample(others, min(len(others), way.wares - len(turn.wares)))
    return turn


def way_of(game: Game, turn: Turn) -> Way | None:
    return game.content.of(Way).get(turn.way)


def room_behind(game: Game, run: Run) -> Room:
    """The one that was won last."""
    return chapter_of(game).rooms[: max(1, run.room)][-1]


def turns_ahead(game: Game, run: Run) -> list[Turn]:
    """Those that lead on from the room behind. Any of an absent mod is left out."""
    forks = run.route.forks[: len(chapter_of(game).rooms) - 1]
    fork = forks[run.room - 1] if 0 < run.room <= len(forks) else []
    known = [turn for turn in fork if way_of(game, turn) and turn.byway in game.content.of(Map)]
    return known[: len(room_behind(game, run).ways)]


def arches_of(game: Game, grid: Grid, room: Room) -> list[Point]:
    """The floor before each, from the west. A room that marks too few has them in its north wall."""

    def find() -> list[Point]:
        bounds, count = bounds_of(game, room), len(room.ways)
        marked = [at for at in grid.places.get(ARCH, ()) if is_inside(bounds, *at)]
        if len(marked) >= count:
            return sorted(marked)[:count]
        floor = [tile for tile in floor_of(game, grid, room) if grid.fits(*tile, TILE / 2)]
        walled = [at for at in floor if grid.tile_at(at.x, at.y - TILE).type == "wall"] or floor
        wanted = [(bounds.middle.x + (index - (count - 1) / 2) * _ARCHES_APART, bounds.top) for index in range(count)]
        return [min(walled, key=partial(math.dist, at), default=bounds.middle) for at in wanted]

    return game.cached(("arcana:arches", grid.key, room.id, room.area, len(room.ways)), find)
