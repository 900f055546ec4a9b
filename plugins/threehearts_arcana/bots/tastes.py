"""What a bot would rather play with. A benchmark sets these, and the bot still gets them by input alone."""

from typing import NamedTuple


class Tastes(NamedTuple):
    moveset: str | None = None  # The id of a weapon class. Without one, the seed picks among the racks.
    family: str | None = None  # The id of a family of memories.
    vows: tuple[str, ...] = ()
    hoards: bool = False  # It spends all its gold on healing items, and drinks them whatever is coming.
