from collections.abc import Collection, Iterable
from functools import partial

from threehearts import AwakenEvent, Content, Game, Kind, Panel, Problem, Scene, hookimpl
from threehearts_hub.kinds.doors import Door
from threehearts_hub.kinds.furnishings import Furnishing
from threehearts_hub.kinds.residents import Resident
from threehearts_hub.kinds.tuning import Tuning
from threehearts_hub.rules import arrivals, room, tiled_places
from threehearts_hub.rules.dead_ends import dead_ends, walled_in
from threehearts_hub.tick import tick_room, tick_tiled_place
from threehearts_hub.view.doors import closed_menu
from threehearts_hub.view.room import draw_room
from threehearts_hub.view.tiled_places import draw_tiled_place
from threehearts_ui import menu_panel
from threehearts_world import WorldState, maps_to_walk_in


@hookimpl
def add_kinds() -> list[Kind]:
    return [
        Kind("doors", Door),
        Kind("residents", Resident),
        Kind("furnishings", Furnishing),
        Kind("hub_tuning", Tuning),
    ]


@hookimpl
def add_scenes(content: Content) -> list[Scene]:
    maps = maps_to_walk_in(content)
    places = [Scene(map.id, partial(tiled_places.enter, map.id), tick_tiled_place, draw_tiled_place) for map in maps]
    return [Scene("room", room.enter, tick_room, draw_room), *places]


@hookimpl
def add_problems(content: Content, scenes: Collection[str]) -> Iterable[Problem]:
    # Records that extend one another share their doors.
    return dict.fromkeys((*dead_ends(content, scenes), *walled_in(content)))


@hookimpl
def add_panels() -> list[Panel]:
    return [menu_panel("closed_door", closed_menu)]


@hookimpl(optionalhook=True)
def peaceful_scenes(content: Content) -> list[str]:
    return [scene.name if ":" in scene.name else room.SCENE for scene in add_scenes(content)]


@hookimpl
def on_awaken(game: Game, event: AwakenEvent) -> None:
    arrivals.note_waking(game, event)


@hookimpl
def on_load(game: Game) -> None:
    if game.scene == game.state(WorldState).map == room.SCENE:
        arrivals.fit(game)
