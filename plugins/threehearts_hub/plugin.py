from collections.abc import Collection, Iterable

from threehearts import AwakenEvent, Content, Game, Kind, Panel, Problem, Scene, hookimpl
from threehearts_hub import arrivals, doors, places, room
from threehearts_hub.dead_ends import dead_ends
from threehearts_hub.furnishings import Furnishing
from threehearts_hub.residents import Resident
from threehearts_hub.tuning import Tuning
from threehearts_ui import menu_panel
from threehearts_world import WorldState


@hookimpl
def add_kinds() -> list[Kind]:
    return [
        Kind("doors", doors.Door),
        Kind("residents", Resident),
        Kind("furnishings", Furnishing),
        Kind("hub_tuning", Tuning),
    ]


@hookimpl
def add_scenes(content: Content) -> list[Scene]:
    return [Scene("room", room.enter, room.tick, room.draw), *places.scenes(content)]


@hookimpl
def add_problems(content: Content, scenes: Collection[str]) -> Iterable[Problem]:
    return dict.fromkeys(dead_ends(content, scenes))  # Records that extend one another share their doors.


@hookimpl
def add_panels() -> list[Panel]:
    return [menu_panel("closed_door", doors.closed_menu)]


@hookimpl
def on_awaken(game: Game, event: AwakenEvent) -> None:
    arrivals.note_waking(game, event)


@hookimpl
def on_load(game: Game) -> None:
    if game.scene == game.state(WorldState).map == room.SCENE:
        arrivals.fit(game)
