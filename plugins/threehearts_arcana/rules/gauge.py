"""The gauge that pays for an ultimate."""

from threehearts import Game
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.state import ArcanaState


def charge_gauge(game: Game, points: int) -> None:
    state = game.state(ArcanaState)
    state.gauge = min(max(0, state.gauge + points), tuning(game).gauge.most)
