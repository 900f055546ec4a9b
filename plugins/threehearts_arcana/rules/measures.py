"""The kingdom's numbers, for rules and readouts."""

from threehearts import Game
from threehearts_arcana.kinds.items import ItemRef
from threehearts_arcana.rules.bag import count_of
from threehearts_arcana.state import ArcanaState
from threehearts_rules import Measure


class Gold(Measure):
    """The player's gold."""

    def read(self, game: Game) -> float:
        return game.state(ArcanaState).gold


class Defeats(Measure):
    """How often the player has fallen in the kingdom."""

    def read(self, game: Game) -> float:
        return game.state(ArcanaState).defeats


class ItemCount(Measure):
    """How many of an item the player has."""

    item: ItemRef
    """The id of the item."""

    def read(self, game: Game) -> float:
        return count_of(game, self.item)


VERBS = (Gold, Defeats, ItemCount)
