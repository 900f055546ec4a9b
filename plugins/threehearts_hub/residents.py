"""The `residents` kind: someone, or something, that stands on a map and can be talked to."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from pydantic import Field

from threehearts import TICKS_PER_SECOND, Content, Flaw, Frame, Game, Layer, Point, Record, Ref, Text, maths
from threehearts_art import INK, SpriteRef
from threehearts_hub.state import HubState
from threehearts_hub.timing import since_arrival
from threehearts_hub.visitors import walking
from threehearts_story import Condition, Topic, has_news, holds, next_topic, talk
from threehearts_world import Light, Map, MapRef, Spot, WorldState, current_grid, facing_tag, nearest_spot, shine


class Resident(Record):
    map: MapRef
    position: tuple[float, float] | None = None
    """In tiles. Without it, on the map's "N", or the object named like it."""
    sprite: SpriteRef | None = None
    """Without one, it gives words to something that the map already shows."""
    prompt: Text | None = None
    """ "Talk" unless given."""
    when: tuple[Condition, ...] = ()
    topics: tuple[Topic, ...] = ()
    ornament: bool = False
    """It casts no shadow, and does not turn to face the player."""
    reach: float = Field(default=32, gt=0)
    height: float = 32
    calls_within: float = Field(default=0, ge=0)
    """With news, it speaks first to a player who comes this near."""
    light: Light | None = None
    animation: str = "idle"
    visits_by: Annotated[str, Ref("doors")] | None = None
    """It takes turns with the hub's other visitors."""
    name: Text = ""
    """For the caption when a visitor first comes."""

    def check(self, content: Content) -> Iterator[Flaw]:
        map, name = content.of(Map)[self.map], self.id.partition(":")[2]
        if self.visits_by and not (self.map == "hub:room" and self.position and self.sprite and self.name):
            yield Flaw("visits_by", 'a visitor needs "map": "hub:room", a "position", a "sprite" and a "name".')
        elif self.position is None and map.tiled and not map.has(content, name):
            yield Flaw("map", f'"{self.map}" has no object named "{name}". Add one in Tiled, or give a "position".')
        elif self.position is None and not map.tiled and not map.has(content, "npc"):
            yield Flaw("map", f'"{self.map}" has no "N" tile. Add one, or give a "position".')


def place_of(game: Game, resident: Resident) -> Point:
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
    here = game.state(WorldState).map
    on_map = (
        game.cached(("residents", here), lambda: _living_on(game.content, here)) if here in game.content["maps"] else []
    )
    visitors = game.state(HubState).visitors
    return [
        resident
        for resident in on_map
        if (not resident.visits_by or (resident.id in visitors and since_arrival(game, resident.id) >= 0))
        and holds(game, resident.when)
    ]


def _on_the_way(game: Game, resident: Resident) -> tuple[Point, float] | None:
    return walking(game, resident.id, resident.visits_by, place_of(game, resident)) if resident.visits_by else None


def _speak(game: Game, resident: Resident) -> None:
    if dialogue := next_topic(game, resident.topics):
        talk(game, dialogue)


def resident_spots(game: Game, *, in_reach: bool = False) -> Iterator[Spot]:
    """`in_reach` leaves out the rest, whose topics are costly to go through on every frame."""
    for resident in present(game):
        if in_reach and math.dist(game.player.position, place_of(game, resident)) > resident.reach:
            continue
        if next_topic(game, resident.topics) and not _on_the_way(game, resident):
            label = resident.prompt or game.text("hub.talk")
            yield Spot(
                *place_of(game, resident),
                label,
                partial(_speak, game, resident),
                resident.reach,
                resident.height + 16,
            )


def let_residents_call(game: Game) -> None:
    for resident in present(game):
        near = math.dist(game.player.position, place_of(game, resident)) < resident.calls_within
        if near and _call(game, resident):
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


def draw_residents(game: Game, frame: Frame) -> None:
    prompted = nearest_spot(game, resident_spots(game, in_reach=True))
    for resident in present(game):
        (x, y), animation, seconds = place_of(game, resident), resident.animation, game.tick / TICKS_PER_SECOND
        flip = game.player.x < x - 8
        if way := _on_the_way(game, resident):
            (x, y), animation, flip = way[0], f"walk_{facing_tag(way[1])}", maths.cos(way[1]) < 0
        if resident.sprite and resident.ornament:
            frame.sprite(resident.sprite, x, y + 3, animation, seconds, depth=y)
        elif resident.sprite:
            frame.circle(x, y + 2, 8, INK, 0.45, Layer.GROUND, squash=0.42)
            frame.sprite(resident.sprite, x, y + 3, animation, seconds, flip=flip, depth=y)
        if resident.light:
            shine(game, frame, resident.light, x, y)
        if has_news(game, resident.topics) and not (game.paused or way or (prompted and prompted[:2] == (x, y))):
            frame.sprite("hub:news", x, y - resident.height + maths.sin(game.tick / 12) * 1.5, layer=Layer.EFFECTS)
