"""Conditions on what has been found, and on the summoned lion."""

from threehearts import Game
from threehearts_edengo.kinds.discoveries import DiscoveryRef
from threehearts_edengo.kinds.people import WrittenPhase
from threehearts_edengo.rules.lion_help import summoned
from threehearts_edengo.rules.lion_riding import mount
from threehearts_edengo.state import garden
from threehearts_story import Condition


class Discovered(Condition):
    """The thing has been found."""

    discovery: DiscoveryRef

    def holds(self, game: Game) -> bool:
        return self.discovery in garden(game).exploring.found


class LionOut(Condition):
    """A lion has been called out."""

    phase: WrittenPhase | None = None
    """With this, it must be of that phase."""

    def holds(self, game: Game) -> bool:
        return (lion := summoned(game)) is not None and self.phase in (None, lion.phase)


class Riding(Condition):
    """The gardener is on a lion's back."""

    def holds(self, game: Game) -> bool:
        return mount(game) is not None


VERBS = (Discovered, LionOut, Riding)
