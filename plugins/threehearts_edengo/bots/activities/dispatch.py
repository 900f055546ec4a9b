"""Finds the script for an activity by its class."""

from functools import singledispatch

from threehearts import Game, Input
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.state import Progress


@singledispatch
def demonstrate(activity: Activity, game: Game, progress: Progress) -> Input | None:
    """What a player who knows the way would press now. A mod's activity has no script here, and says so itself."""
    return activity.demonstrate(game, progress)
