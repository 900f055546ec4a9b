"""What a run remembers of its yard."""

from dataclasses import dataclass, field
from typing import Annotated

from threehearts import Ref


@dataclass(slots=True)
class YardState:
    barricade: tuple[Annotated[str, Ref(follows="maps")], int, int] | None = None  # Its stamp, if one was raised.
    hits_left: int = 0  # The barricade stands while there are any.
    struck_at: dict[int, float] = field(default_factory=dict)  # The number of a target -> the world's time.
