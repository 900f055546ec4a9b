"""The `flowers` kind: what a seed can become."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from threehearts import Color, Content, Flaw, Record, Ref, Text
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.regions import RegionRef
from threehearts_story import Topic

FlowerRef = Annotated[str, Ref("flowers")]


class Flower(Record):
    """A wild flower, or a cross of two others."""

    never_empty = True
    total_limit = (512, "flowers")

    name: Text
    about: Text
    """What the flower book says once it can be sown."""
    sprite: SpriteRef
    """One stalk, about 9 by 12 pixels."""
    animation: str = "idle"
    color: Color = "#ffe6d0"
    """The colour of the light round its bed."""
    glows: bool = False
    """Its bed lights the ground as a small lamp would."""
    yields: int = Field(default=1, gt=0, le=100)
    """How many flowers one picking gives."""
    region: RegionRef | None = None
    """A wild flower can be sown once this region is open."""
    parents: tuple[FlowerRef, FlowerRef] | None = None
    """A cross is found only between touching beds of these two, both in flower."""
    needs: Literal["night", "lamp", "water"] | None = None
    """What else the crossing takes: the dark, or a lamp or water beside either bed."""
    riddle: Text = ""
    """What the flower book says of a cross that has not been found."""
    remarks: tuple[Topic, ...] = ()
    """What companions say beside a bed of it."""

    def check(self, content: Content) -> Iterator[Flaw]:
        if self.parents and self.parents[0] == self.parents[1]:
            yield Flaw("parents", "a flower does not cross with its own sort. Name two different ones.")
        if self.needs and not self.parents:
            yield Flaw("needs", 'only a cross needs anything. Give it "parents", or remove this.')
        flowers, seen, pending = content.of(Flower), set(), list(self.parents or ())
        while pending:
            if (id := pending.pop()) == self.id:
                yield Flaw("parents", "it descends from itself, so it could never be found. Change a parent.")
                return
            if id not in seen:
                seen.add(id)
                pending += flowers[id].parents or ()
