"""What a bot does in a yard: it takes up its weapon, and cuts down the barricade."""

from threehearts import Button, Game, Input
from threehearts_arcana.bots.footwork import can_hit
from threehearts_arcana.bots.tastes import Tastes
from threehearts_arcana.kinds.yards import Rack, yard_of
from threehearts_arcana.rules.bag import items
from threehearts_arcana.rules.weapons import held_weapon, is_of_class, moveset
from threehearts_arcana.rules.yard import span_of, standing_barricade
from threehearts_arcana.state import Run
from threehearts_world import TILE, Grid, tap, tile_middle, to_view, walk_to


def wanted_rack(game: Game, grid: Grid, run: Run, tastes: Tastes) -> Rack | None:
    yard = yard_of(game) if run.room == 0 and run.stage == "approach" else None
    if not (yard and yard.racks) or (held_weapon(game) and tastes.moveset in (None, moveset(game).id)):
        return None
    liked = [
        rack for rack in yard.racks if not tastes.moveset or is_of_class(game, items(game)[rack.item], tastes.moveset)
    ]
    rack = liked[game.seed % len(liked)] if liked else None
    return rack if rack and grid.next_step(*game.player.position, *tile_middle(*rack.at)) else None


def in_the_yard(game: Game, grid: Grid, run: Run, tastes: Tastes, *, every: int) -> Input | None:
    if rack := wanted_rack(game, grid, run, tastes):
        return walk_to(game, tile_middle(*rack.at), 6, clearance=0) or tap(game, every=2 * every)
    if barricade := standing_barricade(game, run):
        span = span_of(game, barricade)
        x, y = span.point_at(span.length / 2)
        if can_hit(game, grid, (x, y), span.width / 2 + 4):
            return Input(0, 0, Button.ATTACK.value, to_view(game, x, y - 10))
        return walk_to(game, (x, y + (span.width + TILE) / 2 * (1 if game.player.y > y else -1)), clearance=0)
    return None
