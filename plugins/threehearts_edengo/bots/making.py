"""How a bot lays out, sows and crosses what a wish asks for."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from threehearts import Button, Game, Input
from threehearts_edengo.bots import chores
from threehearts_edengo.bots.moves import WAIT
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.kinds.wants import WIDEST, Want, Wish
from threehearts_edengo.rules import arranging, bag, goals
from threehearts_edengo.rules.chores import beds
from threehearts_edengo.rules.circle.welcoming import wishes_here
from threehearts_edengo.rules.making import crossing, layout, planning, seeds, shed, wishes
from threehearts_edengo.rules.making.layout import Standing
from threehearts_edengo.state import garden
from threehearts_edengo.view import arranging_tray as tray
from threehearts_edengo.view import flower_book
from threehearts_ui import cursor_of
from threehearts_world import TILE, nudge, tap, walk_to

_ORDER = ("take_seed", "clear", "place", "sow", "water", "wait", "await_night")
_WALKS_TO, _WORKS_WITHIN = 3 * TILE, 6 * TILE
_FEWEST_BEDS = 1


class Job(NamedTuple):
    verb: Literal["take_seed", "clear", "place", "sow", "water", "wait", "await_night"]
    place: Standing
    flower: Flower | None = None


def _jobs_for(game: Game, place: Standing, flower: Flower | None) -> Iterator[Job]:
    others = layout.in_the_way(game, game.scene, place)
    if not any(other.at == place.at and other.piece.sort == place.piece.sort for other in others):
        yield Job("clear", others[0]) if others else Job("place", place)
    elif flower:
        bed = beds.bed_at(game, place.at)
        if bed is None or seeds.flower_of(game, bed) is not flower:
            yield Job("sow", place, flower)
        elif not bed.blossoms:
            yield Job("wait" if bed.wet else "water", place)


def _jobs(game: Game, wish: Wish, *, even_if_met: bool = False) -> list[Job]:
    jobs: list[Job] = []
    for want, places in zip(wish.wants, planning.plan(game, game.scene, wish), strict=True):
        have, need = wishes.measure(game, wish, want)
        for index, place in enumerate(places if have < need or even_if_met else ()):
            flower = planning.flower_for(game, want, index) if place.piece.sort == "bed" else None
            if flower and not seeds.is_known(game, flower):
                return _breed(game, wish, want, flower)
            shunned = layout.of_sort(game, want.away_from) if want.away_from else ()
            jobs += [Job("clear", one) for one in shunned if one not in places and one.gap(place) < wishes.AWAY]
            jobs += _jobs_for(game, place, flower)
    return jobs


def _breed(game: Game, wish: Wish, want: Want, flower: Flower) -> list[Job]:
    """In two beds of its own, next to those that the wish will take."""
    parents = [game.content.of(Flower)[id] for id in flower.parents or ()]
    if unknown := next((parent for parent in parents if not seeds.is_known(game, parent)), None):
        return _breed(game, wish, want, unknown)
    found = next((one for one in crossing.crossings(game) if one.flower is flower), None)
    if found and (found.ready or flower.needs == "night"):
        return [Job("take_seed" if found.ready else "await_night", found.beds[0], flower)]
    beside = (None if flower.needs == "night" else flower.needs, "bed")
    wants = tuple(
        Want.model_construct(flower=parent.id, beside=next_to, around=want.around, within=WIDEST)
        for parent, next_to in zip(parents, beside, strict=False)
    )
    return _jobs(game, Wish(wish.at, WIDEST, wants, (*wish.earlier, *wish.wants)), even_if_met=True)


def _next_job(game: Game, wish: Wish) -> Job | None:
    return min(_jobs(game, wish), key=lambda job: _ORDER.index(job.verb), default=None)


def _tile_for(job: Job) -> layout.Tile:
    tiles = list(job.place.tiles())
    return min(column for column, _ in tiles), max(row for _, row in tiles)


def _lacks(game: Game, job: Job) -> Input | None:
    """The way to what a job takes, if the bag is short of it."""
    rules, cost = tuning(game).beds, None
    if job.verb == "place" and not shed.stored(game, job.place.piece):
        cost = shed.price(game, job.place.piece)
    elif job.verb == "water" or (job.verb == "sow" and not beds.bed_at(game, job.place.at)):
        cost = bag.one(rules.water if job.verb == "water" else rules.seed)
    if cost is None or bag.can_pay(game, cost):
        return None
    return chores.work_at(game, goals.where_to_earn(game, cost)) or WAIT


def _is_at_hand(game: Game, job: Job, within: float) -> bool:
    return math.dist(job.place.middle, game.player.position) <= within and tray.can_point_at(game, _tile_for(job))


def fulfil(game: Game, wish: Wish) -> Input | None:
    """The next move towards a wish, or None when it has nothing to do."""
    job = _next_job(game, wish)
    if job is None:
        return None
    if fetching := _lacks(game, job):
        return fetching
    match job.verb:
        case "take_seed":
            return chores.work_at(
                game, next(one.middle for one in crossing.crossings(game) if one.flower is job.flower)
            )
        case "water":
            return chores.work_at(game, job.place.middle)
        case "await_night":
            return chores.rest(game) or chores.tend(game) or WAIT
        case "wait":
            return walk_to(game, job.place.middle, _WALKS_TO) or WAIT
    if _is_at_hand(game, job, _WALKS_TO + TILE):
        return tap(game, arranging.KEY)
    return walk_to(game, job.place.middle, TILE) or WAIT


def _spare_beds(game: Game) -> Wish | None:
    """Most aims take a few beds, so a bot digs new ones where the region's own have been carried off."""
    region, count = here(game), len(layout.all_beds(game))
    if count >= min(len(region.beds), _FEWEST_BEDS) or not arranging.is_allowed(game):
        return None
    return Wish(region.camps[0], WIDEST, (Want.model_construct(),))


def keep_beds(game: Game) -> Input | None:
    wish = _spare_beds(game)
    return fulfil(game, wish) if wish else None


def in_panel(game: Game, *, thinks: bool) -> Input | None:
    """In the tray or the flower book. A bot that does not think takes the first seed."""
    if game.panels[-1] == crossing.BOOK:
        return _in_book(game) if thinks else tap(game)
    if game.panels[-1] != arranging.PANEL or not thinks:
        return None
    jobs = (_next_job(game, wish) for wish in (_spare_beds(game), *wishes_here(game)) if wish)
    for job in jobs:
        with_trowel = job and job.verb in ("clear", "place", "sow")
        if job and with_trowel and _is_at_hand(game, job, _WORKS_WITHIN) and not _lacks(game, job):
            return _use_trowel(game, job)
    return None


def _in_book(game: Game) -> Input:
    """It sows each flower that it knows in turn."""
    known = seeds.known_flowers(game)
    if garden(game).making.sowing is None or not known:
        return tap(game, Button.PAUSE)
    wanted = known[len(garden(game).plots[game.scene].beds) % len(known)]
    away = flower_book.flowers(game).index(wanted) - cursor_of(game)
    return nudge(game, x=1 if away > 0 else -1) if away else tap(game)


def _use_trowel(game: Game, job: Job) -> Input:
    trowel, tools, (column, row) = garden(game).making.trowel, arranging.shelf(game), _tile_for(job)
    if trowel.carrying:
        return tap(game, tray.PUT_AWAY)
    if job.verb != "clear":
        wanted = job.flower or job.place.piece
        if trowel.seeds != (job.verb == "sow"):
            return tap(game, tray.OTHER_SHELF)
        if away := next(slot for slot, tool in enumerate(tools) if tool is wanted) - min(trowel.slot, len(tools) - 1):
            return tap(game, tray.NEXT if away > 0 else tray.BEFORE)
    if job.verb != "place":  # Any of its tiles will do, and a neighbour may cover the corner.
        tiles = (tile for tile in job.place.tiles() if layout.piece_on(game, tile) == job.place)
        column, row = next(tiles, (column, row))
    if (column, row) != (trowel.column, trowel.row):
        dx, dy = column - trowel.column, row - trowel.row
        return nudge(game, (dx > 0) - (dx < 0), (dy > 0) - (dy < 0))
    return tap(game, tray.PUT_AWAY if job.verb == "clear" else Button.INTERACT)
