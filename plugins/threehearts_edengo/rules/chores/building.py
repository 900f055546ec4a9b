"""Sites are paid for once, and then built by holding the key, with whoever is near."""

from collections.abc import Iterator
from functools import partial

from threehearts import Button, Game, ticks
from threehearts_edengo.kinds.regions import Site, sites_here
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.feedback import announce, sparkle
from threehearts_edengo.rules.light import cooperation, give_light, helpers_at
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.state import Chore, garden
from threehearts_story import holds
from threehearts_world import Spot, tile_middle

REACH = 34
_BLOW_TICKS = 20


def is_built(game: Game, site: str) -> bool:
    return garden(game).sites.get(site, 0) >= 1


def unbuilt(game: Game) -> list[Site]:
    return [site for site in sites_here(game) if not is_built(game, site.id) and holds(game, site.when)]


def spots(game: Game) -> Iterator[Spot]:
    for site in unbuilt(game):
        label = game.text("edengo.build", name=site.name)
        yield Spot(*tile_middle(*site.at), label, partial(_begin, game, site), REACH, 48)


def _begin(game: Game, site: Site) -> None:
    state = garden(game)
    if site.id in state.sites or bag.pay(game, site.cost):
        state.sites.setdefault(site.id, 0.0)
        state.chore = Chore("build", site.id, *tile_middle(*site.at))


def tick_building(game: Game, chore: Chore) -> bool:
    site = game.content.of(Site).get(chore.subject)
    if site is None or not game.held(Button.INTERACT):
        return False
    if chore.clock % _BLOW_TICKS == 1:
        sparkle(game, "edengo:hammered", chore.x + (chore.clock * 7 % 25 - 12), chore.y - chore.clock * 3 % 16)
    _work(game, site, cooperation(game, 1 + len(helpers_at(game, chore.x, chore.y))) * (1 + boon(game, "pace")))
    return not is_built(game, site.id)


def carry_on(game: Game) -> None:
    """With the right lion, what was begun goes on rising by itself."""
    if share := boon(game, "steady_build"):
        for site in sites_here(game):
            if site.id in garden(game).sites:
                _work(game, site, share)


def _work(game: Game, site: Site, speed: float) -> None:
    if is_built(game, site.id):
        return
    garden(game).sites[site.id] += speed / ticks(site.seconds)
    if is_built(game, site.id):
        x, y = tile_middle(*site.at)
        finish(game, site.id)
        sparkle(game, "edengo:built", x, y - 10)
        give_light(game, site.gives_light, x, y)


def finish(game: Game, site: str) -> None:
    garden(game).sites[site] = 1.0
    bag.note_deed(game, "build")
    announce(game, "edengo.news.built", "sites", site)
