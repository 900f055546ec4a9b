from typing import Annotated

from pydantic import BaseModel

from threehearts import NO_REPEATS, Ref

DoorId = Annotated[str, Ref(follows="doors")]
FurnishingId = Annotated[str, Ref(follows="furnishings")]
ResidentId = Annotated[str, Ref(follows="residents")]
LionId = Annotated[str, Ref(follows="lions")]
Newcomer = Annotated[str, Ref(follows=("furnishings", "residents", "lions"))]


class HubState(BaseModel):
    visits: int = 0
    ticks_walked: int = 0  # Counted only until the hint about moving has done its work.
    waking: int | None = None  # How many ticks the waking has lasted, while it does.
    woke_at: int = 0  # The world's clock when it ended.
    door: DoorId = ""  # The one that was last tried.
    arrival: DoorId = ""  # The spawn or hub door at which the player is about to come out.
    furnished: Annotated[list[FurnishingId], NO_REPEATS] = []  # Furnishings that have been seen to arrive.
    called: dict[ResidentId, int] = {}  # A visitor, or a resident's recurring call -> the last visit with it.
    visitors: Annotated[list[ResidentId], NO_REPEATS] = []  # Those of this visit.
    lions_due: Annotated[list[LionId], NO_REPEATS] = []  # Woken, and not yet seen to arrive.
    arriving: dict[Newcomer, int] = {}  # When each comes on this visit, by the world's clock
