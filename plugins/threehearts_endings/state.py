from typing import Annotated, Literal

from pydantic import BaseModel

from threehearts import Ref

EndingId = Annotated[str, Ref(follows="endings")]
Phase = Literal["opening", "talking", "closing", "credits", "card"]


class Showing(BaseModel):
    """How far an ending has got."""

    ending: EndingId
    """The id of the ending."""
    scene: int = 0
    """Which of its scenes is showing, counted from 0."""
    phase: Phase = "opening"
    """Whether a scene is opening, talking or closing, or else the credits or the last card are showing."""
    since: int = 0
    """The `clock` when the phase began."""
    clock: int = 0
    """How many ticks ago the picture came up. It runs during dialogue, and stops for menus."""
    cues: dict[str, int] = {}
    """For each cue that has been given, the `clock` at that time."""
    turn_to: EndingId | None = None
    """The ending that takes over after this scene."""
    rolled: float = 0
    """How far the credits have rolled."""
    hurry: int = 0
    """For how many more ticks the credits roll fast."""
    passed: list[EndingId] = []
    """The endings that have turned to this one, if it can turn on."""
    waiting: "Showing | None" = None
    """An ending whose record was gone when this one began."""
    put_off: bool = False
    """The player is leaving it for now, so this one arrival does not resume it."""


class EndingsState(BaseModel):
    """Which endings have been seen, and the one that is playing."""

    seen: dict[Annotated[str, Ref("endings")], int] = {}
    """How many times each ending has been played to its last card, by its id."""
    showing: Showing | None = None
    """The ending that is under way, if one is."""
    due: bool = False
    """For the one tick between arriving home and leaving for an ending."""
