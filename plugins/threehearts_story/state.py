from pydantic import BaseModel


class Said(BaseModel):
    dialogue: str
    line: int
    choice: int | None = None


class StoryState(BaseModel):
    flags: list[str] = []
    heard: dict[str, int] = {}
    """dialogue -> how many times."""
    current: Said | None = None
    shown: float = 0
    """How many characters of the current line are showing."""
    dims: bool = True
    waiting: list[str | Said] = []
    """Dialogues that were asked for during another, or whose mod left in mid-line."""
    backlog: list[Said] = []
    scroll: int = 0

    def set_flag(self, name: str, value: bool) -> None:
        self.flags = sorted({*self.flags, name} if value else set(self.flags) - {name})
