"""The Depths' numbers, for rules and readouts."""

from threehearts import Game
from threehearts_alchemy.rules.cell_access import underway
from threehearts_alchemy.rules.score import depth_of
from threehearts_rules import Measure


class Depth(Measure):
    """How many metres down the player is, or 0 outside a cave."""

    def read(self, game: Game) -> float:
        return depth_of(run, game.player.y) if (run := underway(game)) else 0


class WandMana(Measure):
    """The whole mana in the wand, or 0 outside a cave."""

    def read(self, game: Game) -> float:
        return int(run.hero.mana) if (run := underway(game)) else 0


class OreHeld(Measure):
    """The ore that the player has to spend, or 0 outside a cave."""

    def read(self, game: Game) -> float:
        return run.hero.haul.ore if (run := underway(game)) else 0


VERBS = (Depth, WandMana, OreHeld)
