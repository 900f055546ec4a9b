"""Going from one region to another."""

from threehearts import Game
from threehearts_edengo.kinds.regions import Region, is_built_in, the_path
from threehearts_edengo.kinds.tasks import is_told
from threehearts_edengo.state import Plot, garden


def admit(game: Game, region: Region) -> bool:
    """Whether one may walk in, or else say why not. An act needs those before it, and a mod's region does not."""
    state = garden(game)
    earlier = [one for one in the_path(game) if one.act < region.act and is_built_in(one)]
    if region.id in state.plots or not earlier or not is_built_in(region):
        return True
    if earlier[-1].id in state.plots and is_told(game, earlier[-1]) and state.soil >= region.soil_needed:
        return True
    game.shell.play("edengo:not_yet")
    game.shell.notify(game.text("edengo.not_open", name=region.name))
    return False


def travel(game: Game, region: str) -> None:
    if not admit(game, game.content.of(Region)[region]):
        return
    plots = garden(game).plots
    if not plots.setdefault(region, Plot()).visited and game.scene in plots:
        game.outcome = "cleared"
    game.shell.play("edengo:gate")
    game.go(region)
