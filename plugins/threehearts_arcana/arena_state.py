"""What a boss's rule has done to its hall. Times are ticks of world time."""

from dataclasses import dataclass, field
from typing import Annotated

from threehearts import Ref


@dataclass(slots=True)
class Patch:
    """Tiles that were given one ground at one time."""

    ground: Annotated[str, Ref(follows="grounds")]
    cells: tuple[tuple[int, int], ...]
    age: float  # Negative while it is only announced.
    lasts: float | None = None


@dataclass(slots=True)
class Placed:
    """A device in the hall."""

    device: Annotated[str, Ref(follows="devices")]
    x: float
    y: float
    age: float  # Negative while it is only announced.
    fixed: bool = False  # The rule named its place.
    work: float = 0.0
    rest: float = 0.0  # Until the next strike counts.
    skill: Annotated[str, Ref(follows="skills")] | None = None  # The player lacks it for as long as this stands.
    led: bool = False


@dataclass(slots=True)
class Arena:
    boss: int | None = None
    origin: tuple[int, int] = (0, 0)  # The hall is all the floor that is joined to this tile.
    phase: int = 0  # The phase whose cues are running, or 0 between two.
    timers: list[float] = field(default_factory=list)  # One for each cue.
    patches: list[Patch] = field(default_factory=list)
    devices: list[Placed] = field(default_factory=list)
    orders: list[str] = field(default_factory=list)  # The ids of attacks that the boss makes next.
    opening: float = 1.0  # It multiplies the damage that the boss takes while staggered.
    exposure: float = 0.0  # How long the player has been on harmful ground, less the time off it.
    next_harm: float = 0.0
