"""The `residents` kind."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from threehearts import Content, Flaw, Record, Ref, Text
from threehearts_art import SpriteRef
from threehearts_story import Condition, Topic
from threehearts_world import Light, Map, MapRef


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
