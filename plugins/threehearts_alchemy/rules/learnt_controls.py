"""Which controls the player has shown that they know."""

from threehearts import Game
from threehearts_alchemy.state import AlchemyState


def learn(game: Game, lesson: str) -> None:
    if lesson not in (learnt := game.state(AlchemyState).learnt):
        learnt.append(lesson)
