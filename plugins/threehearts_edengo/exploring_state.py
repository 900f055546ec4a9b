"""What the garden remembers of exploring: finds, opened ways, the lion's work in hand, and wakings still to be seen."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from threehearts import NO_REPEATS, Ref

Knack = Literal["trail", "bridge", "still", "dig"]
DiscoveryId = Annotated[str, Ref(follows="discoveries")]
Spot = tuple[float, float]


@dataclass(slots=True)
class Effort:
    """What the summoned lion has been asked to do, and where."""

    knack: Knack
    x: float
    y: float
    subject: DiscoveryId | None = None  # None: there is nothing here for it.
    clock: int = 0


@dataclass(slots=True)
class Scent:
    """A few prints that set off towards something, and fade."""

    start: Spot
    towards: Spot
    since: int


@dataclass(slots=True)
class Exploring:
    found: Annotated[list[DiscoveryId], NO_REPEATS] = field(default_factory=list)
    noticed: Annotated[list[DiscoveryId], NO_REPEATS] = field(default_factory=list)  # Their signs were looked at.
    opened: Annotated[list[DiscoveryId], NO_REPEATS] = field(default_factory=list)  # Trails shown and bridges grown.
    steps: dict[DiscoveryId, int] = field(default_factory=dict)  # How far a trail or a walk has been followed.
    to_wake: Annotated[list[Annotated[str, Ref(follows="lions")]], NO_REPEATS] = field(default_factory=list)
    woke_at: int | None = None  # When the last lion's scene began.
    told_of_riding: bool = False
    # The moment.
    calm_since: int = 0
    stood: int = 0  # Ticks without a step.
    leaning: int = 0  # Ticks of walking against a door.
    effort: Effort | None = None
    scent: Scent | None = None
    holes: list[Spot] = field(default_factory=list)
    reading: DiscoveryId | None = None  # Whose hint is showing.
    read_at: int = 0
    ashore: Spot | None = None  # While riding, the last firm ground.
    heads_left: bool = False
