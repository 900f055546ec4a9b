from typing import Annotated, Literal

from pydantic import BaseModel

from threehearts import Ref

DIALOGUE_PANEL = "story:dialogue"
"""The id of the panel that is open while a dialogue or a staging plays."""
DialogueId = Annotated[str, Ref(follows="dialogues")]
Flag = Annotated[str, Ref(follows=())]  # It may be named like a record, and is none.
Phase = Literal["cutting", "holding", "asking", "talking", "closing"]


class Said(BaseModel):
    """A line that has been shown, or an answer that was given to one."""

    dialogue: DialogueId
    """The id of its dialogue."""
    line: int
    """Which line it is, counted from 0."""
    choice: int | None = None
    """Which answer was given, counted from 0. It is None for the line itself."""


class Actor(BaseModel):
    """How far someone has got with their directions."""

    x: float
    y: float
    facing: float | None = None
    moving: bool = False
    alpha: float | None = None
    lift: float = 0
    posed: int = 0  # ticks


class Performance(BaseModel):
    """A staging that is being played."""

    staging: Annotated[str, Ref(follows="stagings")]
    origin: tuple[float, float]
    came_from: tuple[float, float]  # Where the player stood.
    beat: int = -1
    phase: Phase = "talking"
    clock: int = 0  # Ticks in this phase.
    lines_read: int = 0  # In this beat.
    next_line: Said | None = None  # It waits for a beat to call for it.
    left_at: Said | None = None  # The line that was showing when the player took the way out.
    actors: dict[Annotated[str, Ref()], Actor] = {}
    shot_from: tuple[float, float, float] = (0, 0, 1)  # x, y and zoom
    shot_clock: int = 0
    zoom: float = 1
    shade: float = 0
    bars: float = 0
    dark: float = 0
    bystanders: float = 1  # How solid they are.
    world_clock: int = -1


class StoryState(BaseModel):
    """The flags, what has been heard, and the dialogue that is playing."""

    flags: list[Flag] = []
    """The names of the flags that are set, sorted."""
    heard: dict[DialogueId, int] = {}
    """How many times each dialogue has been played, by its id."""
    current: Said | None = None
    """The line that is showing, if one is."""
    shown: float = 0
    """How many characters of the current line are showing."""
    dims: bool = True
    """Whether the view is darkened behind the dialogue."""
    waiting: list[DialogueId | Said] = []
    """Dialogues that were asked for during another, or whose mod left in mid-line."""
    backlog: list[Said] = []
    """The latest lines and answers, oldest first."""
    scroll: int = 0
    """How many lines the player has scrolled back in the backlog."""
    performance: Performance | None = None
    """How far the staging that is playing has got. Its fields may change."""
    put_off: dict[Annotated[str, Ref(follows="scenes")], Performance] = {}
    """The stagings that the player left by the way out, by the scene in which each goes on."""

    def set_flag(self, name: str, value: bool) -> None:
        """Set a flag, or clear it."""
        self.flags = sorted({*self.flags, name} if value else set(self.flags) - {name})
