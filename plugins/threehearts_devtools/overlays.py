"""What the tools need to know while the game draws a frame."""

from collections.abc import Callable
from dataclasses import dataclass, field

from threehearts import Overlay


@dataclass
class Drawing:
    overlays: Callable[[], list[Overlay]] = list  # Those of the load that is running.
    switched_on: set[str] = field(default_factory=set)
    first_message: int | None = None  # Where the notices begin in the frame. The side panels go under them.
