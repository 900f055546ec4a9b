"""The `poses` kind: when each frame of a swing shows, and where the weapon is in it."""

from typing import Annotated

from pydantic import Field

from threehearts import Data, Game, Record

Degrees = Annotated[float, Field(ge=-360, le=360)]
Pixels = Annotated[float, Field(ge=-64, le=64)]


class Grip(Data):
    """Where the hand is, and how it holds the weapon. Angles are degrees from the aim, towards the player's right."""

    turn: Degrees = 0
    """The way from the player to the hand."""
    reach: Pixels = 0
    """How many pixels away the hand is."""
    lift: Pixels = 0
    """How many pixels above the waist it is."""
    point: Degrees = 0
    """The way that the weapon points, seen from above."""
    pitch: float = Field(default=0, ge=-90, le=90)
    """How many degrees it points upwards."""


class PoseFrame(Data):
    """One frame of the player's animation."""

    grip: Grip | None = None
    """Without one, the weapon is at rest."""
    until: float = Field(default=1, gt=0, le=1)
    """After the release, the share of the recovery that has passed when it ends."""
    hop: Pixels = 0
    """How many pixels off the floor the player is drawn."""
    empty: bool = False
    """Whether the weapon has left the hand."""


class Pose(Record):
    """It goes with the player's animations of the same name, and has one entry for each of their frames."""

    serves_as = "art"

    windup: tuple[PoseFrame, ...] = Field(default=(), max_length=32)
    """The first frames, which share the windup evenly."""
    release: tuple[PoseFrame, ...] = Field(min_length=1, max_length=32)
    """The rest. The first is the blow itself, and is held through a hit-stop."""
    other_hand: Pixels | None = None
    """How far along the weapon the second hand grips it."""
    rest: Grip | None = None
    """How a class whose combo begins with this pose is carried."""

    def frame_at(self, share: float, *, released: bool) -> tuple[int, PoseFrame]:
        """The frame, with its number, at that share of the windup or of the recovery."""
        if self.windup and not released:
            index = min(int(share * len(self.windup)), len(self.windup) - 1)
            return index, self.windup[index]
        ahead = (index for index, one in enumerate(self.release) if not released or share < one.until)
        index = next(ahead, len(self.release) - 1)
        return len(self.windup) + index, self.release[index]


def pose_named(game: Game, name: str) -> Pose | None:
    """Animations have no owner, so neither has this name. The last mod to use it wins."""
    poses = game.cached(pose_named, lambda: {id.partition(":")[2]: one for id, one in game.content.of(Pose).items()})
    return poses.get(name)
