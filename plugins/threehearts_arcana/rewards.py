"""What can be picked up or walked into: a memory, a chest, the way out."""

from collections.abc import Iterator
from functools import partial

from threehearts import Game, round_half_up
from threehearts_arcana.chapters import chapter_of
from threehearts_arcana.hero import fit_hit_points
from threehearts_arcana.outcomes import end_run
from threehearts_arcana.rooms import finish_room
from threehearts_arcana.skills import Skill, hero_stats
from threehearts_arcana.state import ArcanaState, Run, run_of
from threehearts_hub import resident_spots
from threehearts_ui import open_menu
from threehearts_world import Grid, Spot, heal, popup, show_effect


def spots(game: Game, grid: Grid, run: Run) -> Iterator[Spot]:
    if run.stage == "fight" or run.hero.mode == "down":
        return
    yield from resident_spots(game)
    if run.stage == "reward":
        yield Spot(*run.reward_at, game.text("arcana.remember"), partial(open_menu, game, "arcana:offer"))
    for x, y in closed_chests(grid, run):
        yield Spot(x, y, game.text("arcana.open"), partial(_open_chest, game, run, x, y), above=36)
    if run.stage == "done":
        yield Spot(
            *grid.middle_of("exit"), game.text("arcana.leave"), partial(end_run, game, "cleared"), reach=36, above=-28
        )


def closed_chests(grid: Grid, run: Run) -> list[tuple[float, float]]:
    return [(x, y) for x, y in grid.places.get("chest", ()) if (x, y) not in run.opened_chests]


def gain_gold(game: Game, amount: int) -> None:
    state = game.state(ArcanaState)
    state.gold += amount
    state.run.gold += amount


def _open_chest(game: Game, run: Run, x: float, y: float) -> None:
    chest = chapter_of(game).chest
    gold = game.random("arcana:rewards").randint(*chest.gold)
    run.opened_chests.append((x, y))
    gain_gold(game, gold)
    heal(game, game.player, round_half_up(game.player.max_hp * chest.heal))
    run.hero.mana = hero_stats(game).max_mana
    popup(game, f"+{gold} G", x, y - 30, "#ffd700", 1.2)
    show_effect(game, "arcana:treasure", x, y - 10)


def offered(game: Game) -> list[Skill]:
    skills = game.content.of(Skill)
    return [skills[id] for id in run_of(game).offer if id in skills]


def take_offer(game: Game, id: str | None) -> None:
    run = run_of(game)
    if id:
        game.state(ArcanaState).passives.append(id)
        fit_hit_points(game)
        show_effect(game, "arcana:reward", game.player.x, game.player.y - 12)
    run.offer = []
    game.close()
    finish_room(game, run)
