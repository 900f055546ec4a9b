"""What the player is told as a monster with a trick arrives."""

from threehearts import Game
from threehearts_arcana.kinds.affixes import Affix
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.state import ArcanaState, Mind


def introduce(game: Game, monster: Monster, mind: Mind) -> None:
    """An affix is explained each time, and each role only once."""
    learnt = game.state(ArcanaState).learnt
    if affix := game.content.of(Affix).get(mind.affix or ""):
        game.shell.notify(game.text("arcana.affix_met", name=affix.name, description=affix.description))
    elif monster.role and (lesson := monster.role.upper()) not in learnt:
        learnt.append(lesson)
        game.shell.notify(game.text(f"arcana.role.{monster.role}", name=monster.name))
