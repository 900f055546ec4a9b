"""What a bond scene can end in: its person takes up a virtue and a post, and welcomes others there."""

from typing import Literal

from pydantic import Field

from threehearts import Data, Text
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.regions import At, Fixture
from threehearts_story import DialogueRef, Topic


class Graduation(Data):
    """The field `graduation` of a bond scene. Its tiles are in the scene's region."""

    virtue: Text
    """The virtue that they take up."""
    place: Text
    """What their post is called."""
    at: At
    """Where they stand, whenever they are not walking with the gardener."""
    way: tuple[At, ...] = Field(min_length=3, max_length=8)
    """The straight walk of a wayfarer: where they come from, where they rest, and each tile that they go on by."""
    wayfarers: tuple[SpriteRef, ...] = Field(min_length=1, max_length=16)
    """How those who come look, by turns."""
    pose: Literal["sit", "offer", "kneel", "work"] = "sit"
    """What they do beside a wayfarer."""
    welcomes: tuple[DialogueRef, ...] = Field(min_length=1, max_length=16)
    """What they say to wayfarers, by turns, in speech bubbles."""
    to_guest: DialogueRef
    """What they say on coming to sit with a guest who waits at the region's mailbox."""
    to_newcomer: DialogueRef
    """What they say when a newcomer is walked past."""
    topics: tuple[Topic, ...] = ()
    """What they say when they are talked to in this region."""
    fixtures: tuple[Fixture, ...] = Field(default=(), max_length=16)
    """What stands at the post from then on."""
