"""The `hub_tuning` kind: the room's light, how many visit, and where lions perch."""

from pydantic import Field, NonNegativeInt, PositiveFloat

from threehearts import Color, Game, Point, Record
from threehearts_world import tile_middle


class Tuning(Record):
    named_by_code = (("hub_tuning", "hub:room"), ("maps", "hub:room"))

    full_light: Color
    """The ambient light of the full room. The empty room has its map's."""
    full_strength: float = Field(gt=0, le=2)
    glow: Color
    """It spreads over the floor as the room fills."""
    glow_at: tuple[float, float]
    """In tiles."""
    glow_radius: PositiveFloat
    glow_alpha: float = Field(ge=0, le=1)
    visitors: NonNegativeInt
    """The most at one time."""
    visitor_speed: PositiveFloat
    """Pixels a second."""
    perches: tuple[tuple[float, float], ...] = Field(min_length=1)
    """In tiles."""


def tuning(game: Game) -> Tuning:
    return game.content.of(Tuning)["hub:room"]


def perch(game: Game, index: int) -> Point:
    """Where the hub's companion of that index sits, in pixels. When all are taken, the next floats over the first."""
    perches = tuning(game).perches
    storey, place = divmod(index, len(perches))
    x, y = tile_middle(*perches[place])
    return Point(x + 7 * (storey % 2), y - 17 * storey)
