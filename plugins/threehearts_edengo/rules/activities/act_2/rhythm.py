"""Who strikes what, and when."""

import math
from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from pydantic import Field, PositiveInt

from threehearts import Data
from threehearts_art import SoundRef
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Facing
from threehearts_story import DialogueRef

REST = "."
BEATS_A_BAR = 4
# A letter or a rest for each half beat, over and over. Spaces are for the eye.
Pattern = Annotated[str, Field(pattern=r"^[ .]*[A-Za-z][A-Za-z .]*$")]
Beat = Annotated[int, Field(ge=20, le=120, multiple_of=2)]  # ticks


class Builder(Data):
    person: PersonRef
    at: At
    face: Facing = "left"
    shape: str
    """Their notes' animation of the sprite `fields_note`."""
    sounds: Mapping[str, SoundRef]
    """For each letter of their patterns."""


class Round(Data):
    beat: Beat
    """The gardener's."""
    their_beat: Beat | None = None
    """If the builders keep another."""
    yours: Pattern
    theirs: tuple[Pattern, ...]
    """In the order of the builders. Those left over wait."""
    strikes: PositiveInt
    """True ones, to end the round."""
    says: DialogueRef | None = None
    """Murmured when it ends."""


class Note(NamedTuple):
    at: int  # On the garden's clock.
    letter: str


class Passage(NamedTuple):
    """A round, laid out in time."""

    round: Round
    zero: int  # When its patterns are at their first letter.
    start: float
    end: float

    def notes(self, builder: int | None, start: float, end: float) -> Iterator[Note]:
        """A builder's, or else the gardener's, from `start` up to but not at `end`."""
        if builder is None:
            pattern, beat = self.round.yours, self.round.beat
        elif builder < len(self.round.theirs):
            pattern, beat = self.round.theirs[builder], self.round.their_beat or self.round.beat
        else:
            return
        letters, step = pattern.replace(" ", ""), beat // 2
        first, last = (math.ceil((at - self.zero) / step) for at in (max(start, self.start), min(end, self.end)))
        for index in range(first, last):
            if (letter := letters[index % len(letters)]) != REST:
                yield Note(self.zero + index * step, letter)

    def bar_line_after(self, at: float) -> int:
        bar = self.round.beat * BEATS_A_BAR
        return self.zero + math.ceil((at - self.zero) / bar) * bar
