"""One tick of a chapter. The whole order stands in `tick`."""

import math

from threehearts import Game, ticks
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules import hero as controls
from threehearts_arcana.rules.boss_rules import update_rule
from threehearts_arcana.rules.damage import find_contacts, process_damage, update_hitboxes
from threehearts_arcana.rules.deaths import check_deaths
from threehearts_arcana.rules.drinking import update_drink
from threehearts_arcana.rules.hazards import suffer_ground
from threehearts_arcana.rules.hero_feedback import give_cues
from threehearts_arcana.rules.hidden_rooms import find_hidden_rooms
from threehearts_arcana.rules.introductions import introduce
from threehearts_arcana.rules.memory_work import update_memories
from threehearts_arcana.rules.monster_ai import (
    THINK_EVERY,
    Foe,
    can_be_hit,
    check_phases,
    foes_of,
    move_monsters,
    update_minds,
)
from threehearts_arcana.rules.pool_reactions import update_surges
from threehearts_arcana.rules.returning import turn_back
from threehearts_arcana.rules.rewards import find_hidden_items, spots
from threehearts_arcana.rules.rooms import camera_bounds, update_room
from threehearts_arcana.rules.statuses import update_statuses
from threehearts_arcana.rules.yard import strike_targets
from threehearts_arcana.state import Run, run_of
from threehearts_hub import let_residents_call
from threehearts_ui import open_menu
from threehearts_world import Grid, WorldState, advance_clock, current_grid, follow, use_spots

_FALL_SECONDS = 1.0
_OFFER_AT_TICK = 30  # Once the chapter has faded in.
_TRAIL_SPEED = 0.004  # of a full bar, each tick


def tick(game: Game) -> None:
    run, grid = run_of(game), current_grid(game)
    hero = run.hero
    controls.buffer_input(game, hero)
    passed = advance_clock(game)
    if not passed:
        return
    foes = foes_of(game)

    controls.handle_input(game, grid, hero, foes, passed)
    update_minds(game, grid, foes, passed)
    turn_back(game, grid, run.cuts, passed)
    update_hitboxes(game, run, passed)
    controls.update_skill(game, hero)
    controls.move_hero(game, grid, hero, foes, passed)
    move_monsters(game, grid, foes, passed)
    contacts = find_contacts(game, run, foes)
    process_damage(game, run, contacts)
    update_memories(game, grid, run, foes, passed)
    update_rule(game, run, foes, passed)
    grid = current_grid(game) if run.arena.boss else grid
    strike_targets(game, run)
    update_surges(game, grid, run, foes, passed)
    _update_conditions(game, grid, run, foes, passed)
    check_phases(game, foes)
    check_deaths(game, run, foes)
    give_cues(game, grid, hero, passed, fighting=run.stage == "fight")
    _update_interface(game, grid, run, foes)

    update_room(game, grid, run, foes, passed)


def _update_conditions(game: Game, grid: Grid, run: Run, foes: list[Foe], passed: float) -> None:
    hero, shares = run.hero, tuning(game).status_share
    controls.update_timers(game, hero, passed)
    update_drink(game, run, passed)
    update_statuses(game, game.player, hero, passed)
    if hero.mode != "dashing":
        suffer_ground(game, grid, game.player, hero, passed)
    for foe in foes:
        entity, monster, mind = foe
        if mind.statuses:
            update_statuses(game, entity, mind, passed, shares.get(monster.type, 1))
        afoot = monster.type == "normal" and not (monster.flying or monster.fixture or mind.height)
        if afoot and (mind.in_lava or grid.block_at(entity.x, entity.y)):  # Plain floor does nothing.
            suffer_ground(game, grid, entity, mind, passed)
        if monster.embrace:
            near = math.dist(entity.position, game.player.position) <= monster.embrace.range
            mind.embraced = mind.embraced + passed if near and can_be_hit(foe) and hero.mode != "down" else 0


def _update_interface(game: Game, grid: Grid, run: Run, foes: list[Foe]) -> None:
    hero, player = run.hero, game.player
    hero.shown_hp = max(player.hp, hero.shown_hp - player.max_hp * _TRAIL_SPEED)
    for entity, monster, _ in foes:
        if monster.type == "boss":
            run.boss_shown_hp = max(entity.hp, run.boss_shown_hp - entity.max_hp * _TRAIL_SPEED / 6)
    if foes and game.state(WorldState).clock % THINK_EVERY == 0:
        introduce(game, run, foes)
    follow(game, camera_bounds(game, grid, run))
    if hero.mode == "down":
        if hero.age >= ticks(_FALL_SECONDS):
            open_menu(game, "arcana:summary")
    elif run.stage != "fight":
        find_hidden_rooms(game, grid)
        find_hidden_items(game, grid)
        if run.picks_owed and game.state(WorldState).clock == _OFFER_AT_TICK:
            open_menu(game, "arcana:offer")
        else:
            let_residents_call(game)
        if not game.paused:
            use_spots(game, spots(game, grid, run))
