"""The `groups` kind: monsters that come together, each in its place."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from threehearts import Content, Data, Flaw, Record, Ref
from threehearts_arcana.kinds.monsters import Monster

Station = Literal["front", "back", "flank"]


class Member(Data):
    """One monster of a group."""

    monster: Annotated[str, Ref("monsters")]
    """The id of a normal monster."""
    place: Station = "front"
    """Where it arrives: nearest to the player, behind those in front, or off to one side."""


class Group(Record):
    """A record of the `groups` kind. A wave that has drawn one of its members may bring the others with it."""

    members: tuple[Member, ...] = Field(min_length=2, max_length=16)
    """They count towards the wave's size, so a group comes only in waves that have room for it."""
    weight: float = Field(default=1, ge=0, le=1e6)
    """How often it is picked among the groups that fit. With 0, it is never picked."""

    def check(self, content: Content) -> Iterator[Flaw]:
        for index, member in enumerate(self.members):
            monster = content.of(Monster)[member.monster]
            if monster.type != "normal" or monster.fixture:
                yield Flaw(f"members.{index}.monster", f'"{monster.id}" comes in no wave. Name a normal monster.')
