"""At night starleaves fall in the night garden. They cling to whoever passes, and go into its keeper's basket."""

import math

from threehearts import Game, maths
from threehearts_edengo.kinds.regions import Mark, NightGarden, here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.daylight import is_night, night_number
from threehearts_edengo.rules.feedback import announce, sparkle
from threehearts_edengo.rules.light import give_light, plot_here
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.state import Mote, garden
from threehearts_world import TILE, Grid, tile_middle

LYING, CARRIED = 0, 1
BASKET_REACH = 20


def armful(game: Game) -> int:
    return int(tuning(game).tidying.armful * (1 + boon(game, "tidy_reach")))


def marks(game: Game) -> dict[str, Mark]:
    place = here(game).night_garden
    if place is None or not plot_here(game).leaves or place.keeper in garden(game).reckoners:
        return {}
    x, y = tile_middle(*place.at)
    return {place.keeper: Mark(x + 18, y - 4, "work", "left")}


def tick(game: Game, grid: Grid) -> None:
    place, plot, state = here(game).night_garden, plot_here(game), garden(game)
    if place is None:
        return
    # Leaves wait through the day, so a slow player loses nothing.
    if is_night(game) and plot.leaves_night != night_number(game) and place.keeper in state.companions:
        plot.leaves_night = night_number(game)
        if not plot.leaves:
            _scatter(game, grid, place)
    if plot.leaves:
        _sweep(game, place)


def _scatter(game: Game, grid: Grid, place: NightGarden) -> None:
    chance, (x, y), count = game.random("edengo:leaves"), tile_middle(*place.at), tuning(game).tidying.leaves
    for index in range(count):
        angle = (index + chance.random()) * math.tau / count
        far = grid.reach(x, y, angle, place.radius * TILE * chance.uniform(0.45, 1), 6, over_gaps=False)
        plot_here(game).leaves.append(Mote(x + maths.cos(angle) * far, y + maths.sin(angle) * far))
    announce(game, "edengo.news.leaves")


def _sweep(game: Game, place: NightGarden) -> None:
    rules, plot, player = tuning(game).tidying, plot_here(game), game.player
    basket, clock = tile_middle(*place.at), garden(game).clock
    carried = [leaf for leaf in plot.leaves if leaf.state == CARRIED]
    for leaf in plot.leaves:
        near = math.dist((leaf.x, leaf.y), player.position) <= rules.reach * (1 + boon(game, "tidy_reach"))
        if leaf.state == LYING and near and len(carried) < armful(game):
            leaf.state = CARRIED
            carried.append(leaf)
            game.shell.play("edengo:rustle")
    for index, leaf in enumerate(carried):
        angle = clock / 14 + index * math.tau / len(carried)
        leaf.x += (player.x + maths.cos(angle) * 13 - leaf.x) * 0.25
        leaf.y += (player.y + maths.sin(angle) * 7 - leaf.y) * 0.25
    if carried and clock % 6 == 0 and math.dist(basket, player.position) <= BASKET_REACH:
        plot.leaves.remove(carried[0])
        sparkle(game, "edengo:swept", basket.x, basket.y - 8)
        if not plot.leaves:
            bag.give_good(game, rules.gives, 2)
            bag.note_deed(game, "tidy")
            give_light(game, rules.light, *basket, rules.mam)
            announce(game, "edengo.news.tidied", "goods", rules.gives)
