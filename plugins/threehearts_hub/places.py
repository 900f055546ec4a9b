"""Makes each Tiled map a scene to walk in, with its doors and people."""

from collections.abc import Iterator
from functools import partial

from threehearts import Content, Frame, Game, Point, Scene
from threehearts_hub.doors import Door, draw_ring, pass_through
from threehearts_hub.residents import draw_residents, let_residents_call, resident_spots
from threehearts_hub.room import SCENE as HUB
from threehearts_hub.state import HubState
from threehearts_world import (
    Body,
    Map,
    Spot,
    Thing,
    WorldState,
    advance_clock,
    avatar,
    current_grid,
    draw_actor,
    draw_banner,
    draw_place,
    draw_spots,
    enter_map,
    follow,
    use_spots,
    walk,
)

_REACH = 22
_RING = "#aaeedd"


def scenes(content: Content) -> list[Scene]:
    # A map with a tileset was made of letters before a patch, and its own plugin still plays it.
    maps = [map for map in content.of(Map).values() if map.tiled and map.scene and not map.tileset]
    return [Scene(map.id, partial(_enter, map.id), _tick, _draw) for map in maps]


def _enter(id: str, game: Game) -> None:
    grid, hub = enter_map(game, id), game.state(HubState)
    game.player.position, hub.arrival = grid.start(hub.arrival), ""
    body = game.component(game.player, Body)
    body.moving, body.struck_at = False, Body().struck_at
    follow(game, grid.bounds, snap=True)


def _tick(game: Game) -> None:
    grid, before = current_grid(game), game.player.position
    walk(game, grid, advance_clock(game))
    follow(game, grid.bounds)
    for door in _doors(game):
        # Only a step in counts, so that arriving on such a door does not send the player straight back.
        if door.auto and _touches(door, game.player.position) and not _touches(door, before):
            _use(game, door)
            return
    let_residents_call(game)
    use_spots(game, _spots(game))


def _draw(game: Game, frame: Frame) -> None:
    grid = draw_place(game, frame)
    if not _doors(game):
        draw_ring(game, frame, *grid.start(), _RING)
    draw_residents(game, frame)
    draw_actor(game, frame, game.player, avatar(game).sprite)
    draw_spots(game, frame, _spots(game))
    if grid.map.name and not game.paused:
        draw_banner(frame, grid.map.name, "", game.state(WorldState).clock, top=2)


def _doors(game: Game) -> list[Thing]:
    map = current_grid(game).map
    return game.cached(("hub:doors", map.id), lambda: [thing for thing in map.things if thing.type == "door"])


def _nearest(door: Thing, point: Point) -> Point:
    left, top, right, bottom = door.area
    return Point(min(max(point.x, left), right), min(max(point.y, top), bottom))


def _touches(door: Thing, point: Point) -> bool:
    x, y = _nearest(door, point)
    return max(abs(x - point.x), abs(y - point.y)) <= 6


def _spots(game: Game) -> Iterator[Spot]:
    if not _doors(game):  # Nobody is ever shut in.
        yield Spot(*current_grid(game).start(), _name_of(game, HUB), partial(_go_home, game), _REACH)
    for door in _doors(game):
        to = door.to or HUB
        if not game.has_scene(to):
            label = game.text("hub.closed")
        elif door.auto:
            continue
        else:
            label = door.label or _name_of(game, to)
        yield Spot(*_nearest(door, game.player.position), label, partial(_use, game, door), _REACH)
    yield from resident_spots(game)


def _name_of(game: Game, scene: str) -> str:
    map = game.content.of(Map).get(scene)
    return (map and map.name) or game.text("hub.enter")


def _use(game: Game, door: Thing) -> None:
    if door.to in (None, HUB):
        _go_home(game)
    elif door.to and game.has_scene(door.to):
        pass_through(game, door.to, door.spawn)
    else:
        plugin = str(door.to).partition(":")[0]
        status = next((mod.status for mod in game.shell.load.mods if mod.id == plugin), "absent")
        game.shell.notify(game.text(f"hub.why.{status}", plugin=plugin, scene=door.to))


def _go_home(game: Game) -> None:
    """The player comes out at the hub's door to this place, if it has one."""
    leading_here = (door.id for door in game.content.of(Door).values() if door.scene == game.scene)
    pass_through(game, HUB, next(leading_here, ""))
