"""Going through an arch into a place of its own, and on from there to the far side of the gate."""

from threehearts import Game, Point
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.ways import Way
from threehearts_arcana.route_state import Turn, Visit
from threehearts_arcana.rules.events import WayEvent
from threehearts_arcana.rules.floors import heart_of, is_shut_in
from threehearts_arcana.rules.forks import room_behind
from threehearts_arcana.rules.rooms import camera_bounds, current_room, open_the_road
from threehearts_arcana.state import Run
from threehearts_world import TILE, Grid, Map, WorldState, current_grid, follow, places_on


def centrepiece(grid: Grid) -> Point:
    """Where the way's sprite stands. The furniture covers the map's own mark."""
    return grid.start("arcana:centrepiece" if "arcana:centrepiece" in grid.places else "npc")


def enter_byway(game: Game, run: Run, turn: Turn, arch: Point) -> None:
    world, maps, way = game.state(WorldState), game.content.of(Map), game.content.of(Way)[turn.way]
    run.stage, run.route.visit = "way", Visit(turn, world.stamps, (arch.x, arch.y))
    run.route.taken.append(turn)
    world.map, world.stamps = turn.byway, []
    if way.furniture:
        (x, y), laid = places_on(game.content, maps[turn.byway], "npc")[0], maps[way.furniture]
        world.stamps = [(laid.id, int(x // TILE) - laid.width // 2, int(y // TILE) - laid.height // 2)]
    _step_through(game, run, current_grid(game).start())
    game.emit(WayEvent("entered", way.id, way.sort))


def leave_byway(game: Game, run: Run) -> None:
    world, visit, chapter = game.state(WorldState), run.route.visit, chapter_of(game)
    if visit is None:
        return
    world.map, world.stamps, run.route.visit = chapter.map, visit.stamps, None
    open_the_road(game, run)
    grid, shut, behind = current_grid(game), current_grid(game, shut=True), room_behind(game, run)
    path = grid.walk_between(visit.arch, heart_of(game, grid, current_room(game, run))) or ()
    beyond = (at for at in path if not is_shut_in(game, grid, behind, *at) and shut.fits(*at, TILE / 2))
    _step_through(game, run, next(beyond, None) or grid.nearest_free(*visit.arch))


def _step_through(game: Game, run: Run, to: Point) -> None:
    world, hero = game.state(WorldState), run.hero
    game.player.position, run.route.moved_at = to, world.clock
    hero.mode, hero.push_x, hero.push_y = "free", 0, 0
    run.cuts, run.surges, world.effects, world.popups = [], [], [], []
    run.build.spills, run.build.due, run.fallen, run.impacts = [], [], [], []
    run.offer, run.picks_owed = [], 0
    follow(game, camera_bounds(game, current_grid(game), run), snap=True)
    game.shell.play("arcana:through_the_arch")
    game.shell.save_soon()
