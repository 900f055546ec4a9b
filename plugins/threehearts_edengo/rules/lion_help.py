"""What the summoned lion helps with, and for a while a pair that has been asked."""

from threehearts import Game
from threehearts_edengo.kinds.lion_growth import growth
from threehearts_edengo.kinds.lions import Boon, Lion
from threehearts_edengo.kinds.pairs import works_that_last
from threehearts_edengo.state import garden


def summoned(game: Game) -> Lion | None:
    lion = garden(game).lion
    return game.content.of(Lion).get(lion.name) if lion else None


def strength(lion: Lion, name: Boon, level: int) -> float:
    """A boon doubles from bond 1 to bond 10."""
    return lion.boons.get(name, 0) * (1 + growth(level))


def boon(game: Game, name: Boon) -> float:
    lion = summoned(game)
    lent = sum(work.boons.get(name, 0) for work in works_that_last(game)) if garden(game).friendship.asked else 0
    return lent + (strength(lion, name, garden(game).lions[lion.id].level) if lion else 0)
