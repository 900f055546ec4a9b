"""What the player can walk up to between fights: the stone of vows, a prize, the arches and what lies behind them."""

from collections.abc import Iterator
from functools import partial

from threehearts import Game, Point
from threehearts_arcana.kinds.ways import ARCH
from threehearts_arcana.route_state import Turn
from threehearts_arcana.rules.byways import centrepiece, enter_byway, leave_byway
from threehearts_arcana.rules.deals import approach, is_spent, visit_of
from threehearts_arcana.rules.forks import arches_of, room_behind, turns_ahead
from threehearts_arcana.rules.outcomes import bring_about
from threehearts_arcana.rules.rooms import finish_room
from threehearts_arcana.rules.trials import trial_of
from threehearts_arcana.rules.vows import ladder, may_swear, vows_in_force
from threehearts_arcana.state import Run
from threehearts_ui import move_cursor, open_menu
from threehearts_world import TILE, Grid, Spot

ARCH_REACH, PLACE_REACH, STONE_REACH = 26, 38, 26
_STONE_FROM_START = (-2.5 * TILE, TILE)


def open_arches(game: Game, grid: Grid, run: Run) -> list[tuple[Point, Turn]]:
    if run.stage != "fork":
        return []
    return list(zip(arches_of(game, grid, room_behind(game, run)), turns_ahead(game, run), strict=False))


def vow_stone(game: Game, grid: Grid) -> Point | None:
    """At the chapter's marker, or else beside the start."""

    def find() -> Point:
        (x, y), (dx, dy) = grid.start(), _STONE_FROM_START
        beside = (Point(x + side * dx, y + down * dy) for down in (1, 0, -1) for side in (1, -1))
        free = (at for at in beside if grid.fits(*at, TILE / 2) and grid.has_way(x, y, *at, 5))
        return next(iter(grid.places.get("arcana:vow_stone", free)), Point(x, y - TILE))

    return game.cached(("arcana:vow stone", grid.key), find) if ladder(game) else None


def way_spots(game: Game, grid: Grid, run: Run) -> Iterator[Spot]:
    if may_swear(run) and (stone := vow_stone(game, grid)):
        yield Spot(*stone, game.text("arcana.vows"), partial(_open_vows, game), STONE_REACH)
    if run.stage == "prize":
        yield Spot(*run.reward_at, game.text("arcana.prize.claim"), partial(_claim_prize, game, run))
    for arch, turn in open_arches(game, grid, run):
        yield Spot(*arch, game.text("arcana.way.take"), partial(enter_byway, game, run, turn, arch), ARCH_REACH, 62)
    if run.stage == "way":
        yield Spot(*grid.start(ARCH), game.text("arcana.way.on"), partial(leave_byway, game, run), ARCH_REACH, 62)
        if (found := visit_of(game)) and not is_spent(*found):
            use = partial(approach, game, *found)
            yield Spot(*centrepiece(grid), found[1].prompt or found[1].name, use, PLACE_REACH, 56)


def _open_vows(game: Game) -> None:
    open_menu(game, "arcana:vows")
    move_cursor(game, len(ladder(game)) + 1, len(vows_in_force(game)), {})


def _claim_prize(game: Game, run: Run) -> None:
    trial, run.route.pledge = trial_of(game, run), None
    finish_room(game, run)
    if trial:
        bring_about(game, trial.prize)
