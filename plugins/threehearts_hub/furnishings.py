"""The `furnishings` kind: what the room gains as the realms wake, and the light that comes with it."""

from collections.abc import Iterator

from pydantic import Field, NonNegativeFloat

from threehearts import TICKS_PER_SECOND, Content, Data, Frame, Game, Point, Record, Text
from threehearts_art import SpriteRef
from threehearts_hub.state import HubState
from threehearts_hub.timing import since_arrival
from threehearts_story import Condition
from threehearts_world import MOST_STAMPED, EffectRef, Light, Map, MapRef, shine, tile_middle

_FLOOR = -2  # Below every actor. On the ground's own layer, the full room's light would bleach a piece.
_GROWS_TICKS = 24
_BRIGHTENS_TICKS = 60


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


def in_place(game: Game) -> list[Furnishing]:
    furnished = game.state(HubState).furnished
    return [one for id, one in game.content.of(Furnishing).items() if id in furnished]


def stamps(game: Game) -> list[tuple[str, int, int]]:
    return [(stamp.map, *at) for one in in_place(game) for stamp in one.stamps for at in stamp.at]


def brightness(game: Game) -> float:
    """From 0 in the empty room to 1 in the full one, whichever realms are loaded."""
    whole = sum(one.brightens for one in game.content.of(Furnishing).values())
    gained = sum(one.brightens * min(1, since_arrival(game, one.id) / _BRIGHTENS_TICKS) for one in in_place(game))
    return gained / whole if whole else 0


def draw_furnishings(game: Game, frame: Frame) -> None:
    seconds = game.tick / TICKS_PER_SECOND
    for one in in_place(game):
        grown = min(1, since_arrival(game, one.id) / _GROWS_TICKS)
        for piece in one.pieces:
            x, y = tile_middle(*piece.at)
            frame.sprite(
                piece.sprite,
                round(x),
                round(y),
                piece.animation,
                seconds + x * 0.37,
                flip=piece.flip,
                scale=(1, 1 if piece.flat else max(0.1, grown)),
                alpha=grown,
                depth=_FLOOR if piece.flat else y - 3,
            )
            if piece.light:
                shine(game, frame, piece.light, x, y, x)
