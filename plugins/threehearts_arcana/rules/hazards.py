"""Being knocked about, and into water, lava or a pit."""

from threehearts import Entity, Game, ticks
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.statuses import Bearer, apply_status
from threehearts_world import Grid, hurt, move, show_effect

_PUSH_DECAY = 0.75


def drift(
    grid: Grid,
    entity: Entity,
    pushed: Bearer,
    radius: float,
    passed: float,
    *,
    over_gaps: bool = True,
    into_pits: bool = True,
) -> None:
    """Spend a share of the knockback that is left."""
    share, before = (1 - _PUSH_DECAY) * passed, (entity.x, entity.y)
    move(grid, entity, pushed.push_x * share, pushed.push_y * share, radius, over_gaps)
    pushed.push_x, pushed.push_y = pushed.push_x * (1 - share), pushed.push_y * (1 - share)
    if into_pits:
        return
    corners = ((entity.x + dx, entity.y + dy) for dx in (-radius, radius) for dy in (-radius, radius))
    if any(grid.tile_at(x, y).type == "pit" for x, y in corners):
        entity.position, pushed.push_x, pushed.push_y = before, 0, 0


def suffer_ground(game: Game, grid: Grid, entity: Entity, bearer: Bearer, passed: float) -> None:
    ground = grid.tile_at(entity.x, entity.y).type
    # Whoever else is on such ground was knocked there by the player.
    source = None if entity is game.player else game.player
    if ground == "lava":
        lava = tuning(game).lava
        if bearer.in_lava % ticks(lava.every) < passed:
            hurt(game, entity, lava.damage, source, "hazard")
            show_effect(game, "arcana:flare", entity.x, entity.y, scale=0.4)
        bearer.in_lava += passed
        return
    bearer.in_lava = 0
    if ground == "water":
        apply_status(game, bearer, "arcana:slow", None)
    elif ground == "pit" and entity.hp:
        hurt(game, entity, entity.hp, source, "hazard")
        if entity.hp:  # A mod has spared it.
            entity.position = grid.nearest_free(entity.x, entity.y)
