"""A description of the fog, which activities may change before it is painted."""

from dataclasses import dataclass, field
from typing import NamedTuple

from threehearts import Game
from threehearts_edengo.state import Progress


class Patch(NamedTuple):
    x: float
    y: float
    radius: float
    strength: float = 1
    color: str = "#ffffff"


@dataclass(slots=True)
class Fog:
    sight: float
    opacity: float = 0.9
    clearings: list[Patch] = field(default_factory=list)
    banks: list[Patch] = field(default_factory=list)  # Thick, whatever light is near.
    glows: list[Patch] = field(default_factory=list)


class ShapesFog:
    """For an activity. Like `draw`, it is asked from the task's start for ever after, and changes no state."""

    def shape_fog(self, game: Game, progress: Progress, fog: Fog) -> None:
        raise NotImplementedError
