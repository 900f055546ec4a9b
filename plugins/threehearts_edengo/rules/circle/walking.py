"""Where the newcomer stands, and where the gardener should take them."""

import math
from typing import NamedTuple

from threehearts import Game, Point
from threehearts_edengo.kinds.newcomers import NEWCOMER, circle_tuning
from threehearts_edengo.kinds.regions import Mark, Region, here
from threehearts_edengo.rules import placing_people, unlocking
from threehearts_edengo.rules.callers import Caller, caller, present, wished_for
from threehearts_edengo.rules.circle.welcoming import SEES_WITHIN, growing, tending
from threehearts_edengo.rules.waking import body_of
from threehearts_edengo.state import garden
from threehearts_story import cast_places
from threehearts_world import Grid, tile_middle

_AT_THE_ELBOW = ((-17, 0), (17, 0), (0, -14), (0, 14))
_KEEPS_UP_WITHIN = 26
_LEFT_TO_LOOK = 2.5 * SEES_WITHIN


def _mark(game: Game, grid: Grid, one: Caller) -> Mark:
    if not one.is_awake:
        return Mark(*one.place, None if one.arrival.leg == "waking" else one.who.pose, "down", snap=True)
    (x, y), body = game.player.position, body_of(game, NEWCOMER)
    if body and math.dist(body.position, (x, y)) < _KEEPS_UP_WITHIN:
        return Mark(body.x, body.y)
    beside = [(x + dx, y + dy) for dx, dy in _AT_THE_ELBOW if grid.fits(x + dx, y + dy, 4)] or [(x, y)]
    return Mark(*min(beside, key=lambda at: math.dist(at, (body or game.player).position)))


def move_newcomer(game: Game, grid: Grid) -> None:
    if not garden(game).circle.named and not garden(game).circle.lot:
        return
    one, body = present(game), body_of(game, NEWCOMER)
    if one is None:
        if body:
            game.despawn(body)
    elif body is None or NEWCOMER not in cast_places(game):
        mark = _mark(game, grid, one)
        placing_people.walk_to_mark(game, grid, body or game.spawn(NEWCOMER, mark[:2]), mark, 1.2, False)


class Errand(NamedTuple):
    """What is to be done for the newcomer now."""

    text: str
    region: Region
    at: Point
    vague: float = 0
    status: str = ""


def errand(game: Game) -> Errand | None:
    if (one := caller(game)) is None:
        return None
    rules, regions = circle_tuning(game), game.content.of(Region)
    school, leg = regions[rules.school], one.arrival.leg
    if not one.is_awake and game.scene != school.id:
        return Errand(game.text("edengo.aim.newcomer", name=school.name), school, one.place)
    if tending(game):
        grow, progress = growing(game, one), garden(game).tending
        key = "edengo.aim.newcomer_listen" if grow.awaits_listening(progress) else "edengo.aim.newcomer_grow"
        return Errand(game.text(key), school, grow.target(game, progress), 0, grow.status(game, progress))
    if not one.is_awake:
        key = {"asking": "ask", "sitting": "sit"}.get(leg, "stay")
        return Errand(game.text(f"edengo.aim.newcomer_{key}"), school, one.place)
    if leg == "wishing" and (wish := wished_for(game, one)):
        region, places = wish
        hint = one.who.wish.hint if one.who.wish else game.text("edengo.aim.newcomer_own")
        text = game.text("edengo.aim.newcomer_wish", wish=hint, place=region.name)
        nearest = min(places, key=lambda at: math.dist(at, game.player.position))
        return Errand(text, region, nearest, _LEFT_TO_LOOK * bool(one.who.wish))
    village = regions[rules.village]
    text = game.text("edengo.aim.newcomer_home", name=one.who.name, place=village.name)
    return Errand(text, village, tile_middle(*rules.door))


def way_to(game: Game, goal: Region) -> Point | None:
    """The way out of this region. Up the path it is the gate, since that is the way that a newcomer would see."""
    region, rules = here(game), circle_tuning(game)
    if (region.id, goal.id) == (rules.village, rules.school):
        return tile_middle(*rules.way_down)
    following = unlocking.neighbour(game, region, 1)
    onward = region.gate_on if following and region.act < goal.act and following.id in garden(game).plots else None
    way = onward or region.signpost or region.gate_back
    return tile_middle(*way) if way else None
