"""What the player hears of their own condition: footsteps, a failing heart and a full gauge."""

from threehearts import Game, ticks
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.hero import can_afford, cooldown_left
from threehearts_arcana.rules.loadout import selected_ultimate
from threehearts_arcana.rules.puddles import cell_of, puddles
from threehearts_arcana.state import Hero
from threehearts_world import Body, Grid, WorldState, popup, show_effect

_STRIDE, _HEARTBEAT = ticks(0.3), ticks(1.2)


def is_low(game: Game) -> bool:
    return 0 < game.player.hp <= game.player.max_hp * tuning(game).low_health


def give_cues(game: Game, grid: Grid, hero: Hero, passed: float, *, fighting: bool) -> None:
    player, now = game.player, game.state(WorldState).time
    if now % _STRIDE < passed and hero.mode == "free" and game.component(player, Body).moving:
        cell = cell_of(player.x, player.y)
        pool = next((puddle.pool for puddle in puddles(game, grid) if cell in puddle.cells), None)
        dry = "arcana:left_step" if now // _STRIDE % 2 else "arcana:right_step"
        game.shell.play((pool and pool.step_sound) or dry)
    if now % _HEARTBEAT < passed and fighting and is_low(game):
        game.shell.play("arcana:low_health")
    ultimate = selected_ultimate(game)
    charged = ultimate is not None and can_afford(game, ultimate) and not cooldown_left(game, ultimate.id)
    if charged and not hero.charged:
        show_effect(game, "arcana:gauge_full", player.x, player.y - 10)
        popup(game, "arcana.gauge_full", player.x, player.y - 34, "#df95da", 0.85)
    hero.charged = charged
