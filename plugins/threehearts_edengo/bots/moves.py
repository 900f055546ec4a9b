"""The small moves that only the garden has."""

from threehearts import Button, Game, Input
from threehearts_edengo.rules.chores.sitting import breath
from threehearts_edengo.state import garden
from threehearts_world import tap, walk_to

WAIT = Input()
HOLD = Input(buttons=Button.INTERACT.value)


def use(game: Game, at: tuple[float, float], within: float = 20) -> Input:
    """Walk up to something and press the key."""
    return walk_to(game, at, within) or tap(game)


def sit_with(game: Game, at: tuple[float, float]) -> Input:
    chore = garden(game).chore
    if chore and chore.kind == "sit":
        return HOLD if breath(game, chore) < 0.5 else WAIT
    return use(game, at)
