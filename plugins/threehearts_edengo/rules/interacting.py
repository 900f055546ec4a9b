"""What the interaction key would do where the gardener stands."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from threehearts import Game
from threehearts_edengo.kinds.discoveries import room_here
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import Fixture, here
from threehearts_edengo.kinds.tasks import activities
from threehearts_edengo.rules import caring, discovering, doorways, lion_knacks, task_flow, unlocking, visits, welcomers
from threehearts_edengo.rules.activities.pastimes.pastime import is_at_a_pastime
from threehearts_edengo.rules.chores import amenities, beds, building, decorating, gathering, guests, perching
from threehearts_edengo.rules.circle import welcoming
from threehearts_edengo.rules.making import crossing
from threehearts_edengo.state import garden
from threehearts_story import has_news, holds, next_topic, talk
from threehearts_ui import open_menu
from threehearts_world import Body, Spot, nearest_spot, tile_middle


def offered(game: Game) -> Spot | None:
    """The story comes before the garden, and that before people, who would otherwise always be in the way."""
    if garden(game).chore or task_flow.holds_player(game):
        return None
    if room := room_here(game):
        return nearest_spot(game, chain(discovering.spots(game), _fixture_spots(game, room.fixtures)))
    return next(filter(None, (nearest_spot(game, tier(game)) for tier in (_task_spots, _garden_spots, _people))), None)


def _task_spots(game: Game) -> Iterator[Spot]:
    for activity, progress in activities(game):
        yield from game.guarded(activity.listed_spots, game, progress) or ()
    yield from visits.spots(game)
    yield from welcoming.spots(game)


def _garden_spots(game: Game) -> Iterator[Spot]:
    if is_at_a_pastime(game):
        return
    for part in (gathering, crossing, beds, perching, building, amenities, decorating, guests, unlocking):
        yield from part.spots(game)
    yield from welcoming.village_spots(game)
    yield from chain(discovering.spots(game), lion_knacks.spots(game), doorways.spots(game))
    yield from _fixture_spots(game, (*here(game).fixtures, *welcomers.fixtures(game)))


def _fixture_spots(game: Game, fixtures: Iterable[Fixture]) -> Iterator[Spot]:
    for fixture in fixtures:
        if fixture.dialogue and holds(game, fixture.when):
            label = fixture.prompt or game.text("edengo.look")
            yield Spot(*tile_middle(*fixture.at), label, partial(talk, game, fixture.dialogue, dims=False), 26, 34)


def _people(game: Game) -> Iterator[Spot]:
    people, companions = game.content.of(Person), garden(game).companions
    for entity in () if task_flow.in_set_piece(game) else game.entities.values():
        person = people.get(entity.id)
        if person and not game.component(entity, Body).moving and math.dist(entity.position, game.player.position) < 20:
            topics = caring.topics_of(game, person)
            if person.id in companions and not has_news(game, topics):
                yield Spot(entity.x, entity.y, person.name, partial(_open_person, game, person.id), 20, 42)
            elif next_topic(game, topics):
                label = game.text("edengo.talk_to", name=person.name)
                yield Spot(entity.x, entity.y, label, partial(caring.talk_with, game, person.id), 20, 42)


def _open_person(game: Game, id: str) -> None:
    garden(game).subject = id
    open_menu(game, "edengo:companion")
