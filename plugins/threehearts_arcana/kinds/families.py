"""The `families` kind."""

from typing import Annotated

from threehearts import Color, Record, Ref, Text
from threehearts_art import SpriteRef

FamilyRef = Annotated[str, Ref("families")]


class Family(Record):
    """A record of the `families` kind: memories that work together. A memory joins it by its `family`."""

    name: Text
    """What doors, cards and the inventory call it."""
    plan: Text = ""
    """A sentence on how its memories win a fight."""
    icon: SpriteRef = "arcana:icon_shard"
    """Its sign, about 14 pixels square."""
    color: Color = "#aaeedd"
    """The colour of its cards. Text is written in it on a dark ground."""
