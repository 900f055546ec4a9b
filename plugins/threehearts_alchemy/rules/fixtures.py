"""Lamps, casks, coils and the like: what they emit, and how they break."""

import bisect
import math
from operator import attrgetter

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Game, ticks
from threehearts_alchemy.kinds.caves import Fixture
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import Place
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.timbers import snap_timbers
from threehearts_alchemy.state import Thing, run_of
from threehearts_world import show_effect

EVERY = 4  # ticks
_BULK = 7
_DEPTH = attrgetter("y")


def fixtures_near(game: Game, at: Place, wide: float, tall: float) -> list[tuple[Thing, Fixture]]:
    things, kinds = run_of(game).fixtures, game.content.of(Fixture)
    first, last = bisect.bisect(things, at[1] - tall, key=_DEPTH), bisect.bisect(things, at[1] + tall, key=_DEPTH)
    return [
        (thing, kinds[thing.id]) for thing in things[first:last] if abs(thing.x - at[0]) < wide and thing.id in kinds
    ]


def tick_fixtures(game: Game, clock: int) -> None:
    """Call it every `EVERY` ticks. Only those in view work, so a staged experiment waits for its audience."""
    matter = matter_of(game)
    for thing, fixture in fixtures_near(game, game.player.position, VIEW_WIDTH / 2, VIEW_HEIGHT / 2):
        if fixture.emits and clock % max(EVERY, round(ticks(fixture.every))) < EVERY:
            matter.pour(thing.x, thing.y + fixture.spout, fixture.emits.material, fixture.emits.cells, forceful=False)
        if clock % (4 * EVERY) == 0 and not matter.is_ground(thing.x, thing.y) and fixture.id != tuning(game).goal:
            _break(game, thing, fixture)


def breakable_at(game: Game, at: Place, radius: float) -> list[tuple[Thing, Fixture]]:
    return [
        (thing, fixture)
        for thing, fixture in fixtures_near(game, at, radius + _BULK, radius + 64)
        if fixture.spills and math.dist(at, (thing.x, thing.y + fixture.spout)) < radius + _BULK
    ]


def break_fixtures(game: Game, at: Place, radius: float) -> None:
    for thing, fixture in breakable_at(game, at, radius):
        _break(game, thing, fixture)
    snap_timbers(game, at, radius)


def _break(game: Game, thing: Thing, fixture: Fixture) -> None:
    run_of(game).fixtures.remove(thing)
    for spill in fixture.spills:
        matter_of(game).pour(thing.x, thing.y + fixture.spout, spill.material, spill.cells)
    show_effect(game, "alchemy:shatter", thing.x, thing.y + fixture.spout)
