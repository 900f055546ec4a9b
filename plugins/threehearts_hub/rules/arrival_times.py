"""How far an arrival has got. All that is seen of one is worked out from this."""

import math

from threehearts import Game
from threehearts_hub.state import HubState
from threehearts_world import WorldState


def since_arrival(game: Game, id: str) -> float:
    """The ticks since a furnishing, visitor or companion began to arrive in the hub.

    It is negative until then, and infinite for what was there before this visit.
    """
    return game.state(WorldState).clock - game.state(HubState).arriving.get(id, -math.inf)
