"""Where companions sit while a newcomer is being woken."""

import math

from threehearts import Game
from threehearts_edengo.kinds.regions import Mark
from threehearts_edengo.rules.callers import attended, friend_of
from threehearts_edengo.state import garden
from threehearts_world import Grid

BESIDE = 20  # pixels, to whoever sits on their other side
EARSHOT = 80
_WELL_BACK = ((-72, -44), (72, -44), (-92, 4), (92, 4), (-36, -72), (36, -72), (-72, 48), (72, 48))


def marks(game: Game, grid: Grid) -> dict[str, Mark]:
    """The one who understands sits beside them, and the rest of the escort well back."""
    one = attended(game)
    if one is None or one.is_awake or one.arrival.leg == "growing":
        return {}
    (x, y), found = one.place, {}
    if math.dist(one.place, game.player.position) < EARSHOT:
        free = [(x + dx, y + dy) for dx, dy in _WELL_BACK if grid.fits(x + dx, y + dy, 6)]
        found = {id: Mark(*at, "sit", "down") for id, at in zip(garden(game).escort, free, strict=False)}
    if one.arrival.leg != "asking" and (friend := friend_of(game, one)):
        found[friend] = Mark(x + BESIDE, y, "sit", "down", with_lion=False)
    return found
