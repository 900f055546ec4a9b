"""What comes into the room, and when. What is there follows from state; only its first coming is remembered."""

import math

from threehearts import AwakenEvent, Game
from threehearts_hub.kinds.doors import door_position
from threehearts_hub.kinds.furnishings import Furnishing
from threehearts_hub.kinds.residents import Resident
from threehearts_hub.kinds.tuning import tuning
from threehearts_hub.rules.furnishings import stamps
from threehearts_hub.rules.residents import place_of
from threehearts_hub.state import HubState
from threehearts_story import has_news, holds
from threehearts_world import WorldState, show_effect

_FIRST = 48  # Ticks, as all of these are. The room has faded in by then.
_APART = 156  # Long enough to read a caption.
_ALL_WITHIN = 960  # A long queue hurries.
_LIONS_APART = 9
_LOOKS_EVERY = 30
_ELBOW_ROOM = 40


def note_waking(game: Game, event: AwakenEvent) -> None:
    """Hearts and people have records with conditions. A lion needs none, so its event is kept."""
    if event.kind == "lion":
        game.state(HubState).lions_due.append(event.subject)


def begin_visit(game: Game) -> None:
    hub = game.state(HubState)
    hub.arriving = {}
    hub.visitors = [visitor.id for visitor in _choose_visitors(game)]
    hub.called |= {id: hub.visits for id in hub.visitors if id in hub.called}
    fit(game)


def fit(game: Game) -> None:
    """Take away what no longer holds, and give what is new its turn."""
    hub, world = game.state(HubState), game.state(WorldState)
    earned = [id for id, one in game.content.of(Furnishing).items() if holds(game, one.when)]
    hub.furnished = [id for id in hub.furnished if id in earned or not exists(game, id)]
    world.stamps = stamps(game)
    new = [id for id in earned if id not in hub.furnished] + [id for id in hub.visitors if id not in hub.called]
    due = [id for id in (*new, *hub.lions_due) if hub.arriving.get(id, -1) < world.clock and exists(game, id)]
    turns = [[id] for id in new if id in due]
    if lions := [id for id in hub.lions_due if id in due]:
        turns.append(lions)
    start = max([world.clock + _FIRST, *(at + _APART for at in hub.arriving.values())])
    apart = min(_APART, _ALL_WITHIN // max(1, len(turns)))
    for turn, ids in enumerate(turns):
        hub.arriving |= {id: start + turn * apart + index * _LIONS_APART for index, id in enumerate(ids)}


def exists(game: Game, id: str) -> bool:
    """What does not is an absent mod's, and keeps its place or its turn."""
    return any(id in game.content.get(kind, ()) for kind in ("furnishings", "residents", "lions"))


def _choose_visitors(game: Game) -> list[Resident]:
    """Those who have never been come first, then those with something new to say, and the longest away."""
    hub, chosen = game.state(HubState), list[Resident]()
    able = [one for one in game.content.of(Resident).values() if one.visits_by and holds(game, one.when)]
    away = {one.id: hub.called.get(one.id, -math.inf) - has_news(game, one.topics) * 0.5 for one in able}
    for one in sorted(able, key=lambda one: away[one.id]):
        crowded = any(math.dist(place_of(game, one), place_of(game, other)) < _ELBOW_ROOM for other in chosen)
        if len(chosen) < tuning(game).visitors and not crowded:
            chosen.append(one)
    return chosen


def tick_arrivals(game: Game) -> None:
    hub, clock = game.state(HubState), game.state(WorldState).clock
    due = [id for id, at in hub.arriving.items() if at == clock and exists(game, id)]
    for id in due:
        _arrive(game, id)
    if due:
        game.state(WorldState).stamps = stamps(game)
    elif clock % _LOOKS_EVERY == 0:
        fit(game)


def _arrive(game: Game, id: str) -> None:
    hub = game.state(HubState)
    if id in hub.lions_due:
        hub.lions_due.remove(id)
        game.shell.play("hub:patter")
    elif id in hub.visitors:
        hub.called[id] = hub.visits
        if (visitor := game.content.of(Resident).get(id)) and visitor.visits_by:
            show_effect(game, "hub:visitor", *door_position(game, visitor.visits_by))
    elif furnishing := game.content.of(Furnishing).get(id):
        hub.furnished.append(id)
        game.shell.play("hub:furnished")
        for place in furnishing.places():
            show_effect(game, furnishing.effect or "", *place)
