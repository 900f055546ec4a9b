"""How far an arrival has got. All that is seen of one is worked out from this."""

import math

from threehearts import Game
from threehearts_hub.state import HubState
from threehearts_world import WorldState


def since_arrival(game: Game, id: str) -> float:
    """Ticks since it began to arrive: negative until then, and infinite if it was there before this visit."""
    return game.state(WorldState).clock - game.state(HubState).arriving.get(id, -math.inf)
