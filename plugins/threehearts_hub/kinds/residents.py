"""The `residents` kind."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from threehearts import Content, Flaw, Record, Ref, Text
from threehearts_art import SpriteRef
from threehearts_story import Condition, Topic
from threehearts_world import Light, Map, MapRef


class Resident(Record):
    """A record of the `residents` kind: someone, or something, that stands on a map and can be talked to."""

    map: MapRef
    """The map that it stands on."""
    position: tuple[float, float] | None = None
    """Its column and row. Without them, it stands on the map's "N", or on the Tiled object of its name."""
    sprite: SpriteRef | None = None
    """Its look. Without one, it gives words to something that the map already shows."""
    prompt: Text | None = None
    """The word beside the key. It is "Talk" unless given."""
    when: tuple[Condition, ...] = ()
    """It is there only while all of these hold."""
    topics: tuple[Topic, ...] = ()
    """What it can say."""
    ornament: bool = False
    """It casts no shadow, and does not turn to face the player."""
    reach: float = Field(default=32, gt=0)
    """How near the player must be to talk to it, in pixels."""
    height: float = 32
    """How many pixels over its feet the mark for news floats."""
    calls_within: float = Field(default=0, ge=0)
    """With news, it speaks first to a player who comes this near."""
    light: Light | None = None
    """The light that it gives."""
    animation: str = "idle"
    """The animation that it shows while it stands."""
    visits_by: Annotated[str, Ref("doors")] | None = None
    """A door of the hub. With one, it comes in by that door, and takes turns with the other visitors."""
    name: Text = ""
    """What the caption calls a visitor who comes for the first time."""

    def check(self, content: Content) -> Iterator[Flaw]:
        """Refuses one that has nowhere to stand, and a visitor that lacks a field."""
        map, name = content.of(Map)[self.map], self.id.partition(":")[2]
        if self.visits_by and not (self.map == "hub:room" and self.position and self.sprite and self.name):
            yield Flaw("visits_by", 'a visitor needs "map": "hub:room", a "position", a "sprite" and a "name".')
        elif self.position is None and map.tiled and not map.has(content, name):
            yield Flaw("map", f'"{self.map}" has no object named "{name}". Add one in Tiled, or give a "position".')
        elif self.position is None and not map.tiled and not map.has(content, "npc"):
            yield Flaw("map", f'"{self.map}" has no "N" tile. Add one, or give a "position".')
