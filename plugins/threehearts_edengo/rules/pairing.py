"""Asking a pair of companions to do what only those two can."""

import math

from threehearts import TICKS_PER_SECOND, Game, ticks
from threehearts_edengo.kinds.pairs import PairWork, since_asked
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import Mark
from threehearts_edengo.rules.feedback import murmur, refuse
from threehearts_edengo.state import garden
from threehearts_story import Topic, holds, next_topic
from threehearts_world import Grid

SHOWN_TICKS = ticks(2.5)


def works_of(game: Game, person: str) -> list[PairWork]:
    """Those whose other half has joined."""
    companions = garden(game).companions.keys()
    return [one for one in game.content.of(PairWork).values() if person in one.people and companions >= {*one.people}]


def partner(game: Game, work: PairWork, person: str) -> Person:
    return game.content.of(Person)[work.people[work.people[0] == person]]


def seconds_of_rest(game: Game, work: PairWork) -> int:
    return math.ceil(max(0, ticks(work.rest_seconds) - since_asked(game, work.id)) / TICKS_PER_SECOND)


def ask(game: Game, work: PairWork) -> None:
    state = garden(game)
    if absent := next((id for id in work.people if id not in state.escort), None):
        refuse(game, "edengo.news.pair_apart", "people", absent)
    elif seconds_of_rest(game, work):
        refuse(game, "edengo.news.pair_resting")
    elif not holds(game, work.when):
        refuse(game, "edengo.news.pair_not_now")
    else:
        state.friendship.asked[work.id] = state.clock
        game.shell.play("edengo:pair_work")
        if words := next_topic(game, (Topic.model_construct(dialogue=one, repeat=True) for one in work.says)):
            murmur(game, words)
        for action in work.then:
            game.guarded(action.run, game)


def at_work(game: Game) -> PairWork | None:
    """The pair that has just been asked."""
    latest = (id for id in garden(game).friendship.asked if since_asked(game, id) < SHOWN_TICKS)
    return next(filter(None, map(game.content.of(PairWork).get, latest)), None)


def marks(game: Game, grid: Grid) -> dict[str, Mark]:
    """One at each side of the gardener."""
    if (work := at_work(game)) is None:
        return {}
    x, y = game.player.position
    places = (x - grid.reach(x, y, math.pi, 26), y), (x + grid.reach(x, y, 0, 26), y)
    return {id: Mark(*at, "cheer") for id, at in zip(work.people, places, strict=True) if id in garden(game).escort}
