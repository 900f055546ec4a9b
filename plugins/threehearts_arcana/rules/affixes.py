"""Drawing an affix for an elite."""

from threehearts import Game
from threehearts_arcana.kinds.affixes import Affix


def draw_affix(game: Game) -> str | None:
    """The id of one, by weight. It is None if a mod has left none."""
    known = [affix for affix in game.content.of(Affix).values() if affix.weight]
    return game.random("arcana:affixes").choices(known, [affix.weight for affix in known])[0].id if known else None
