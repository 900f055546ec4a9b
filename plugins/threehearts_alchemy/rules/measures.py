"""The Depths' numbers, for rules and readouts."""

from threehearts import Game
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules.cell_access import underway
from threehearts_alchemy.state import Expedition
from threehearts_rules import Measure


def metres_down(game: Game, run: Expedition) -> int:
    return max(0, round((game.player.y - run.forks[0].at[1]) / METRE))


class Depth(Measure):
    """How many metres down the player is, or 0 outside a cave."""

    def read(self, game: Game) -> float:
        return metres_down(game, run) if (run := underway(game)) else 0


class WandMana(Measure):
    """The whole mana in the wand, or 0 outside a cave."""

    def read(self, game: Game) -> float:
        return int(run.hero.mana) if (run := underway(game)) else 0


VERBS = (Depth, WandMana)
