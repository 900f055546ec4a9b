"""All that the garden remembers."""

from dataclasses import dataclass, field
from typing import Literal

from threehearts import Game

Phase = Literal["음", "옴", "티", "타"]
PHASES: tuple[Phase, ...] = ("음", "옴", "티", "타")
Care = Literal["talk", "play", "gift"]
CARES: tuple[Care, ...] = ("talk", "play", "gift")
Stage = Literal["new", "doing", "closing", "done"]
RISING, RETURNING = 0, 1  # The states of a lion's seed.


@dataclass(slots=True)
class Look:
    hair: str = "#5a3a22"
    clothes: str = "#6b7c8c"
    accessory: str | None = None


@dataclass(slots=True)
class Bond:
    points: float = 0.0
    level: int = 1
    cares: dict[Care, int] = field(default_factory=dict)
    talked_at: int | None = None


@dataclass(slots=True)
class Mote:
    """Any small loose thing: a drop, a leaf, a light."""

    x: float
    y: float
    name: str = ""
    state: int = 0
    since: int = 0
    dx: float = 0.0
    dy: float = 0.0


@dataclass(slots=True)
class Progress:
    """How far a task has got. Its activity gives the last four fields their meaning."""

    stage: Stage = "new"
    clock: int = 0
    """Ticks in this stage."""
    amount: float = 0.0
    marks: list[int] = field(default_factory=list)
    numbers: dict[str, float] = field(default_factory=dict)
    motes: list[Mote] = field(default_factory=list)


@dataclass(slots=True)
class Bed:
    species: int = 0
    wet: bool = False
    growth: float = 0.0
    blossoms: int = 0
    ripe: bool = False  # A flower can be picked.


@dataclass(slots=True)
class Decoration:
    shape: int = 0
    color: int = 0


@dataclass(slots=True)
class Plot:
    """One region. Beds, sources and hooks are keyed by their tile, so that they outlast edits to the region."""

    phase: Phase = "음"
    light: float = 0.0
    visited: bool = False
    beds: dict[str, Bed] = field(default_factory=dict)
    emptied: dict[str, int] = field(default_factory=dict)  # source -> when
    decorations: dict[str, Decoration] = field(default_factory=dict)
    drops: list[Mote] = field(default_factory=list)
    leaves: list[Mote] = field(default_factory=list)
    leaves_night: int = -1  # The night on which they last fell.


@dataclass(slots=True)
class Chore:
    """What the gardener's hands are busy with."""

    kind: Literal["sit", "water", "build", "play", "rest", "decorate"]
    subject: str
    x: float
    y: float
    clock: int = 0
    amount: float = 0.0
    ball: Mote | None = None


@dataclass(slots=True)
class Guest:
    person: str
    invited_at: int
    stayed: float = 0.0


@dataclass(slots=True)
class Bubble:
    speaker: str
    dialogue: str | None  # None: one of a lion's sayings.
    line: int
    since: int
    idle: bool = False  # Small talk, which gives way to the story.


@dataclass(slots=True)
class News:
    key: str  # of `locale/`
    kind: str = ""  # The kind and id of the record that it is about.
    subject: str = ""
    age: int = 0


@dataclass(slots=True)
class Walker:
    """A person's component."""

    heading: float = 0.0
    pose: str | None = None
    time: float | None = None
    alpha: float | None = None
    with_lion: bool = True
    arrived: bool = False


@dataclass(slots=True)
class EdengoState:
    look: Look = field(default_factory=Look)
    first_look: Look | None = None  # The picture from act 0. It never changes.
    clock: int = 0  # Ticks spent in the garden.
    days: float = 0.0  # The whole part counts nights, and the rest is the hour.
    mam: int = 0
    soil: float = 0.0
    bag: dict[str, int] = field(default_factory=dict)
    deeds: dict[str, int] = field(default_factory=dict)
    plots: dict[str, Plot] = field(default_factory=dict)  # Every region that is open.
    tasks: dict[str, Progress] = field(default_factory=dict)
    sites: dict[str, float] = field(default_factory=dict)  # Paid for, and built at 1.
    phases: dict[str, Phase] = field(default_factory=dict)
    clearness: dict[str, float] = field(default_factory=dict)
    companions: dict[str, Bond] = field(default_factory=dict)
    escort: list[str] = field(default_factory=list)
    purses: dict[str, int] = field(default_factory=dict)  # What each guest was given.
    keepsakes: dict[str, int] = field(default_factory=dict)
    guest: Guest | None = None
    reckoned_night: int = -1
    lions_met: list[str] = field(default_factory=list)
    lions: dict[str, Bond] = field(default_factory=dict)
    lion: Mote | None = None  # The summoned one, by `name`.
    # The moment.
    active: list[str] = field(default_factory=list)  # This region's open tasks.
    chore: Chore | None = None
    seeds: list[Mote] = field(default_factory=list)  # Of the last lions called and put to rest, from the gardener.
    brisk_ticks: int = 0  # How long the summoned lion has kept up with a player at full pace.
    trail: list[tuple[float, float]] = field(default_factory=list)
    bubbles: list[Bubble] = field(default_factory=list)
    next_remark: int = 0
    reckoners: list[str] = field(default_factory=list)  # They walk with the gardener until the count is read.
    news: list[News] = field(default_factory=list)
    streams: list[Mote] = field(default_factory=list)  # Surplus light on its way to the soil.
    arrived_at: int = 0
    bloomed_at: int = -1000
    subject: str = ""  # Whom the gardener has gone up to, or the open menu is about.
    came_back: bool = False
    quiet: bool = False  # Progress is being granted, so nothing is shown or announced.


def garden(game: Game) -> EdengoState:
    return game.state(EdengoState)
