"""The `groups` kind: monsters that come together, each in its place."""

from typing import Annotated, Literal

from pydantic import Field

from threehearts import Data, Record, Ref

Station = Literal["front", "back", "flank"]


class Member(Data):
    """One monster of a group."""

    monster: Annotated[str, Ref("monsters")]
    """The id of a normal monster."""
    place: Station = "front"
    """Where it arrives: nearest to the player, behind those in front, or off to one side."""


class Group(Record):
    """A record of the `groups` kind. A wave that has drawn one of its members may bring the others with it."""

    goes_with_deleted = True

    members: tuple[Member, ...] = Field(min_length=2, max_length=16)
    """They count towards the wave's size, so a group comes only in waves that have room for it."""
    weight: float = Field(default=1, ge=0, le=1e6)
    """How often it is picked among the groups that fit. With 0, it is never picked."""
