from typing import Any, Literal

from pydantic import BaseModel, SerializerFunctionWrapHandler, model_serializer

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

    @model_serializer(mode="wrap")
    def _without_the_unused(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """So that recordings which never need them keep their digests."""
        return {name: value for name, value in dump(self).items() if value or name not in ("passed", "waiting")}


class EndingsState(BaseModel):
    seen: dict[str, int] = {}  # ending -> how many times
    showing: Showing | None = None
    due: bool = False  # For the one tick between arriving home and leaving for an ending.
