"""What the kingdom remembers of a run's way through its chapter, and of the ladder of vows."""

from dataclasses import dataclass, field
from typing import Annotated

from threehearts import NO_REPEATS, Ref

WayId = Annotated[str, Ref(follows="ways")]
VowId = Annotated[str, Ref(follows="vows")]
_Map = Annotated[str, Ref(follows="maps")]
_Item = Annotated[str, Ref(follows="items")]
_Skill = Annotated[str, Ref(follows="skills")]
_Cause = Annotated[str, Ref(follows=("skills", "items", "statuses", "pools", "monsters"))]


@dataclass(slots=True)
class Turn:
    """What lies behind one arch, with all that the seed drew for it."""

    way: WayId
    byway: _Map
    family: Annotated[str, Ref(follows="families")] | None = None
    elite: Annotated[str, Ref(follows="monsters")] | None = None
    affix: Annotated[str, Ref(follows="affixes")] | None = None
    wares: list[_Item] = field(default_factory=list)


@dataclass(slots=True)
class Visit:
    """The player's stay in the place behind an arch."""

    turn: Turn
    stamps: list[tuple[_Map, int, int]]  # Those of the chapter's map, which waits.
    arch: tuple[float, float]
    chosen: list[str] = field(default_factory=list)  # The keys of the deals that were made.
    telling: int | None = None  # The option whose outcome is being read.
    unlucky: bool = False


@dataclass(slots=True)
class Pledge:
    """A wager or a challenge on the next fight."""

    turn: Turn
    option: int
    hits: int = 0
    ticks_left: float | None = None


@dataclass(slots=True)
class Best:
    rooms: int
    ticks: int


@dataclass(slots=True)
class Report:
    """The run as it stood when it ended, since a defeat takes the memories before the summary shows them."""

    reached: Best
    former_best: Best | None
    is_best: bool
    moveset: _Skill
    weapon: _Item | None
    memories: dict[_Skill, int]
    vows: int
    vows_kept: list[VowId]


@dataclass(slots=True)
class Route:
    seed: int | None = None  # None until the ways have been drawn.
    vows: Annotated[list[VowId], NO_REPEATS] = field(default_factory=list)
    omens: list[Annotated[str, Ref(follows="omens")]] = field(default_factory=list)
    forks: list[list[Turn]] = field(default_factory=list)  # One after each room but the last.
    taken: list[Turn] = field(default_factory=list)
    visit: Visit | None = None
    pledge: Pledge | None = None
    moved_at: int = -1000  # The world's clock when an arch was last passed.
    opened_at: int = -1000  # The same, for when two last opened.
    dealt: dict[_Cause, int] = field(default_factory=dict)
    suffered: dict[_Cause, int] = field(default_factory=dict)
    report: Report | None = None


@dataclass(slots=True)
class Ladder:
    sworn: Annotated[list[VowId], NO_REPEATS] = field(default_factory=list)  # Each run begins under these.
    kept: Annotated[list[VowId], NO_REPEATS] = field(default_factory=list)
    # For each chapter, by the night of New Game+ and the number of vows, as "0/3".
    bests: dict[Annotated[str, Ref(follows="chapters")], dict[str, Best]] = field(default_factory=dict)


@dataclass(slots=True)
class SeedEntry:
    """The page on which a seed is typed."""

    draft: str = ""
    by_keyboard: bool = False  # Its letters then press no keys on the screen.
    accepted: str = ""  # The code of the run that is about to begin.
