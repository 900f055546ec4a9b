"""Who has come to the school since the circle closed, and how far they have got."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from threehearts import Ref

HeldNewcomer = Annotated[str, Ref("newcomers")]
Leg = Literal["growing", "asking", "joining", "sitting", "waking", "wishing", "climbing", "arriving", "home"]


@dataclass(slots=True)
class Arrival:
    leg: Leg = "growing"
    guesses: int = 0  # Companions who were asked, and were not the one.
    stayed: float = 0.0  # Seconds of sitting.


@dataclass(slots=True)
class Circle:
    named: dict[HeldNewcomer, Arrival] = field(default_factory=dict)  # In the order of their coming.
    quiet: Arrival | None = None
    lot: int | None = None  # It chooses all about the quiet one, and goes up by one for the next.
    quiet_at_home: int = 0
    meadow: list[Annotated[str, Ref(follows="flowers")]] = field(default_factory=list)  # What they planted.
    bell_at: int = 0  # Nobody comes before this tick of the garden's clock.
    tended_for: Annotated[str, Ref(follows="newcomers")] = ""  # Whose clues `EdengoState.tending` is about.
