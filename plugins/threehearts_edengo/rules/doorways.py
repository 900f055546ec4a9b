"""Going into a room, and out again."""

from collections.abc import Iterator
from functools import partial

from threehearts import FULL_TILT, Game
from threehearts_edengo.kinds.discoveries import Interior, rooms_of
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.rules import lion_riding, placing_people
from threehearts_edengo.rules.discovering import distance_to, is_free_to_explore
from threehearts_edengo.rules.map_and_camera import dress
from threehearts_edengo.state import garden
from threehearts_story import holds
from threehearts_world import Body, Grid, Spot, WorldState, enter_map, follow, tile_middle

_DOORSTEP = 13
_LEAN_TICKS = 10
_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def _door_here(game: Game) -> Interior | None:
    near = (room for room in rooms_of(game, game.scene).values() if distance_to(game, room.door) <= _DOORSTEP)
    return next((room for room in near if holds(game, room.when) and is_free_to_explore(game)), None)


def spots(game: Game) -> Iterator[Spot]:
    if room := _door_here(game):  # It is offered where the gardener stands, so that nothing on the wall is nearer.
        yield Spot(*game.player.position, game.text("edengo.go_in"), partial(go_in, game, room), _DOORSTEP, 44)


def walk_in(game: Game) -> bool:
    """A door that is walked against for a moment opens. Returns whether one has."""
    exploring, x, y = garden(game).exploring, game.input.move_x, game.input.move_y
    room = _door_here(game) if x or y else None
    dx, dy = _STEPS[room.entered] if room else (0, 0)
    exploring.leaning = exploring.leaning + 1 if dx * x + dy * y > FULL_TILT * 0.8 else 0
    if room and exploring.leaning >= _LEAN_TICKS:
        go_in(game, room)
        return True
    return False


def go_in(game: Game, room: Interior) -> None:
    """The companions wait outside."""
    lion_riding.set_down(game)
    for entity in [entity for entity in game.entities.values() if entity.id in game.content["people"]]:
        game.despawn(entity)
    grid = enter_map(game, room.map)
    _cross_threshold(game)
    frame_room(game, grid, snap=True)


def go_out(game: Game, room: Interior) -> None:
    enter_map(game, here(game).map)
    grid = dress(game)
    game.player.position = tile_middle(*room.door)
    if not grid.fits(*game.player.position, 1):
        game.player.position = grid.nearest_free(*game.player.position)
    game.component(game.player, Body).facing = Body().facing
    _cross_threshold(game)
    follow(game, grid.bounds, snap=True)
    placing_people.lay_trail(game)
    placing_people.move_everyone(game, grid, at_once=True)


def _cross_threshold(game: Game) -> None:
    state = garden(game)
    state.trail, state.bubbles, state.reckoners = [], [], []
    forget_the_moment(game)
    game.shell.play("edengo:door")


def forget_the_moment(game: Game) -> None:
    """On coming to any new place."""
    state = garden(game)
    exploring = state.exploring
    exploring.effort = exploring.scent = exploring.reading = exploring.ashore = None
    exploring.holes, exploring.stood, exploring.leaning, exploring.calm_since = [], 0, 0, state.clock
    if state.lion:
        state.lion.x, state.lion.y = game.player.position


def is_snug(grid: Grid) -> bool:
    """Whether all of a room shows at twice the size."""
    return grid.width <= 20 and grid.height <= 11


def frame_room(game: Game, grid: Grid, *, snap: bool = False) -> None:
    if is_snug(grid):
        world = game.state(WorldState)
        world.camera_x, world.camera_y = grid.bounds.middle
    else:
        follow(game, grid.bounds, snap=snap)
