"""The garden's numbers, for rules and readouts."""

from threehearts import Game
from threehearts_edengo.kinds.people import GoodRef
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.rules.bag import count_good
from threehearts_edengo.rules.bonds import bond_with
from threehearts_edengo.rules.daylight import hour, night_number
from threehearts_edengo.rules.rule_verbs import Subject
from threehearts_edengo.state import garden
from threehearts_rules import Measure


class Hour(Measure):
    """The garden's whole hour, from 0 to 23. It is 0 in any other realm."""

    def read(self, game: Game) -> float:
        return int(hour(game)) if region_here(game) else 0


class Day(Measure):
    """How many dawns there have been before this day's."""

    def read(self, game: Game) -> float:
        return night_number(game)


class Mam(Measure):
    """The gardener's 맘."""

    def read(self, game: Game) -> float:
        return garden(game).mam


class GoodCount(Measure):
    """How many of a good the bag holds."""

    good: GoodRef
    """The id of the good."""

    def read(self, game: Game) -> float:
        return count_good(game, self.good)


class BondLevel(Measure):
    """The level of the bond with a companion or a lion, or 0 before there is one."""

    subject: Subject
    """The id of the person or the lion."""

    def read(self, game: Game) -> float:
        return bond.level if (bond := bond_with(game, self.subject)) else 0


VERBS = (Hour, Day, Mam, GoodCount, BondLevel)
