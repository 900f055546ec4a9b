"""The words that data has for bond scenes and pairs."""

from threehearts import Game
from threehearts_edengo.kinds.bond_scenes import BondScene, BondSceneRef, is_played
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.kinds.tasks import open_tasks
from threehearts_edengo.rules.actions import Fleeting
from threehearts_story import Condition
from threehearts_ui import open_menu


class Played(Condition):
    """A bond scene has been played to its end."""

    scene: BondSceneRef
    """The id of the scene."""

    def holds(self, game: Game) -> bool:
        return is_played(game, game.content.of(BondScene)[self.scene])


class HourPasses(Condition):
    """The player is in the garden, and neither the region nor an open task keeps it at one hour."""

    def holds(self, game: Game) -> bool:
        region = region_here(game)
        return region is not None and region.hour is None and all(task.hour is None for task, _ in open_tasks(game))


class ListSleepers(Fleeting):
    """Open the list of the lions who are still asleep, with where each lies and what wakes it."""

    def run(self, game: Game) -> None:
        if "edengo:missing" not in game.panels:
            open_menu(game, "edengo:missing")


VERBS = (Played, HourPasses, ListSleepers)
