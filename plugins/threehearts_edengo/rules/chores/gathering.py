"""A source is shaken, and what it drops is walked over."""

import math
from collections.abc import Iterator
from functools import partial

from threehearts import Game, maths, ticks
from threehearts_edengo.kinds.goods import Good
from threehearts_edengo.kinds.regions import At, Source, here, key_of
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.light import plot_here
from threehearts_edengo.state import Mote, garden
from threehearts_world import Grid, Spot, popup, tile_middle

FALL_TICKS = 30
DRIFTING = 1
_DRIFT_TICKS = 200
_PICKED_WITHIN = 11
_DRAWN_WITHIN = 24
_MOST_DROPS = 40


def is_full(game: Game, at: At) -> bool:
    emptied = plot_here(game).emptied.get(key_of(at))
    return emptied is None or garden(game).clock - emptied >= ticks(tuning(game).regrow_seconds)


def spots(game: Game) -> Iterator[Spot]:
    for source in here(game).sources:
        if is_full(game, source.at):
            label = game.text("edengo.gather", name=game.content.of(Good)[source.good].name)
            yield Spot(*tile_middle(*source.at), label, partial(shake, game, source), 26, 36)


def shake(game: Game, source: Source) -> None:
    state, plot, chance = garden(game), plot_here(game), game.random("edengo:drops")
    x, y = tile_middle(*source.at)
    plot.emptied[key_of(source.at)] = state.clock
    sparkle(game, "edengo:rustle", x, y - 10)
    first = chance.uniform(0, math.tau)
    for index in range(source.count):
        angle, speed = first + index * math.tau / source.count, chance.uniform(0.8, 1.3)
        speed *= 0.45 if source.drifts else 1
        drop = Mote(
            x, y, source.good, int(source.drifts), state.clock, maths.cos(angle) * speed, maths.sin(angle) * speed
        )
        plot.drops.append(drop)
    while len(plot.drops) > _MOST_DROPS:
        _pick_up(game, plot.drops[0])


def tick(game: Game, grid: Grid) -> None:
    state, player = garden(game), game.player
    for drop in list(plot_here(game).drops):
        age = state.clock - drop.since
        if age < (_DRIFT_TICKS if drop.state == DRIFTING else FALL_TICKS):
            if grid.fits(drop.x + drop.dx, drop.y + drop.dy, 6):
                drop.x, drop.y = drop.x + drop.dx, drop.y + drop.dy
            else:
                drop.dx, drop.dy = -drop.dx, -drop.dy
        if age < FALL_TICKS:
            continue
        if math.dist((drop.x, drop.y), player.position) < _DRAWN_WITHIN:
            drop.x, drop.y = drop.x + (player.x - drop.x) * 0.15, drop.y + (player.y - drop.y) * 0.15
        pickers = (one for one in game.entities.values() if one is player or one.id in state.escort)
        if any(math.hypot(one.x - drop.x, one.y - drop.y) < _PICKED_WITHIN for one in pickers):
            _pick_up(game, drop)


def gather_all(game: Game) -> None:
    for source in here(game).sources:
        if is_full(game, source.at):
            shake(game, source)
    drops = plot_here(game).drops
    for drop in list(drops):
        if drop in drops:  # A rule that heard of the last one may have gathered the rest.
            _pick_up(game, drop)


def _pick_up(game: Game, drop: Mote) -> None:
    plot_here(game).drops.remove(drop)
    bag.give_good(game, drop.name)
    sparkle(game, "edengo:gathered", drop.x, drop.y - 4)
    if good := game.content.of(Good).get(drop.name):
        popup(game, "+1", drop.x, drop.y - 14, icon=good.icon)
