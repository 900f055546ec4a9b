"""Makes each Tiled map a scene to walk in, with its doors and people."""

from collections.abc import Iterator
from functools import partial

from threehearts import Game, Point
from threehearts_hub.kinds.doors import Door
from threehearts_hub.rules.doors import pass_through
from threehearts_hub.rules.residents import resident_spots
from threehearts_hub.rules.room import SCENE as HUB
from threehearts_hub.state import HubState
from threehearts_world import Body, Map, Spot, Thing, current_grid, enter_map, follow

_REACH = 22


def enter(id: str, game: Game) -> None:
    grid, hub = enter_map(game, id), game.state(HubState)
    game.player.position, hub.arrival = grid.start(hub.arrival), ""
    body = game.component(game.player, Body)
    body.moving, body.struck_at = False, Body().struck_at
    follow(game, grid.bounds, snap=True)


def doors_here(game: Game) -> list[Thing]:
    map = current_grid(game).map
    return game.cached(("hub:doors", map.id), lambda: [thing for thing in map.things if thing.type == "door"])


def _nearest(door: Thing, point: Point) -> Point:
    left, top, right, bottom = door.area
    return Point(min(max(point.x, left), right), min(max(point.y, top), bottom))


def touches(door: Thing, point: Point) -> bool:
    x, y = _nearest(door, point)
    return max(abs(x - point.x), abs(y - point.y)) <= 6


def place_spots(game: Game) -> Iterator[Spot]:
    if not doors_here(game):  # Nobody is ever shut in.
        yield Spot(*current_grid(game).start(), _name_of(game, HUB), partial(_go_home, game), _REACH)
    for door in doors_here(game):
        to = door.to or HUB
        if not game.has_scene(to):
            label = game.text("hub.closed")
        elif door.auto:
            continue
        else:
            label = door.label or _name_of(game, to)
        yield Spot(*_nearest(door, game.player.position), label, partial(use_door, game, door), _REACH)
    yield from resident_spots(game)


def _name_of(game: Game, scene: str) -> str:
    map = game.content.of(Map).get(scene)
    return (map and map.name) or game.text("hub.enter")


def use_door(game: Game, door: Thing) -> None:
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
