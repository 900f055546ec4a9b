"""The `doors` kind."""

from collections.abc import Iterator
from typing import Annotated

from threehearts import Color, Content, Flaw, Game, Point, Record, Ref, Text
from threehearts_art import SpriteRef
from threehearts_world import tile_middle


class Door(Record):
    """A record of the `doors` kind: a way from the hub to a scene. It is closed while that scene does not exist."""

    name: Text
    """It is shown over the door when the player is near."""
    promise: Text = ""
    """A line under the name, on what kind of game lies behind it."""
    about: Text = ""
    """What a closed door says of the place behind it."""
    scene: Annotated[str, Ref(follows="scenes")]
    """The scene that it leads to. The id is not checked, since its plugin may be absent."""
    panel: Annotated[str, Ref()] | None = None
    """A panel that opens in place of the scene, to ask where to go."""
    position: tuple[float, float]
    """The column and row of the floor tile in front of it."""
    sprite: SpriteRef | None = None
    """A sprite with the animations "open" and "closed". Without one, the door is a ring on the floor."""
    spawn: str = ""
    """Where it leads in a Tiled map: the name of a spawn."""
    color: Color = "#ffffff"
    """The colour of its light."""

    def check(self, content: Content) -> Iterator[Flaw]:
        """Refuses a mod's door that lies outside the hub, and a door to a map that has no start."""
        if (to := content["maps"].get(self.scene)) and to.scene and (fix := to.lack_of_start(content)):
            yield Flaw("scene", f"this door leads to a map, but {fix}")
        room, (x, y) = content["maps"].get("hub:room"), self.position
        # A mod that redraws the hub may leave the built-in doors where they were.
        if room and not self.id.startswith("hub:") and not (0 <= x < room.width and 0 <= y < room.height):
            yield Flaw("position", f"lies outside the hub, which is {room.width} by {room.height}. Give it in tiles.")


def door_position(game: Game, id: str) -> Point:
    """The place in front of a door, in pixels."""
    return tile_middle(*game.content.of(Door)[id].position)
