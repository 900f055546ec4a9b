"""When a bot reaches for the healing item on its first quick key."""

from threehearts import Button, Game, Input
from threehearts_arcana.rules.bag import count_of, items
from threehearts_arcana.rules.healing import draughts_left, healing_of
from threehearts_arcana.state import ArcanaState

_DRINKS_BELOW, _HOARDER_DRINKS_BELOW = 0.45, 0.6


def with_a_drink(game: Game, given: Input, below: float = _DRINKS_BELOW) -> Input:
    state = game.state(ArcanaState)
    held = [item for id in state.quick_items[:1] if (item := items(game).get(id or "")) and count_of(game, item.id)]
    thirsty = game.player.hp < game.player.max_hp * below and draughts_left(game) and not state.run.build.drink
    return (
        given._replace(buttons=given.buttons | Button.ITEM_1.value) if thirsty and any(map(healing_of, held)) else given
    )


def hoard(game: Game, given: Input) -> Input:
    """The hoarder stands still for as long as it has something to swing at."""
    standing = given._replace(move_x=0, move_y=0) if given.buttons & Button.ATTACK.value else given
    return with_a_drink(game, standing, _HOARDER_DRINKS_BELOW)
