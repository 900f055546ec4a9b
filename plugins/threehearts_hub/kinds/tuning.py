"""The `hub_tuning` kind: the room's light, how many visit, where lions perch, and the waking."""

from pydantic import Field, NonNegativeInt, PositiveFloat

from threehearts import Color, Data, Game, Point, Record, Text
from threehearts_art import SoundRef
from threehearts_world import tile_middle


class Beat(Data):
    """One moment of the waking."""

    seconds: float = Field(ge=0.1, le=60)
    words: Text = ""
    """The line at the foot of the screen."""
    animation: str = "idle"
    """The player's."""
    light: float = Field(default=1, ge=0, le=1)
    """The share of the room's light that has come by its end."""
    shows: tuple[float, float] | None = None
    """A place, in tiles, whose own lights come up."""
    shows_doors: bool = False
    """Whether the open doors light up in turn, each with its `promise`."""
    sound: SoundRef | None = None
    """It plays as the beat begins, or for each door."""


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
    waking: tuple[Beat, ...] = Field(default=(), max_length=64)
    """What a new profile begins with."""


def tuning(game: Game) -> Tuning:
    return game.content.of(Tuning)["hub:room"]


def perch(game: Game, index: int) -> Point:
    """Where the hub's companion of that index sits, in pixels. When all are taken, the next floats over the first."""
    perches = tuning(game).perches
    storey, place = divmod(index, len(perches))
    x, y = tile_middle(*perches[place])
    return Point(x + 7 * (storey % 2), y - 17 * storey)
