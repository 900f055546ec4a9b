"""Draws furnishings, and works out the light that comes with them."""

from threehearts import TICKS_PER_SECOND, Frame, Game
from threehearts_hub.kinds.furnishings import Furnishing
from threehearts_hub.rules.arrival_times import since_arrival
from threehearts_hub.rules.furnishings import in_place
from threehearts_world import shine, tile_middle

_FLOOR = -2  # Below every actor. On the ground's own layer, the full room's light would bleach a piece.
_GROWS_TICKS = 24
_BRIGHTENS_TICKS = 60


def brightness(game: Game) -> float:
    """From 0 in the empty room to 1 in the full one, whichever realms are loaded."""
    whole = sum(one.brightens for one in game.content.of(Furnishing).values())
    gained = sum(one.brightens * min(1, since_arrival(game, one.id) / _BRIGHTENS_TICKS) for one in in_place(game))
    return gained / whole if whole else 0


def draw_furnishings(game: Game, frame: Frame) -> None:
    seconds = game.tick / TICKS_PER_SECOND
    for one in in_place(game):
        grown = min(1, since_arrival(game, one.id) / _GROWS_TICKS)
        for piece in one.pieces:
            x, y = tile_middle(*piece.at)
            frame.sprite(
                piece.sprite,
                round(x),
                round(y),
                piece.animation,
                seconds + x * 0.37,
                flip=piece.flip,
                scale=(1, 1 if piece.flat else max(0.1, grown)),
                alpha=grown,
                depth=_FLOOR if piece.flat else y - 3,
            )
            if piece.light:
                shine(game, frame, piece.light, x, y, x)
