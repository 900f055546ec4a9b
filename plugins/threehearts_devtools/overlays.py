"""What the tools need to know from the game's hooks."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from threehearts import Event, Game, Overlay


@dataclass
class Drawing:
    overlays: Callable[[], list[Overlay]] = list  # Those of the load that is running.
    switched_on: set[str] = field(default_factory=set)
    first_message: int | None = None  # Where the notices begin in the frame. The side panels go under them.


@dataclass
class EarlyFirings:
    """The first scene is entered before the tools open, and its rules should show all the same."""

    heard: deque[tuple[Game, int, Event]] = field(default_factory=lambda: deque(maxlen=256))
    is_open: bool = True
