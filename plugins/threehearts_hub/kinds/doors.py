"""The `doors` kind."""

from collections.abc import Iterator
from typing import Annotated

from threehearts import Color, Content, Flaw, Game, Point, Record, Ref, Text
from threehearts_art import SpriteRef
from threehearts_world import tile_middle


class Door(Record):
    name: Text
    about: Text = ""
    scene: Annotated[str, Ref()]
    """Not checked, since its plugin may be absent."""
    panel: Annotated[str, Ref()] | None = None
    """Opened in place of the scene, to ask where to go."""
    position: tuple[float, float]
    """The floor tile in front of it."""
    sprite: SpriteRef | None = None
    """With the animations "open" and "closed". Without one, a ring on the floor."""
    spawn: str = ""
    """Where it leads in a Tiled map: the name of a spawn."""
    color: Color = "#ffffff"

    def check(self, content: Content) -> Iterator[Flaw]:
        room, (x, y) = content["maps"].get("hub:room"), self.position
        # A mod that redraws the hub may leave the built-in doors where they were.
        if room and not self.id.startswith("hub:") and not (0 <= x < room.width and 0 <= y < room.height):
            yield Flaw("position", f"lies outside the hub, which is {room.width} by {room.height}. Give it in tiles.")


def door_position(game: Game, id: str) -> Point:
    return tile_middle(*game.content.of(Door)[id].position)
