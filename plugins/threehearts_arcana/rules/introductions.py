"""What the player is told of the monsters with a trick, one at a time."""

from threehearts import Game, ticks
from threehearts_arcana.kinds.affixes import Affix
from threehearts_arcana.rules.lessons import learn
from threehearts_arcana.rules.monster_ai import Foe
from threehearts_arcana.state import Run
from threehearts_world import WorldState

_TIME_TO_READ = ticks(3.5)


def introduce(game: Game, run: Run, foes: list[Foe]) -> None:
    """An affix is explained each time, and each role only once. One that falls before its turn is left for later."""
    now = game.state(WorldState).clock
    if now < run.introduces_at:
        return
    for _, monster, mind in foes:
        if mind.introduced or mind.mode == "arriving":
            continue
        mind.introduced = True
        if affix := game.content.of(Affix).get(mind.affix or ""):
            words = game.text("arcana.affix_met", name=affix.name, description=affix.description)
        elif monster.role and learn(game, monster.role.upper()):
            words = game.text(f"arcana.role.{monster.role}", name=monster.name)
        else:
            continue
        game.shell.notify(words)
        run.introduces_at = now + _TIME_TO_READ
        return
