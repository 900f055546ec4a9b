"""What a finished building is good for."""

from collections.abc import Iterator
from functools import partial

from threehearts import Game
from threehearts_edengo.kinds.regions import Site, Source, sites_here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.chores import building, gathering, playing, sitting
from threehearts_edengo.rules.feedback import refuse
from threehearts_edengo.state import garden
from threehearts_world import Spot, tile_middle

_BUCKET = 5


def serving(game: Game, what: str) -> list[Site]:
    return [site for site in sites_here(game) if site.serves == what and building.is_built(game, site.id)]


def spots(game: Game) -> Iterator[Spot]:
    for site in sites_here(game):
        if site.serves and building.is_built(game, site.id) and gathering.is_full(game, site.at):
            label = game.text(f"edengo.serves.{site.serves}")
            yield Spot(*tile_middle(*site.at), label, partial(_use, game, site), building.REACH, 52)


def _use(game: Game, site: Site) -> None:
    state = garden(game)
    if site.serves == "rest":
        sitting.begin_rest(game, site.id, *tile_middle(*site.at))
    elif site.serves == "water":
        gathering.shake(game, Source.model_construct(at=site.at, good=tuning(game).beds.water, count=_BUCKET))
    elif company := [id for id in state.escort if id in game.content["people"]]:
        # Whoever has been played with least has the next turn.
        partner = min(company, key=lambda id: state.companions[id].cares.get("play", 0))
        playing.begin(game, partner, in_playground=True)
    else:
        refuse(game, "edengo.news.need_company")
