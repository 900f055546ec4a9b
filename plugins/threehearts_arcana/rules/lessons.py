"""What the player has been taught once, and needs no more hints for."""

from threehearts import Game
from threehearts_arcana.state import ArcanaState


def learn(game: Game, lesson: str) -> bool:
    """Returns whether it is new."""
    learnt = game.state(ArcanaState).learnt
    if is_new := lesson not in learnt:
        learnt.append(lesson)
    return is_new
