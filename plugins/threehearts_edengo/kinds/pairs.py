"""The `pair_works` kind: what two companions can do when both walk with the gardener."""

from collections.abc import Iterator, Mapping

from pydantic import Field, NonNegativeFloat, PositiveFloat

from threehearts import Content, Flaw, Game, Record, Text, ticks
from threehearts_edengo.kinds.lions import Boon
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.state import garden
from threehearts_story import Action, Condition, DialogueRef


class PairWork(Record):
    """A record of the kind `pair_works`. The `pairs` of one of its two people gives it its name."""

    people: tuple[PersonRef, PersonRef]
    """The two who do it."""
    about: Text
    """What it does, in a few words for the album and the menu."""
    when: tuple[Condition, ...] = ()
    """It can be asked for only while all of these hold."""
    says: tuple[DialogueRef, ...] = Field(min_length=1)
    """What they say as they do it. These take turns."""
    then: tuple[Action, ...] = ()
    """What it makes happen at once."""
    boons: Mapping[Boon, PositiveFloat] = {}
    """Help of the sorts that lions give, which lasts for `seconds`."""
    seconds: NonNegativeFloat = 0
    """How long its `boons` last."""
    rest_seconds: NonNegativeFloat = 120
    """How long it is until they can be asked again."""

    def name(self, content: Content) -> str:
        """What the pairing is called."""
        first, second = (content.of(Person)[id] for id in self.people)
        return first.pairs.get(second.id) or second.pairs.get(first.id, "")

    def check(self, content: Content) -> Iterator[Flaw]:
        """Find the flaws that no single field shows."""
        if self.people[0] == self.people[1] or not self.name(content):
            yield Flaw("people", 'they are no pair. Name two people, and add one to the "pairs" of the other.')


def since_asked(game: Game, work: str) -> float:
    """In ticks."""
    asked = garden(game).friendship.asked.get(work)
    return float("inf") if asked is None else garden(game).clock - asked


def works_that_last(game: Game) -> list[PairWork]:
    works = game.content.of(PairWork)
    asked = (works[id] for id in garden(game).friendship.asked if id in works)
    return [work for work in asked if since_asked(game, work.id) < ticks(work.seconds)]
