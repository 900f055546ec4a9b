"""The `garden_pieces` kind: what the player can set down and take up again."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from threehearts import Content, Data, Flaw, Record, Ref, Text
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.goods import Cost
from threehearts_edengo.kinds.people import PersonRef
from threehearts_story import Condition, DialogueRef, Topic
from threehearts_world import Light

PieceRef = Annotated[str, Ref("garden_pieces")]
Sort = Literal["bed", "path", "bench", "lamp", "ornament"]
Span = Annotated[int, Field(ge=1, le=6)]
Offset = Annotated[float, Field(ge=-64, le=64)]


class Purchase(Data):
    """What a guest does with part of their welcome gift."""

    guest: PersonRef
    mam: PositiveInt
    """What they pay, or as much of it as they have left."""
    says: DialogueRef
    """It is said in bubbles when the piece is up."""


class Piece(Record):
    """A bed, a tile of path, a bench, a lamp or an ornament. None is solid."""

    total_limit = (512, "garden pieces")

    name: Text
    about: Text
    sort: Sort
    sprite: SpriteRef
    """A bed needs `bare` and `wet`. A path needs `edge`, which lies under all paths, and `idle`."""
    size: tuple[Span, Span] = (1, 1)
    """The tiles that it takes, across and down."""
    flat: bool = False
    """It lies on the ground, under everyone's feet. Beds and paths always do."""
    cost: Cost | None = Cost()
    """With `null` it is not for sale, and only a guest brings one."""
    dearer: float = Field(default=0, ge=0, le=10)
    """Each that has been bought adds this share of the first price to the next."""
    when: tuple[Condition, ...] = ()
    """It is for sale while all of these hold."""
    light: Light | None = None
    seats: tuple[tuple[Offset, Offset], ...] = Field(default=(), max_length=8)
    """Where people sit on it, in pixels from its middle."""
    speed: float = Field(default=1, ge=1, le=3)
    """How much faster a bed grows, or the gardener walks on a path."""
    waters: float = Field(default=0, ge=0, le=16)
    """It waters the dry beds within so many tiles."""
    bees: float = Field(default=0, ge=0, le=16)
    """Beds within so many tiles give one more flower at each picking."""
    is_water: bool = False
    """It counts as water to a cross or a wish."""
    remarks: tuple[Topic, ...] = ()
    """What companions say beside it."""
    bought_by: tuple[Purchase, ...] = ()
    """The guests who buy one with their welcome gift, and put it up themselves."""

    def check(self, content: Content) -> Iterator[Flaw]:
        if self.sort == "path" and self.size != (1, 1):
            yield Flaw("size", "a path is laid tile by tile. Remove its size.")
        if self.sort == "bench" and not self.seats:
            yield Flaw("seats", "a bench needs somewhere to sit, such as [[0, 0]].")
