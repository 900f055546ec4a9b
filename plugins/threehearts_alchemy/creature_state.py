"""What is saved of creatures, of what draws them to a player, and of guardians' seals. Times are ticks."""

from dataclasses import dataclass, field
from typing import Annotated

from threehearts import Ref
from threehearts_alchemy.kinds.units import Place

SPIT = -1  # A `move` that is no habit.


@dataclass(slots=True)
class Mind:
    post: Place | None = None  # Where a guardian or its helper belongs.
    master: int = 0  # The guardian that called it.
    move: int = SPIT  # The index of the habit that it is winding up or carrying out.
    aim: Place = (1.0, 0.0)  # The direction of that move, fixed when the warning begins.
    rush: int = 0
    trampled: list[int] = field(default_factory=list)  # Whom this rush has hit already.
    reeling: int = 0
    belly: int = 0
    scent: Place | None = None  # Where it last found something to eat.
    heeded: int = -1  # The time of the last noise that it went to.
    unheard: int = 0  # How long it has heard nothing.
    dry: int = 0  # How long since it bathed.
    trail: list[Place] = field(default_factory=list)  # A burrower's body, from the head back.


@dataclass(slots=True)
class Ward:
    """A player's barrier. The time that it has left is `Hero.barrier`."""

    strength: float = 40.0  # The damage that it can still stop.
    whole: float = 40.0  # What it would stop if it were cast unworn.
    worn: float = 0.0  # From 0 to 1: how much of its time and strength the next one lacks.
    recovery: float = 600.0
    glare: float = 0.0


@dataclass(slots=True)
class Din:
    """The noise that a player has made."""

    level: float = 0.0
    place: Place | None = None  # of the last
    at: int = 0
    dug: Place = (0.0, 0.0)  # Where the last loud one was.
    crack: Place | None = None  # The roof that their digging is bringing down.
    cracked: int = 0  # How long ago it cracked.


@dataclass(slots=True)
class Seal:
    """A plane across the whole cave, which nothing passes while its guardian lives."""

    guardian: Annotated[str, Ref(follows="cave_creatures")]
    post: Place
    y: float
    uid: int = 0  # The guardian's entity, once it has appeared.
    met_at: int | None = None
    glanced: int = 0  # How many blows have done it no harm.
    broken_at: int | None = None
