"""Ground that a boss's rule has laid: how it forms, what it does, and how it goes."""

import math
from collections.abc import Collection, Iterable
from functools import lru_cache

from threehearts import Entity, Game, round_half_up, ticks
from threehearts_arcana.arena_state import Arena, Patch
from threehearts_arcana.kinds.grounds import LONGEST_BLOCK, Ground
from threehearts_arcana.kinds.pools import Cell
from threehearts_arcana.rules.halls import hall_at, nearest, under
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.puddles import cell_of
from threehearts_arcana.rules.statuses import apply_status
from threehearts_arcana.state import Run
from threehearts_world import TILE, WorldState, avatar, current_grid, hurt, show_effect, tile_middle

MOST_PATCHES = 96  # The oldest makes room.
LEAST_FLOOR = 16  # tiles. Ground that is in the way does not form if it would leave fewer.
ENDING_TICKS = ticks(2)  # Ground shows for so long that it is about to go.
_EFFECTS_A_PATCH, _TILES_AN_EFFECT = 4, 12
_BREATH_RETURNS = 2  # times as fast as it goes


def ground_of(game: Game, patch: Patch) -> Ground:
    return game.content.of(Ground)[patch.ground]


def surface(game: Game, arena: Arena) -> dict[Cell, int]:
    """For each tile with ground on it, the index of the patch that lies on top."""
    return _on_top(tuple((() if one.age < 0 else one.cells, ground_of(game, one).floats) for one in arena.patches))


@lru_cache(maxsize=4)
def _on_top(patches: tuple[tuple[tuple[Cell, ...], bool], ...]) -> dict[Cell, int]:
    order = sorted(range(len(patches)), key=lambda index: patches[index][1])
    return {cell: index for index in order for cell in patches[index][0]}


def taken(arena: Arena, ground: str | None = None) -> set[Cell]:
    """The tiles on which that ground, or any, lies or is announced."""
    return {cell for patch in arena.patches if ground in (None, patch.ground) for cell in patch.cells}


def lay(game: Game, arena: Arena, ground: Ground, cells: Iterable[Cell], lasts: float | None = None) -> None:
    """Announce ground on some tiles. It forms when its warning is over."""
    hall, lasts = hall_at(game, arena.origin), lasts or ground.lasts
    if lasts and ground.type != "empty":
        lasts = min(lasts, LONGEST_BLOCK)
    skipped = set() if lasts and ground.type == "empty" else taken(arena, ground.id)
    if fresh := tuple(cell for cell in dict.fromkeys(cells) if cell in hall and cell not in skipped):
        arena.patches.append(Patch(ground.id, fresh, -ticks(ground.warning), ticks(lasts) if lasts else None))
        _show(game, ground.warning_effect, fresh[len(fresh) // 2 :][:1])
        if len(arena.patches) > MOST_PATCHES:
            del arena.patches[0]
            change_the_grid(game, arena)


def clear(game: Game, arena: Arena, patches: list[Patch], cells: Collection[Cell], *, quietly: bool = False) -> None:
    """Take those tiles out of those patches."""
    lost: dict[str, list[Cell]] = {}
    for patch in patches:
        if gone := [cell for cell in patch.cells if cell in cells]:
            patch.cells = tuple(cell for cell in patch.cells if cell not in cells)
            lost.setdefault(patch.ground, []).extend(gone if patch.age >= 0 else ())
    if lost:
        arena.patches = [patch for patch in arena.patches if patch.cells]
        change_the_grid(game, arena)
    for id, gone in () if quietly else lost.items():
        _show(game, game.content.of(Ground)[id].end_effect, gone)


def clear_away(game: Game, arena: Arena) -> None:
    """All but the ground that stays."""
    going = [patch for patch in arena.patches if patch.age < 0 or not ground_of(game, patch).stays]
    clear(game, arena, going, taken(arena))
    arena.exposure = 0


def keep_clear(game: Game, arena: Arena, x: float, y: float, radius: float) -> None:
    """Only a wall, or ground that stays, may lie so near that point."""
    near = _round(cell_of(x, y), radius)
    grounds = ((patch, ground_of(game, patch)) for patch in arena.patches if not near.isdisjoint(patch.cells))
    if patches := [patch for patch, ground in grounds if ground.type != "wall" and not ground.stays]:
        clear(game, arena, patches, near, quietly=True)


@lru_cache(maxsize=64)
def _round(cell: Cell, radius: float) -> frozenset[Cell]:
    steps = range(-math.ceil(radius / TILE), math.ceil(radius / TILE) + 1)
    most = radius * radius / (TILE * TILE)
    return frozenset((cell[0] + dx, cell[1] + dy) for dx in steps for dy in steps if dx * dx + dy * dy <= most)


def change_the_grid(game: Game, arena: Arena) -> None:
    types = [ground_of(game, patch).type for patch in arena.patches]
    tiles = ((*cell, types[index]) for cell, index in surface(game, arena).items())
    game.state(WorldState).changed = sorted(tile for tile in tiles if tile[2] != "empty")


def update_ground(game: Game, run: Run, boss: Entity, passed: float) -> None:
    arena = run.arena
    for patch in list(arena.patches):
        ground = ground_of(game, patch)
        patch.age += passed
        if ground.gives_way and not (near := _round(cell_of(boss.x, boss.y), ground.gives_way)).isdisjoint(patch.cells):
            clear(game, arena, [patch], near, quietly=True)
        if patch.cells and patch.age - passed < 0 <= patch.age:
            _form(game, run, boss, patch)
        elif patch.lasts and patch.age >= patch.lasts:
            clear(game, arena, [patch], set(patch.cells))
    _beat_out(game, run, passed)
    if arena.patches and game.state(WorldState).changed:
        find_footing(game, run)
    _harm(game, run, boss, passed)


def _form(game: Game, run: Run, boss: Entity, patch: Patch) -> None:
    arena, ground = run.arena, ground_of(game, patch)
    if ground.type != "empty":
        blocked = {tile[:2] for tile in game.state(WorldState).changed}.union(patch.cells)
        if len(hall_at(game, arena.origin)) - len(blocked) < LEAST_FLOOR:
            arena.patches.remove(patch)
            return
    _show(game, ground.effect, patch.cells)
    if cell_of(*game.player.position) in patch.cells:
        _hurt(game, run, boss, ground, ground.crush)
    alike = (one for one in arena.patches if one is not patch and one.ground == patch.ground and one.age >= 0)
    if not patch.lasts and len(older := [one for one in alike if not one.lasts]) > 1:
        # Ground that spreads would otherwise use up the patches. The newest is kept apart, to be seen rising.
        older[0].cells += older[1].cells
        arena.patches = [one for one in arena.patches if one is not older[1]]
    change_the_grid(game, arena)


def find_footing(game: Game, run: Run) -> None:
    """Whoever is inside a new wall, or over a new pit, is put on the nearest floor."""
    arena = run.arena
    top, bodies = surface(game, arena), [(game.player, avatar(game).radius, run.hero.mode == "dashing")]
    bodies += [(one, kind.foot, kind.flying) for one, kind, mind in foes_of(game) if not (kind.fixture or mind.height)]
    for entity, radius, flies in bodies:
        reach = radius - 0.01
        corners = {cell_of(entity.x + dx, entity.y + dy) for dx in (-reach, reach) for dy in (-reach, reach)}
        types = {ground_of(game, arena.patches[top[cell]]).type for cell in corners if cell in top}
        if "wall" in types or ("pit" in types and not flies):
            grid = current_grid(game)
            firm = (cell for cell in hall_at(game, arena.origin) if grid.fits(*tile_middle(*cell), radius))
            entity.position = nearest(firm, entity.x, entity.y)


def _beat_out(game: Game, run: Run, passed: float) -> None:
    swung = [cut.zone for cut in run.cuts if cut.direct and 0 <= cut.age <= (cut.lasts if cut.speed else passed)]
    patches = [one for one in run.arena.patches if one.age >= 0 and ground_of(game, one).beaten_out] if swung else []
    burning = [cell for patch in patches for cell in patch.cells]
    if cells := {cell for zone in swung[:4] for cell in under(zone, burning, TILE / 2)}:
        clear(game, run.arena, patches, cells)


def ground_under_hero(game: Game, arena: Arena) -> Ground | None:
    index = surface(game, arena).get(cell_of(*game.player.position))
    return None if index is None else ground_of(game, arena.patches[index])


def _harm(game: Game, run: Run, boss: Entity, passed: float) -> None:
    arena, ground = run.arena, ground_under_hero(game, run.arena)
    arena.next_harm = max(0, arena.next_harm - passed)
    if ground is None or not (ground.harm or ground.inflicts):
        arena.exposure = max(0, arena.exposure - passed * _BREATH_RETURNS)
    elif run.hero.mode != "dashing":
        arena.exposure = min(arena.exposure + passed, ticks(ground.grace))
        if arena.exposure >= ticks(ground.grace) and not arena.next_harm:
            arena.next_harm = ticks(ground.every)
            _hurt(game, run, boss, ground, ground.harm)
            if ground.inflicts:
                apply_status(game, run.hero, ground.inflicts, boss)


def _hurt(game: Game, run: Run, boss: Entity, ground: Ground, share: float) -> None:
    player = game.player
    if not share or run.hero.mode == "dashing" or run.hero.guarded_for:
        return
    if hurt(game, player, max(1, round_half_up(player.max_hp * share)), boss, "hazard", ground.id):
        show_effect(game, "arcana:ground_hurt", player.x, player.y - 6)


def _show(game: Game, effect: str | None, cells: Collection[Cell]) -> None:
    step = max(_TILES_AN_EFFECT, math.ceil(len(cells) / _EFFECTS_A_PATCH))
    for cell in list(cells)[min(step, len(cells)) // 2 :: step] if effect else ():
        show_effect(game, effect or "", *tile_middle(*cell))
