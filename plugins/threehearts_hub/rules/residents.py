"""Who stands on the current map, and talking to them."""

import math
from collections.abc import Iterator
from functools import partial

from threehearts import Content, Game, Point
from threehearts_hub.kinds.residents import Resident
from threehearts_hub.rules.arrival_times import since_arrival
from threehearts_hub.rules.visitors import walking
from threehearts_hub.state import HubState
from threehearts_story import Topic, holds, next_topic, talk
from threehearts_world import Map, Spot, WorldState, current_grid


def place_of(game: Game, resident: Resident) -> Point:
    """Where a resident of the current map stands, in pixels."""
    map = game.content.of(Map)[resident.map]
    if resident.position:
        return map.middle(*resident.position)
    grid = current_grid(game)
    marked = grid.places.get(resident.id.partition(":")[2] if map.tiled else "npc")
    return marked[0] if marked else grid.start()  # A map laid over this one may have covered the tile.


def _living_on(content: Content, id: str) -> list[Resident]:
    """The records, and then the people whom a Tiled map describes by itself."""
    map = content.of(Map)[id]
    found = [resident for resident in content.of(Resident).values() if resident.map == id]
    named, (half_width, half_height) = {resident.id.partition(":")[2] for resident in found}, map.middle(0, 0)
    return found + [
        Resident.model_construct(
            id=f"{id}/{index}",
            map=id,
            position=((thing.position.x / half_width - 1) / 2, (thing.position.y / half_height - 1) / 2),
            sprite=thing.sprite,
            prompt=thing.label or None,
            topics=tuple(Topic(dialogue=thing.dialogue, repeat=again) for again in (False, True) if thing.dialogue),
            height=32 if thing.sprite else max(16, thing.position.y - thing.area[1]),
        )
        for index, thing in enumerate(map.things)
        if thing.type == "person" and thing.name not in named
    ]


def present(game: Game) -> list[Resident]:
    """The residents who are on the current map now."""
    return [resident for resident in _of_this_map(game) if _is_in(game, resident)]


def _of_this_map(game: Game) -> list[Resident]:
    here = game.state(WorldState).map
    return game.cached(
        ("residents", here), lambda: _living_on(game.content, here) if here in game.content["maps"] else []
    )


def _is_in(game: Game, resident: Resident) -> bool:
    if resident.visits_by and (
        resident.id not in game.state(HubState).visitors or since_arrival(game, resident.id) < 0
    ):
        return False
    return holds(game, resident.when)


def on_the_way(game: Game, resident: Resident) -> tuple[Point, float] | None:
    return walking(game, resident.id, resident.visits_by, place_of(game, resident)) if resident.visits_by else None


def _speak(game: Game, resident: Resident) -> None:
    if dialogue := next_topic(game, resident.topics):
        talk(game, dialogue)


def resident_spots(game: Game, *, in_reach: bool = False) -> Iterator[Spot]:
    """A spot for `use_spots` and `draw_spots` at each resident who has something to say.

    `in_reach` leaves out those who are too far to talk to, whose topics are costly to go through on every frame.
    """
    for resident in present(game):
        if in_reach and math.dist(game.player.position, place_of(game, resident)) > resident.reach:
            continue
        if next_topic(game, resident.topics) and not on_the_way(game, resident):
            label = resident.prompt or game.text("hub.talk")
            yield Spot(
                *place_of(game, resident),
                label,
                partial(_speak, game, resident),
                resident.reach,
                resident.height + 16,
            )


def let_residents_call(game: Game) -> None:
    """Let a resident with news speak first, if the player is within its `calls_within`. Call it on each tick."""
    for resident in _of_this_map(game):
        reach = resident.calls_within
        near = reach and math.dist(game.player.position, place_of(game, resident)) < reach
        if near and _is_in(game, resident) and _call(game, resident):
            return


def _call(game: Game, resident: Resident) -> bool:
    """What recurs is called out once a visit, or a topic that stays true would never let the player go."""
    hub = game.state(HubState)
    keys = {topic.dialogue: f"{resident.id} {topic.dialogue}" for topic in resident.topics if topic.recurs}
    said = [dialogue for dialogue, key in keys.items() if hub.called.get(key) == hub.visits]
    dialogue = next_topic(game, (one for one in resident.topics if not one.repeat and one.dialogue not in said))
    if dialogue in keys:
        hub.called[keys[dialogue]] = hub.visits
    if dialogue:
        talk(game, dialogue)
    return dialogue is not None
