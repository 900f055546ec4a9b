from typing import Literal

from pydantic import BaseModel

Phase = Literal["opening", "talking", "closing", "credits", "card"]


class Showing(BaseModel):
    """How far an ending has got."""

    ending: str
    scene: int = 0
    phase: Phase = "opening"
    since: int = 0  # The clock when the phase began.
    clock: int = 0  # Ticks since the picture came up. It runs during dialogue, and stops for menus.
    cues: dict[str, int] = {}  # cue -> the clock when it was given
    turn_to: str | None = None  # The ending that takes over after this scene.
    rolled: float = 0  # Pixels of credits.
    hurry: int = 0  # Ticks left in which they roll fast.
    passed: list[str] = []  # The endings that have turned to this one, if it can turn on.
    waiting: "Showing | None" = None  # One whose record was gone when this began.
    put_off: bool = False  # The player is leaving it for now, so this one arrival does not resume it.


class EndingsState(BaseModel):
    seen: dict[str, int] = {}
    """ending -> how many times."""
    showing: Showing | None = None
    due: bool = False
    """For the one tick between arriving home and leaving for an ending."""
