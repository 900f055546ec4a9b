"""Getting through a chapter: rooms shut, waves come, doors open."""

import math
from functools import partial
from typing import Literal

from threehearts import VIEW_HEIGHT, Game, Point, ticks
from threehearts_arcana.kinds.chapters import Chapter, chapter_of
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.rooms import WELL_INSIDE, Room, is_inside
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.affixes import draw_affix
from threehearts_arcana.rules.events import FightEvent
from threehearts_arcana.rules.floors import bounds_of, floor_of, is_on_floor, is_shut_in, plot_of
from threehearts_arcana.rules.forks import plan_route, room_behind, turns_ahead
from threehearts_arcana.rules.hidden_rooms import covers
from threehearts_arcana.rules.loadout import hero_stats, trigger
from threehearts_arcana.rules.monster_ai import Foe, foes_of, set_mode, spawn_monster
from threehearts_arcana.rules.offers import offer_memories
from threehearts_arcana.rules.progress import (
    catch_up,
    chapters_in_order,
    heart_to_win,
    is_early,
    is_the_kingdoms,
    win_heart,
    words_to_hear,
)
from threehearts_arcana.rules.seeds import reseed
from threehearts_arcana.rules.terms import terms
from threehearts_arcana.rules.trials import challenger, start_trial, trial_of, watch_trial
from threehearts_arcana.rules.waves import draw_monster, spawn_normals
from threehearts_arcana.state import ArcanaState, Mind, Run
from threehearts_story import StoryState, talk
from threehearts_ui import Rect
from threehearts_world import (
    TILE,
    Body,
    Grid,
    WorldState,
    avatar,
    current_grid,
    enter_map,
    follow,
    show_effect,
    tile_middle,
)

MOST_TRAPS = 1024  # on a map, whose interiors are only known once it is entered
_LULL_SECONDS = {"normal": 0.6, "elite": 0.6, "boss": 1.6}
_BOSS_WAKES_IN = 1.0
_SPAWN_CLEARANCE = 96
_ABOVE_THE_ARCHES = 76
_ROOM_MARGIN = (24, 56, 48, 92.0)  # What the camera shows round a floor: its walls, and room for the HUD.


def enter_chapter(game: Game, id: str) -> None:
    chapter, state = game.content.of(Chapter)[id], game.state(ArcanaState)
    state.runs += 1
    if game.jumped:
        catch_up(game, chapter)
    elif is_the_kingdoms(id) and is_early(game, chapter):
        game.shell.notify(game.text("arcana.too_early"))
    run = state.run = Run(chapter=id)
    plan_route(game, run, chapter)
    grid = enter_map(game, chapter.map, [*_pick_interiors(game, chapter), *covers(game, chapter)])
    game.player.hp = game.player.max_hp = max(1, hero_stats(game).max_hp)
    run.hero.mana, run.hero.shown_hp = hero_stats(game).max_mana, game.player.hp
    body = game.component(game.player, Body)
    body.facing, body.struck_at, body.struck_by, body.struck_with = -math.pi / 2, Body().struck_at, None, None
    follow(game, camera_bounds(game, grid, run), snap=True)
    picks = max(0, terms(game).opening_memories)
    if not state.passives:
        earlier = [one for one in chapters_in_order(game) if one.number < chapter.number and not one.when]
        picks += sum(one.id in state.cleared for one in earlier) * tuning(game).picks_on_return
    if picks:
        run.picks_owed = picks * offer_memories(game, picks=picks)
        x, y = game.player.position
        run.reward_at = (x, y - grid.reach(x, y, -math.pi / 2, 2 * TILE, TILE / 2, over_gaps=False))


def _pick_interiors(game: Game, chapter: Chapter) -> list[tuple[str, int, int]]:
    stamps: list[tuple[str, int, int]] = []
    for room in chapter.rooms:
        unused = [id for id in room.interiors if all(id != used for used, _, _ in stamps)] or list(room.interiors)
        if unused:
            stamps.append(room.stamp(game.content, game.random("arcana:interiors").choice(unused)))
    return stamps


def current_room(game: Game, run: Run) -> Room:
    rooms = chapter_of(game).rooms
    return rooms[min(run.room, len(rooms) - 1)]


def camera_bounds(game: Game, grid: Grid, run: Run) -> Rect:
    chapter, (x, y) = chapter_of(game), game.player.position
    plots = game.cached((camera_bounds, chapter.id), lambda: [(one, plot_of(game, one)) for one in chapter.rooms])
    for room, plot in () if run.route.visit else plots[: run.room + 1]:
        if is_inside(plot, x, y):
            bounds = bounds_of(game, room)
            west, north, wider, taller = _ROOM_MARGIN
            if run.stage == "fork":  # The arches stay clear of the HUD, unless that would lose the player.
                north = _ABOVE_THE_ARCHES
                taller = max(VIEW_HEIGHT + 1, y + 2 * TILE - bounds.top + north) - bounds.height
            return Rect(bounds.left - west, bounds.top - north, bounds.width + wider, bounds.height + taller)
    return grid.bounds


def _has_come_in(game: Game, grid: Grid, room: Room) -> bool:
    """The doors would shut behind the player, and not on them."""
    x, y = game.player.position
    if not is_on_floor(game, grid, room, x, y, WELL_INSIDE):
        return False
    return current_grid(game, shut=True).fits(x, y, avatar(game).radius, over_gaps=True)


def return_to_the_fight(game: Game, run: Run) -> None:
    """An edit to the map may have moved the room from under those who fight in it."""
    if run.stage not in ("fight", "prize", "fork") or game.state(WorldState).map != chapter_of(game).map:
        return
    grid, room = current_grid(game), room_behind(game, run) if run.stage == "fork" else current_room(game, run)
    floor = [tile for tile in floor_of(game, grid, room) if grid.fits(*tile, TILE / 2)]
    for entity in (game.player, *(foe.entity for foe in foes_of(game) if not foe.monster.fixture)):
        places = (entity.position, tile_middle(entity.x // TILE, entity.y // TILE))  # A small one may hug a wall.
        if floor and not any(is_shut_in(game, grid, room, *place) for place in places):
            entity.position = min(floor, key=partial(math.dist, entity.position))


def update_room(game: Game, grid: Grid, run: Run, foes: list[Foe], passed: float) -> None:
    room = current_room(game, run)
    if run.route.pledge and run.stage == "fight":
        watch_trial(game, run, passed)
    if run.stage == "approach" and _has_come_in(game, grid, room):
        run.stage, run.lull, run.picks_owed, run.offer = "fight", 0, 0, []
        reseed(game, run, "fight")
        run.waves_left = max(1, game.random("arcana:waves").randint(*room.waves))
        start_trial(game, run)
        _set_doors(game, shut=True)
        for trap, place in traps(game, grid):
            if is_inside(bounds_of(game, room), *place, -TILE):
                set_mode(game.component(spawn_monster(game, trap.id, place), Mind), "recovering", ticks(_BOSS_WAKES_IN))
        game.emit(FightEvent("begun", room.id, room.type))
    elif run.stage == "fight" and all(foe.monster.fixture for foe in foes) and run.hero.mode != "down":
        run.lull -= passed
        if run.lull > 0:
            return
        if run.waves_left:
            run.waves_left -= 1
            run.lull = ticks(_LULL_SECONDS[room.type])
            _spawn_wave(game, grid, run, room)
        else:
            for foe in foes:
                game.despawn(foe.entity)
            run.blows.clear()
            _room_won(game, grid, run, room)


def traps(game: Game, grid: Grid) -> list[tuple[Monster, Point]]:
    """A marker that is a fixture's id places one."""

    def find() -> list[tuple[Monster, Point]]:
        fixtures = [monster for monster in game.content.of(Monster).values() if monster.fixture]
        return [(trap, place) for trap in fixtures for place in grid.places.get(trap.id, ())][:MOST_TRAPS]

    return game.cached(("arcana:traps", grid.key), find)


def _set_doors(game: Game, *, shut: bool) -> None:
    world = game.state(WorldState)
    world.doors_shut, world.doors_moved = shut, world.clock
    game.shell.play("arcana:gate_shut" if shut else "arcana:gate_open")


def _spawn_wave(game: Game, grid: Grid, run: Run, room: Room) -> None:
    reseed(game, run, run.waves_left)
    chance, last, rules = game.random("arcana:waves"), run.waves_left == 0, terms(game)
    count = chance.randint(*room.normals)
    count = max(1, count + rules.more_foes) if count and room.type != "boss" else count
    places = spawn_normals(game, run, count, _open_ground(game, grid, room))
    if last and room.type == "elite" and (elite := draw_monster(game, run, "elite")):
        spawn_monster(game, elite, chance.choice(places), affix=draw_affix(game) if rules.marked_elites else None)
    if last and (rival := challenger(game, run)):
        spawn_monster(game, rival[0], chance.choice(places), affix=rival[1])
    if last and room.type == "boss":
        boss = spawn_monster(game, chapter_of(game).boss, grid.start("boss_spawn"))
        set_mode(game.component(boss, Mind), "arriving", ticks(_BOSS_WAKES_IN))
        run.boss_shown_hp = boss.hp


def _open_ground(game: Game, grid: Grid, room: Room, clearance: float = _SPAWN_CLEARANCE) -> list[Point]:
    """Places that the player can walk to, and if possible is not already near."""
    player, bounds = game.player.position, bounds_of(game, room)
    middles = (tile for tile in floor_of(game, grid, room) if is_inside(bounds, *tile, TILE))
    free = [middle for middle in middles if grid.fits(*middle, TILE * 0.75) and grid.next_step(*middle, *player)]
    return [place for place in free if math.dist(place, player) > clearance] or free or [player]


def _room_won(game: Game, grid: Grid, run: Run, room: Room) -> None:
    chapter = chapter_of(game)
    run.hero.statuses.clear()
    reseed(game, run, "won")
    trigger(game, "room_cleared", *game.player.position)
    game.emit(FightEvent("won", room.id, room.type))
    if room.type == "boss":
        if heart := heart_to_win(game, chapter):
            win_heart(game, heart, quietly=True)  # The boss's own words hand it over.
            show_effect(game, "arcana:heart_won", game.player.x, game.player.y - 12)
        for words in words_to_hear(game, chapter):
            if words not in game.state(StoryState).heard:
                talk(game, words)
    if room.offers_passive and offer_memories(game):
        _leave_in_the_middle(game, run, "reward")
    else:
        finish_room(game, run)


def _leave_in_the_middle(game: Game, run: Run, stage: Literal["reward", "prize"]) -> None:
    grid, room = current_grid(game), current_room(game, run)
    middle = bounds_of(game, room).middle
    x, y = min(_open_ground(game, grid, room, clearance=TILE), key=lambda place: math.dist(place, middle))
    run.stage, run.reward_at = stage, (x, y)
    show_effect(game, "arcana:reward", x, y - 14)


def finish_room(game: Game, run: Run) -> None:
    """A prize that was won comes first. Then the room's arches open, or else its doors."""
    if trial_of(game, run):
        _leave_in_the_middle(game, run, "prize")
        return
    run.room, run.route.pledge = run.room + 1, None
    reseed(game, run, "between")
    if turns_ahead(game, run):
        run.stage, run.route.opened_at = "fork", game.state(WorldState).clock
        game.shell.play("arcana:arches_open")
        game.shell.save_soon()
    else:
        open_the_road(game, run)


def open_the_road(game: Game, run: Run) -> None:
    run.stage = "done" if run.room >= len(chapter_of(game).rooms) else "approach"
    _set_doors(game, shut=False)
    game.shell.save_soon()


def fit_the_route(game: Game, run: Run) -> None:
    """After a load: a run from before there were ways gets some, and a fork whose ways have all gone is passed."""
    if run.route.seed is None and run.chapter == game.scene:
        plan_route(game, run, chapter_of(game))
    if run.stage == "fork" and not turns_ahead(game, run):
        open_the_road(game, run)
