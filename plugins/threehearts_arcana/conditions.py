"""What people can know of the player's runs."""

from typing import Annotated, Literal

from threehearts import Game, Ref
from threehearts_arcana.state import ArcanaState
from threehearts_story import Condition


class LastRun(Condition):
    """The latest run ended this way, and if `monster` is given, at its hands."""

    outcome: Literal["cleared", "defeated", "fled"]
    monster: Annotated[str, Ref()] | None = None

    def holds(self, game: Game) -> bool:
        last = game.state(ArcanaState).last
        return last is not None and last.outcome == self.outcome and self.monster in (None, last.monster)


class Cleared(Condition):
    """The chapter has been cleared."""

    chapter: Annotated[str, Ref("chapters")]

    def holds(self, game: Game) -> bool:
        return self.chapter in game.state(ArcanaState).cleared


class Defeats(Condition):
    """The player has fallen at least so many times."""

    at_least: int

    def holds(self, game: Game) -> bool:
        return game.state(ArcanaState).defeats >= self.at_least


VERBS = (LastRun, Cleared, Defeats)
