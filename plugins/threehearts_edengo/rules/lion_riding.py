"""Riding a great lion. It is quick, and in a region that has bloomed it walks on the air a little way over water."""

import math
from itertools import product

from threehearts import FULL_TILT, TICKS_PER_SECOND, Game, maths
from threehearts_edengo.kinds.discoveries import room_here
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.discovering import is_free_to_explore
from threehearts_edengo.rules.feedback import announce, refuse, sparkle
from threehearts_edengo.rules.light import has_bloomed
from threehearts_edengo.rules.lion_help import summoned
from threehearts_edengo.state import garden
from threehearts_world import TILE, Body, Grid, avatar, current_grid, move

RIDE = "edengo:ride"
_BOUND_TICKS = 24


def great_lion(game: Game) -> Lion | None:
    """The summoned one, if it can be ridden here."""
    lion = summoned(game)
    is_great = lion and garden(game).lions[lion.id].level >= tuning(game).exploring.ride_from_bond
    return lion if is_great and region_here(game) and not room_here(game) else None


def mount(game: Game) -> Lion | None:
    """The lion that the gardener is on."""
    return great_lion(game) if garden(game).exploring.ashore else None


def is_afloat(game: Game) -> bool:
    return bool(garden(game).exploring.ashore) and not current_grid(game).fits(
        *game.player.position, avatar(game).radius
    )


def climb_on_or_off(game: Game) -> None:
    exploring = garden(game).exploring
    if exploring.ashore:
        get_down(game)
    elif great_lion(game) is None:
        refuse(game, "edengo.news.too_small" if summoned(game) else "edengo.news.no_lion_out")
    elif not is_free_to_explore(game):
        refuse(game, "edengo.news.not_now")
    else:
        exploring.ashore, exploring.effort = (game.player.x, game.player.y), None
        sparkle(game, "edengo:mounted", *game.player.position)


def get_down(game: Game) -> bool:
    """Returns whether the gardener is now on foot. Over water, they stay on."""
    if is_afloat(game):
        refuse(game, "edengo.news.over_water")
        return False
    set_down(game)
    return True


def set_down(game: Game) -> None:
    """Wherever the ride has got to. One who is over water is carried back to the bank."""
    exploring = garden(game).exploring
    if exploring.ashore:
        if is_afloat(game):
            game.player.position = exploring.ashore
        exploring.ashore = None
        sparkle(game, "edengo:alighted", *game.player.position)


def tick(game: Game) -> None:
    state = garden(game)
    if game.pressed(RIDE):
        climb_on_or_off(game)
    # The story is played on foot. A rider who only passes it over water is left to reach the bank.
    if state.exploring.ashore and (
        mount(game) is None or state.chore or not (game.paused or is_afloat(game) or is_free_to_explore(game))
    ):
        set_down(game)


def tell_when_great(game: Game) -> None:
    exploring = garden(game).exploring
    if not exploring.told_of_riding and (lion := great_lion(game)):
        exploring.told_of_riding = True
        announce(game, "edengo.news.can_ride", "lions", lion.id)


def carry(game: Game, grid: Grid, pace: float) -> None:
    """Move the rider as the input says."""
    exploring, rules, player = garden(game).exploring, tuning(game).exploring, game.player
    body, gait, dx, dy = game.component(player, Body), avatar(game), game.input.move_x, game.input.move_y
    body.moving = bool(dx or dy)
    if not body.moving:
        return
    body.facing, exploring.heads_left = maths.atan2(dy, dx), dx < 0 if abs(dx) > 20 else exploring.heads_left
    step = gait.move_speed * pace * rules.ride_pace / TICKS_PER_SECOND / max(FULL_TILT, math.hypot(dx, dy))
    glides, before = has_bloomed(game, game.scene), player.position
    for across, down in ((dx, dy), (dx, 0), (0, dy)):  # At the end of its tether it slides along the shore.
        move(grid, player, across * step, down * step, gait.radius, over_gaps=glides)
        if grid.fits(*player.position, gait.radius):
            exploring.ashore = player.x, player.y
        if not glides or _is_near_land(grid, *player.position, rules.glide_tiles):
            break
        player.position = before
    if garden(game).clock % _BOUND_TICKS == 0:
        sparkle(game, "edengo:skimmed" if is_afloat(game) else "edengo:bounded", *player.position)


def _is_near_land(grid: Grid, x: float, y: float, tiles: int) -> bool:
    around = range(-tiles * TILE, tiles * TILE + 1, TILE)
    return not grid.block_at(x, y) or any(not grid.block_at(x + dx, y + dy) for dx, dy in product(around, around))
