"""Going through a door. A door is open when the scene behind it exists."""

from collections.abc import Iterator
from functools import partial

from threehearts import Game
from threehearts_hub.kinds.doors import Door
from threehearts_hub.state import HubState
from threehearts_ui import open_menu
from threehearts_world import Spot, tile_middle

REACH = 34


def door_spots(game: Game) -> Iterator[Spot]:
    for door in game.content.of(Door).values():
        label = game.text("hub.enter" if game.has_scene(door.scene) else "hub.closed")
        yield Spot(*tile_middle(*door.position), label, partial(_try, game, door), reach=REACH, above=-30)


def _try(game: Game, door: Door) -> None:
    game.state(HubState).door = door.id
    if not game.has_scene(door.scene):
        open_menu(game, "hub:closed_door")
    elif not _ask_where(game, door):
        pass_through(game, door.scene, door.spawn)


def _ask_where(game: Game, door: Door) -> bool:
    """A panel that does not exist is passed over, since its plugin may be absent."""
    if not door.panel or _panel_is_inherited(door):
        return False
    try:
        open_menu(game, door.panel)
    except KeyError:
        return False
    return True


def pass_through(game: Game, scene: str, arrival: str) -> None:
    game.state(HubState).arrival = arrival
    game.shell.play("hub:door")
    game.go(scene)


def _panel_is_inherited(door: Door) -> bool:
    """A mod that extends a realm's door to lead to its own scene does not mean that realm's menu."""
    own, scene, panel = (id.partition(":")[0] for id in (door.id, door.scene, door.panel or ""))
    return own == scene != panel
