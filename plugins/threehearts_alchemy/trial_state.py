"""What is saved of the last experiment."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from threehearts import Ref
from threehearts_alchemy.kinds.units import Place

Materials = list[Annotated[str, Ref(follows="materials")]]


@dataclass(slots=True)
class Note:
    """A guess that somebody tried, and how many of its two materials were right."""

    pair: Materials
    right: int
    own: bool = False


@dataclass(slots=True)
class Trial:
    drops: int = 0
    done: bool = False
    wanted: Materials = field(default_factory=list)
    found: list[Materials] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    running: Materials = field(default_factory=list)  # The taps that are open.
    mixed: int = 0  # For how many ticks two have been.
    verdict: Literal["", "drop", "miss", "spoilt", "inert"] = ""
    judged_at: int = 0
    backlash: Place | None = None  # Where a wrong guess is about to come back.
