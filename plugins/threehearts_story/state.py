from typing import Annotated

from pydantic import BaseModel

from threehearts import Ref

DialogueId = Annotated[str, Ref(follows="dialogues")]
Flag = Annotated[str, Ref(follows=())]  # It may be named like a record, and is none.


class Said(BaseModel):
    """A line that has been shown, or an answer that was given to one."""

    dialogue: DialogueId
    """The id of its dialogue."""
    line: int
    """Which line it is, counted from 0."""
    choice: int | None = None
    """Which answer was given, counted from 0. It is None for the line itself."""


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

    def set_flag(self, name: str, value: bool) -> None:
        """Set a flag, or clear it."""
        self.flags = sorted({*self.flags, name} if value else set(self.flags) - {name})
