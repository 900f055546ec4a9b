"""What the player has laid out, grown and put by."""

from dataclasses import dataclass, field
from typing import Annotated

from threehearts import NO_REPEATS, Ref

HeldPiece = Annotated[str, Ref("garden_pieces")]
HeldFlower = Annotated[str, Ref("flowers")]
PieceId = Annotated[str, Ref(follows="garden_pieces")]
GuestId = Annotated[str, Ref(follows="people")]


@dataclass(slots=True)
class Bed:
    species: int = 0  # Which wild flower it is, unless `flower` names one that is loaded.
    wet: bool = False
    growth: float = 0.0
    blossoms: int = 0
    ripe: bool = False  # A flower can be picked.
    flower: HeldFlower | None = None
    opened_at: int = 0  # How many beds had ever flowered, this one included, when it last did.


@dataclass(slots=True)
class Layout:
    """One region's. Everything is keyed by its middle, in tiles."""

    pieces: dict[str, HeldPiece] = field(default_factory=dict)
    paths: dict[str, HeldPiece] = field(default_factory=dict)  # They run under the pieces.
    lifted: list[str] = field(default_factory=list)  # The region's own beds that have been taken up.


@dataclass(slots=True)
class Stored:
    """A piece in the shed. A bed keeps what grows in it."""

    piece: HeldPiece
    bed: Bed | None = None


@dataclass(slots=True)
class Trowel:
    """The cursor of the arranging panel."""

    column: int = 0
    row: int = 0
    seeds: bool = False  # Which shelf of the tray is out.
    slot: int = 0
    carrying: bool = False  # The hand holds the last thing in the shed, so no save can drop it.


@dataclass(slots=True)
class Outing:
    """A guest on the way to put up what they have bought."""

    guest: GuestId
    piece: PieceId
    region: Annotated[str, Ref(follows="regions")]
    at: tuple[float, float]
    worked: int = 0


@dataclass(slots=True)
class Making:
    shed: list[Stored] = field(default_factory=list)
    bought: dict[PieceId, int] = field(default_factory=dict)
    saving_for: PieceId | None = None
    crosses: Annotated[list[HeldFlower], NO_REPEATS] = field(default_factory=list)  # Those that have been found.
    grown: dict[HeldFlower, int] = field(default_factory=dict)
    spent: dict[GuestId, dict[PieceId, int]] = field(default_factory=dict)  # The 맘 that each guest gave for what.
    # The moment.
    trowel: Trowel = field(default_factory=Trowel)
    sowing: tuple[float, float] | None = None  # The bed that the flower book was opened at.
    outing: Outing | None = None
    lingered: int = 0  # How long the gardener has been near a seat.
