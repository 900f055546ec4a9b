"""What is saved of a cave's places and caches, and of what one player has made of them."""

from dataclasses import dataclass, field
from typing import Annotated

from threehearts import NO_REPEATS, Ref
from threehearts_alchemy.kinds.units import METRE, Place


@dataclass(slots=True)
class Site:
    """Where a drawing was laid, in metres."""

    id: Annotated[str, Ref(follows=("cave_puzzles", "cave_chambers"))]
    left: int
    top: int
    width: int
    height: int
    mirrored: bool = False

    def holds(self, x: float, y: float) -> bool:
        """Whether a place in pixels is inside it."""
        return 0 <= x / METRE - self.left < self.width and 0 <= y / METRE - self.top < self.height

    def place(self, column: float, row: float) -> Place:
        """The middle of one of the drawing's letters, in pixels."""
        across = self.width - 1 - column if self.mirrored else column
        return (self.left + across + 0.5) * METRE, (self.top + row + 0.5) * METRE


@dataclass(slots=True)
class Cache:
    id: Annotated[str, Ref(follows="cave_caches")]
    site: Site
    x: float
    y: float
    worn: float = 0.0  # How far its seal has given way, from 0 to 1.
    emptied: bool = False
    # What it offers, which is drawn when someone first looks in.
    spells: list[Annotated[str, Ref(follows="spells")]] = field(default_factory=list)
    finds: list[Annotated[str, Ref(follows="cave_finds")]] = field(default_factory=list)

    @property
    def opened(self) -> bool:
        return self.worn >= 1


@dataclass(slots=True)
class Haul:
    """What one player has found and done on this expedition."""

    spells: Annotated[list[Annotated[str, Ref("spells")]], NO_REPEATS] = field(default_factory=list)
    finds: Annotated[list[Annotated[str, Ref("cave_finds")]], NO_REPEATS] = field(default_factory=list)
    ore: int = 0
    ore_cells: int = 0  # All that were mined, whether spent or not.
    crafted: dict[Annotated[str, Ref(follows="cave_finds")], int] = field(default_factory=dict)  # find -> uses
    caches: int = 0
    landmarks: list[Annotated[str, Ref(follows="cave_fixtures")]] = field(default_factory=list)
    braved: list[int] = field(default_factory=list)  # The forks below which a dangerous branch was walked.
    deepest: int = 0  # metres


@dataclass(slots=True)
class Best:
    score: int = 0
    depth: int = 0


@dataclass(slots=True)
class Hint:
    """When a hint was last on screen, and how often it has been on this expedition."""

    since: int
    times: int = 1
    showing: bool = True
