"""Timbers: each holds up a slab of rock, until it burns through, is broken or loses its footing."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Game, ticks
from threehearts_alchemy.kinds.caves import Band, Fixture, Props
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import CELL, Place
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.state import Expedition, Timber, band_at, run_of
from threehearts_ui import Rect
from threehearts_world import show_effect

if TYPE_CHECKING:
    from threehearts_alchemy.rules.matter import Matter

EVERY = 6  # ticks
_FOOT = 8  # pixels. A puddle that deep puts out no fire, and a hole that deep under a post fells it.
_FLAMES, _EMBERS = 16, 40  # cells


def raise_timbers(game: Game, run: Expedition) -> None:
    """Turn each fixture with `props` into a timber that reaches the roof, and give it its load."""
    matter, kinds, bands = matter_of(game), game.content.of(Fixture), game.content.of(Band)
    run.timbers = []
    for thing in list(run.fixtures):
        if thing.id in kinds and (props := kinds[thing.id].props):
            run.fixtures.remove(thing)
            run.timbers.append(Timber(thing.id, thing.x, thing.y, _roof(matter, thing.x, thing.y, props)))
            band = bands.get(band_at(run, thing.y))
            matter.prop(thing.x, run.timbers[-1].top, props.load[0] / 2, props.load[1], band.rock if band else None)


def _roof(matter: Matter, x: float, y: float, props: Props) -> float:
    for up in range(props.height, props.reach, CELL):
        if any(matter.is_ground(x + aside, y - up - 1) for aside in (-props.span / 2, 0, props.span / 2)):
            return y - up
    return y - props.height


def timbers_near(game: Game, at: Place) -> Iterator[tuple[Timber, Props]]:
    """Within about a view of a place. One whose record has gone waits for it."""
    kinds = game.content.of(Fixture)
    for timber in list(run_of(game).timbers or ()):
        near = abs(timber.y - at[1]) < VIEW_HEIGHT and abs(timber.x - at[0]) < VIEW_WIDTH
        if near and timber.id in kinds and (props := kinds[timber.id].props):
            yield timber, props


def posts_of(timber: Timber, props: Props) -> tuple[float, float]:
    return timber.x - props.span / 2, timber.x + props.span / 2


def tick_timbers(game: Game, run: Expedition, clock: int) -> None:
    """Call it every `EVERY` ticks."""
    if run.timbers is None:
        raise_timbers(game, run)
    matter = matter_of(game)
    near = {id(one[0]): one for player in game.players for one in timbers_near(game, player.position)}
    for timber, props in near.values():
        left, right = posts_of(timber, props)
        frame = Rect.from_edges(left - CELL, timber.top, right + CELL, timber.y + _FOOT)
        footed = all(any(matter.is_ground(x, timber.y + down) for down in (0, _FOOT / 2, _FOOT)) for x in (left, right))
        if not footed or timber.charred >= ticks(props.burn_time):
            _fell(game, timber, props)
        elif not timber.alight and not matter.is_astir(frame):
            continue
        elif any(one.coats == "wet" for one in matter.touching(frame._replace(height=frame.height - 2 * _FOOT))):
            if timber.alight:
                show_effect(game, "alchemy:quench", timber.x, timber.top)
            timber.alight = False
        elif timber.alight:
            _burn(game, timber, props, clock)
        elif any(one.ignites for one in matter.touching(frame)):
            timber.alight = True
            show_effect(game, "alchemy:catch_fire", timber.x, (timber.top + timber.y) / 2)


def _burn(game: Game, timber: Timber, props: Props, clock: int) -> None:
    matter, flame, (left, right) = matter_of(game), tuning(game).exposure.burns_with, posts_of(timber, props)
    timber.charred += EVERY
    share = clock // EVERY * 0.382 % 1
    for x in (left, right):
        for up in (0, share * (timber.y - timber.top)):
            matter.pour(x, timber.y - _FOOT / 2 - up, flame, _FLAMES, forceful=False)
    matter.pour(left + share * props.span, timber.top + _FOOT, flame, _FLAMES, forceful=False)
    if timber.charred % (10 * EVERY) == 0:
        show_effect(game, "alchemy:creak", timber.x, timber.top, math.pi / 2)


def snap_timbers(game: Game, at: Place, radius: float) -> None:
    """Fell those that have a post within the radius."""
    for timber, props in timbers_near(game, at):
        y = min(max(timber.top, at[1]), timber.y)
        if any(math.dist(at, (x, y)) < radius + CELL for x in posts_of(timber, props)):
            _fell(game, timber, props)


def _fell(game: Game, timber: Timber, props: Props) -> None:
    run, matter = run_of(game), matter_of(game)
    run.timbers = [other for other in run.timbers or () if other is not timber]
    matter.unprop(timber.x, timber.top, props.load[0] / 2, props.load[1])
    for x in posts_of(timber, props):
        for share in (0.15, 0.65):
            show_effect(game, "alchemy:splinters", x, timber.top + (timber.y - timber.top) * share)
        if timber.alight:
            matter.pour(x, timber.y - _FOOT, tuning(game).exposure.burns_with, _EMBERS, forceful=False)
