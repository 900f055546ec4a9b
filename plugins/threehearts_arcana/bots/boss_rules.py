"""How a bot answers a boss's own rule: it keeps off bad ground, and works whatever the rule stands in the hall."""

import heapq
import math
from collections.abc import Callable
from functools import lru_cache

from threehearts import Button, Game, Input, Point, maths, ticks
from threehearts_arcana.arena_state import Arena
from threehearts_arcana.bots.footwork import can_hit
from threehearts_arcana.kinds.pools import Cell
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.devices import device_of, goal_of
from threehearts_arcana.rules.grounds import ENDING_TICKS, ground_of
from threehearts_arcana.rules.halls import FOOTING, hall_at
from threehearts_arcana.rules.hero import cooldown_left
from threehearts_arcana.rules.puddles import cell_of
from threehearts_arcana.state import Run, Zone
from threehearts_world import TILE, Grid, avatar, push, tile_middle, to_view

IsSafe = Callable[[float], bool]  # Whether a step at that angle keeps out of every warning.
_NOTICES_AFTER = 20  # ticks
_BAD_COST, _GAP_COST = 6, 10  # of a tile, against 1 for good floor
_LOOKS_AHEAD = 10
_STEPS = [(dx, dy, math.hypot(dx, dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def bad_ground(game: Game, arena: Arena) -> frozenset[Cell]:
    """The tiles that hurt, or are marked to, and have nothing sound afloat on them."""
    bad: set[Cell] = set()
    afloat: set[Cell] = set()
    for patch in arena.patches:
        ground = ground_of(game, patch)
        if patch.age + ticks(ground.warning) < _NOTICES_AFTER:
            continue
        if ground.harm or ground.crush or ground.type == "lava":
            bad.update(patch.cells)
        elif ground.floats and not (patch.lasts and patch.lasts - patch.age < ENDING_TICKS):
            afloat.update(patch.cells)
    return frozenset(bad - afloat)


def heed_the_rule(game: Game, grid: Grid, run: Run, given: Input, is_safe: IsSafe) -> Input:
    """What to do in place of `given`, which is what the bot would do if there were no rule."""
    arena, boss = run.arena, game.entities.get(run.arena.boss or 0)
    if boss is None or not (arena.patches or arena.devices):
        return given
    bad, here = bad_ground(game, arena), game.player.position
    going = _Going(game, grid, arena, bad, is_safe)
    if (errand := _errand(game, grid, arena, given, going)) is not None:
        return errand
    heading = maths.atan2(given.move_y, given.move_x)
    strays = (given.move_x or given.move_y) and cell_of(*Zone(*here, heading).point_at(_LOOKS_AHEAD)) in bad
    caught = cell_of(*here) in bad
    good = [tile_middle(*cell) for cell in going.hall if cell not in bad] if caught or strays else []
    if not good:
        return given
    pull = 0.3 if caught else 2  # How much it minds being far from the boss.
    goal = min(good, key=lambda at: math.dist(at, here) + pull * math.dist(at, boss.position))
    step = going.to([goal], wades=caught) if math.dist(goal, here) > TILE / 4 else Input()
    return step if caught else step._replace(buttons=given.buttons, pointer=given.pointer)


def _errand(game: Game, grid: Grid, arena: Arena, given: Input, going: "_Going") -> Input | None:
    here = game.player.position
    seen = [one for one in arena.devices if one.age + ticks(device_of(game, one).warning) >= _NOTICES_AFTER]
    if not seen:
        return None
    waiting = [one for one in seen if not one.led]
    if not waiting:
        return going.to([goal_of(game, arena, device_of(game, seen[0]))])
    placed = min(waiting, key=lambda one: math.dist(here, (one.x, one.y)))
    device, at = device_of(game, placed), (placed.x, placed.y)
    if device.worked_by == "strike" and can_hit(game, grid, at, device.radius * 0.7):
        if cell_of(*here) in going.bad:  # The gate is about to fall on it.
            return None
        return Input(0, 0, Button.ATTACK.value * (placed.age >= 0), to_view(game, placed.x, placed.y - 10))
    if device.worked_by in ("stand", "boss") and math.dist(here, at) < device.radius * 0.6:
        return given._replace(move_x=0, move_y=0)
    return going.to([Point(one.x, one.y) for one in waiting])


class _Going:
    """Walks round bad ground where that pays, and dashes over gaps."""

    def __init__(self, game: Game, grid: Grid, arena: Arena, bad: frozenset[Cell], is_safe: IsSafe) -> None:
        self._game, self._grid, self._is_safe = game, grid, is_safe
        self.hall, self.bad = hall_at(game, arena.origin), bad

    def to(self, goals: list[Point], *, wades: bool = True) -> Input:
        game, grid = self._game, self._grid
        (x, y), radius = game.player.position, avatar(game).radius
        goal = min(goals, key=lambda at: math.dist(at, (x, y)))
        ray, length = Zone(x, y, maths.atan2(goal.y - y, goal.x - x)), math.dist(goal, (x, y))
        crossed = [cell_of(*ray.point_at(gone)) in self.bad for gone in range(0, int(length), TILE // 2)]
        if not (crossed == sorted(crossed, reverse=True) and grid.has_way(x, y, *goal, radius)):
            route = _routes(tuple(self.hall), self.bad, grid, tuple(cell_of(*at) for at in goals))
            cell = route.get(cell_of(x, y))
            if cell is None or (cell in self.bad and not wades):
                return Input()
            if not grid.fits(*tile_middle(*cell), FOOTING):
                return self._leap(route, cell)
            goal = tile_middle(*cell)
        angle = maths.atan2(goal.y - y, goal.x - x)
        return push(angle) if self._is_safe(angle) else Input()

    def _leap(self, route: dict[Cell, Cell], cell: Cell) -> Input:
        game, (x, y) = self._game, self._game.player.position
        while route[cell] != cell and not self._grid.fits(*tile_middle(*cell), FOOTING):
            cell = route[cell]
        shore = tile_middle(*cell)
        dashes = not cooldown_left(game, tuning(game).dash) and not self._grid.is_wall(*shore)
        return push(maths.atan2(shore.y - y, shore.x - x))._replace(buttons=Button.DASH.value * dashes)


@lru_cache(maxsize=4)
def _routes(hall: tuple[Cell, ...], bad: frozenset[Cell], grid: Grid, goals: tuple[Cell, ...]) -> dict[Cell, Cell]:
    """For each tile, the next on the cheapest way to any of the goals."""
    blocks = {cell: grid.block_at(*tile_middle(*cell)) for cell in hall}
    costs = {cell: _GAP_COST if gap else _BAD_COST if cell in bad else 1 for cell, gap in blocks.items() if gap < 2}
    toward: dict[Cell, Cell] = {}
    pending = [(0.0, goal, goal) for goal in sorted(goals)]
    while pending:
        cost, cell, onward = heapq.heappop(pending)
        if cell not in toward:
            toward[cell], (x, y) = onward, cell
            for dx, dy, length in _STEPS:
                other = (x + dx, y + dy)
                if other in costs and other not in toward:
                    corners = (costs.get((x + dx, y), _GAP_COST), costs.get((x, y + dy), _GAP_COST))
                    if not (dx and dy) or max(corners) < _GAP_COST:
                        heapq.heappush(pending, (cost + length * costs[other], other, cell))
    return toward
