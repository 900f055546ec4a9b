"""What the player's memories and equipment keep track of during a chapter. Times are in ticks of world time."""

from dataclasses import dataclass, field
from typing import Annotated

from threehearts import Ref

_Source = Annotated[str, Ref(follows=("skills", "items"))]


@dataclass(slots=True)
class Beat:
    """How near one trigger is to going off."""

    count: int = 0
    ready_at: float = 0.0


@dataclass(slots=True)
class Firing:
    """A trigger that has been set off, and waits for its moment."""

    source: _Source
    index: int
    x: float
    y: float
    angle: float
    foe: int | None = None  # It follows this monster while it lives.
    at: float = 0.0


@dataclass(slots=True)
class Spilt:
    """A puddle that the player has made."""

    pool: Annotated[str, Ref(follows="pools")]
    cells: list[tuple[int, int]]
    left: float
    strength: float = 1.0


@dataclass(slots=True)
class Offering:
    """The terms of the offer of memories, which a redraw keeps."""

    family: Annotated[str, Ref(follows="families")] | None = None
    rich: bool = False
    deepens: bool = False
    taking: Annotated[str, Ref(follows="skills")] | None = None  # Chosen, while the player picks what it replaces.


@dataclass(slots=True)
class Drink:
    item: Annotated[str, Ref(follows="items")]
    age: float = 0.0


@dataclass(slots=True)
class Tab:
    """Points of gauge that were earned lately, which drain away at a steady rate."""

    owed: float = 0.0
    since: float = 0.0


@dataclass(slots=True)
class Build:
    offering: Offering = field(default_factory=Offering)
    redraws: int = 0
    beats: dict[_Source, dict[int, Beat]] = field(default_factory=dict)
    fired_at: dict[_Source, float] = field(default_factory=dict)
    due: list[Firing] = field(default_factory=list)
    dashed_at: float | None = None
    last_skill: _Source | None = None
    warded: bool = False
    spills: list[Spilt] = field(default_factory=list)
    drink: Drink | None = None
    item_ready_at: dict[Annotated[str, Ref(follows="items")], float] = field(default_factory=dict)
    earned: Tab = field(default_factory=Tab)
    earned_by_blows: Tab = field(default_factory=Tab)
