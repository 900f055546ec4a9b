"""The `furnishings` kind: what the room gains as the realms wake."""

from collections.abc import Iterator

from pydantic import Field, NonNegativeFloat

from threehearts import Content, Data, Point, Record, Text
from threehearts_art import SpriteRef
from threehearts_story import Condition
from threehearts_world import MOST_STAMPED, EffectRef, Light, Map, MapRef, tile_middle


class Piece(Data):
    """It is drawn, and can be walked through."""

    sprite: SpriteRef
    at: tuple[float, float]
    """In tiles."""
    animation: str = "idle"
    flat: bool = False
    """It lies on the floor or hangs on the wall, so actors always cover it."""
    flip: bool = False
    light: Light | None = None


class Stamp(Data):
    """A small map that is laid over the room, to replace its tiles and props."""

    map: MapRef
    at: tuple[tuple[int, int], ...] = Field(min_length=1)


class Furnishing(Record):
    total_limit = (MOST_STAMPED, "tiles in their furnishings' stamps")

    when: tuple[Condition, ...] = ()
    news: Text | None = None
    """The caption as it arrives."""
    effect: EffectRef | None = None
    """Shown then, at each of its places."""
    brightens: NonNegativeFloat = 0
    """The room's light is the share of this, over all furnishings, that has arrived."""
    pieces: tuple[Piece, ...] = ()
    stamps: tuple[Stamp, ...] = ()

    def adds_to_total(self, content: Content) -> int:
        return sum(content.of(Map)[stamp.map].area * len(stamp.at) for stamp in self.stamps)

    def places(self) -> Iterator[Point]:
        yield from (tile_middle(*piece.at) for piece in self.pieces)
        yield from (tile_middle(*at) for stamp in self.stamps for at in stamp.at)
