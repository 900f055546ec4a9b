"""What stories and music may ask about the Depths."""

from typing import Annotated

from threehearts import Game, Ref
from threehearts_alchemy.state import AlchemyState, band_at
from threehearts_story import Condition


class DepthBand(Condition):
    """The player is in this band of the Depths: "upper", "lower", or a mod's whole id."""

    band: str

    def holds(self, game: Game) -> bool:
        run = game.state(AlchemyState).run
        here = band_at(run, game.player.y) if run and run.band_tops else None
        return here in (self.band, f"alchemy:{self.band}")


class ReachedBottom(Condition):
    """The player has reached the bottom at least so many times."""

    at_least: int = 1

    def holds(self, game: Game) -> bool:
        return game.state(AlchemyState).bottoms >= self.at_least


class Expeditions(Condition):
    """The player has set out at least so many times."""

    at_least: int = 1

    def holds(self, game: Game) -> bool:
        return game.state(AlchemyState).expeditions >= self.at_least


class HoldsSample(Condition):
    """The player has a sample for the next expedition."""

    def holds(self, game: Game) -> bool:
        return game.state(AlchemyState).sample is not None


class HasFind(Condition):
    """The player has taken this find on the expedition that is under way."""

    find: Annotated[str, Ref("cave_finds")]

    def holds(self, game: Game) -> bool:
        run = game.state(AlchemyState).run
        return run is not None and self.find in run.hero.haul.finds


VERBS = (DepthBand, ReachedBottom, Expeditions, HoldsSample, HasFind)
