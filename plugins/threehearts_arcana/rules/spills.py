"""Oil and water that the player spills, and what any pool does to the monsters that wade in it."""

import math
from typing import Annotated

from pydantic import Field

from threehearts import Content, Game, Ref, ticks
from threehearts_arcana.build_state import Spilt
from threehearts_arcana.kinds.pools import Pool
from threehearts_arcana.kinds.skills import Figure, Technique, Use
from threehearts_arcana.rules.damage import afflict
from threehearts_arcana.rules.monster_ai import Foe, can_be_hit
from threehearts_arcana.rules.pool_reactions import live_rings, start_surge, surge_on
from threehearts_arcana.rules.puddles import Puddle, cell_of, puddles, rings_from, ticks_alive, touching
from threehearts_arcana.rules.statuses import borne
from threehearts_arcana.state import Run, Zone, run_of
from threehearts_world import TILE, Grid, current_grid, tile_middle

MOST_SPILLS = 8  # The oldest dries up.
_FEWEST_TILES = 3


class Spill(Technique):
    """Makes a puddle of a pool on the dry floor. It can be set off once, and then dries up."""

    pool: Annotated[str, Ref("pools")]
    radius: float = Field(default=36, ge=16, le=80)
    offset: float = Field(default=0, ge=0, le=2000)
    lasts: float = Field(default=12, gt=0, le=600)
    strength: float = Field(default=1, ge=0, le=100)
    """What the pool's damage is multiplied by."""

    def gives(self, content: Content) -> set[str]:
        return {"pool", self.pool, *filter(None, [content.of(Pool)[self.pool].coats])}

    def needs(self, content: Content) -> set[str]:
        pool = content.of(Pool)[self.pool]
        return set() if pool.coats else {pool.element}

    def figures(self, game: Game, power: float, attack: float) -> list[Figure]:
        pool = game.content.of(Pool)[self.pool]
        return [Figure("arcana.figure.pool", attack * pool.multiplier * self.strength * power, pool.name)]

    def run(self, use: Use) -> None:
        grid, spills = current_grid(use.game), run_of(use.game).build.spills
        ahead = grid.reach(use.x, use.y, use.angle, self.offset) if self.offset else 0
        column, row = middle = cell_of(*Zone(use.x, use.y, use.angle).point_at(ahead))
        span = range(-int(self.radius // TILE), int(self.radius // TILE) + 1)
        disc = {(column + dx, row + dy) for dx in span for dy in span if math.hypot(dx, dy) * TILE <= self.radius}
        wet = (puddle.cells for puddle in puddles(use.game, grid))
        dry = {cell for cell in disc.difference(*wet) if grid.fits(*tile_middle(*cell), TILE / 4)}
        cells = touching(dry, min(sorted(dry), key=lambda cell: math.dist(cell, middle))) if dry else []
        if len(cells) >= _FEWEST_TILES:
            spills.append(Spilt(self.pool, cells, ticks(self.lasts), self.strength * use.power))
            del spills[:-MOST_SPILLS]


def update_pools(game: Game, grid: Grid, run: Run, foes: list[Foe], passed: float) -> None:
    """`passed` is the time since it was last called."""
    everywhere = puddles(game, grid)
    waders = {cell_of(*foe.entity.position): foe for foe in foes if can_be_hit(foe) and not foe.monster.embrace}
    for puddle in everywhere if waders else ():
        for cell in puddle.cells if puddle.pool.coats else ():
            if (foe := waders.get(cell)) and puddle.pool.coats and not foe.monster.flying:
                afflict(game, foe, puddle.pool.coats)
    if not run.build.spills:
        return
    spent = set()
    for puddle in (one for one in everywhere if one.spilt):
        if surge := surge_on(run, puddle):
            if surge.age >= ticks_alive(puddle.pool, rings_from(game, puddle, surge.start)):
                spent.add(puddle.cells[0])
                run.surges.remove(surge)
        elif spark := _spark_for(game, run, puddle, everywhere, waders):
            run.surges.append(start_surge(game, puddle, tile_middle(*spark), by_player=True))
    lit = {surge.start for surge in run.surges}
    for spill in run.build.spills:
        spill.left -= passed
    run.build.spills = [
        spill
        for spill in run.build.spills
        if spent.isdisjoint(spill.cells) and (spill.left > 0 or not lit.isdisjoint(spill.cells))
    ]


def _spark_for(
    game: Game, run: Run, puddle: Puddle, everywhere: list[Puddle], waders: dict[tuple[int, int], Foe]
) -> tuple[int, int] | None:
    """A tile on which a monster brings its element, or which lies beside a live puddle of the same pool."""
    alight = [(other, surge) for other in everywhere if other.pool is puddle.pool and (surge := surge_on(run, other))]
    live = {cell for other, surge in alight for ring, _ in live_rings(game, other, surge) for cell in ring}
    for x, y in puddle.cells:
        foe = waders.get((x, y))
        if foe and any(status.element == puddle.pool.element for status in borne(game, foe.mind)):
            return x, y
        if not live.isdisjoint(((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))):
            return x, y
    return None
