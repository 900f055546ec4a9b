"""Which furnishings have arrived, and the tiles that they lay."""

from threehearts import Game
from threehearts_hub.kinds.furnishings import Furnishing
from threehearts_hub.state import HubState


def in_place(game: Game) -> list[Furnishing]:
    furnished = game.state(HubState).furnished
    return [one for id, one in game.content.of(Furnishing).items() if id in furnished]


def stamps(game: Game) -> list[tuple[str, int, int]]:
    return [(stamp.map, *at) for one in in_place(game) for stamp in one.stamps for at in stamp.at]
