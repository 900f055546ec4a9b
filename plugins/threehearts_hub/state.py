from pydantic import BaseModel


class HubState(BaseModel):
    visits: int = 0
    ticks_walked: int = 0  # Counted only until the hint about moving has done its work.
    door: str = ""  # The one that was last tried.
    arrival: str = ""  # The spawn or hub door at which the player is about to come out.
    furnished: list[str] = []  # Furnishings that have been seen to arrive.
    called: dict[str, int] = {}  # A visitor, or a resident's recurring call -> the last visit with it.
    visitors: list[str] = []  # Those of this visit.
    lions_due: list[str] = []  # Woken, and not yet seen to arrive.
    arriving: dict[str, int] = {}  # furnishing, visitor or lion -> when it comes on this visit, by the world's clock
