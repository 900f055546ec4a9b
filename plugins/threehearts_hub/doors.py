"""The `doors` kind. A door is open when the scene behind it exists."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from threehearts import TICKS_PER_SECOND, Color, Content, Flaw, Frame, Game, Layer, Point, Record, Ref, Text, maths
from threehearts_art import SpriteRef
from threehearts_hub.state import HubState
from threehearts_ui import Entry, Menu, open_menu, theme
from threehearts_world import TILE, Spot, tile_middle, to_view

_NAMED_WITHIN = 70


class Door(Record):
    name: Text
    about: Text = ""
    scene: Annotated[str, Ref()]
    """Not checked, since its plugin may be absent."""
    panel: Annotated[str, Ref()] | None = None
    """Opened in place of the scene, to ask where to go."""
    position: tuple[float, float]
    """The floor tile in front of it."""
    sprite: SpriteRef | None = None
    """With the animations "open" and "closed". Without one, a ring on the floor."""
    spawn: str = ""
    """Where it leads in a Tiled map: the name of a spawn."""
    color: Color = "#ffffff"

    def check(self, content: Content) -> Iterator[Flaw]:
        room, (x, y) = content["maps"].get("hub:room"), self.position
        # A mod that redraws the hub may leave the built-in doors where they were.
        if room and not self.id.startswith("hub:") and not (0 <= x < room.width and 0 <= y < room.height):
            yield Flaw("position", f"lies outside the hub, which is {room.width} by {room.height}. Give it in tiles.")


def door_position(game: Game, id: str) -> Point:
    return tile_middle(*game.content.of(Door)[id].position)


def door_spots(game: Game) -> Iterator[Spot]:
    for door in game.content.of(Door).values():
        label = game.text("hub.enter" if game.has_scene(door.scene) else "hub.closed")
        yield Spot(*tile_middle(*door.position), label, partial(_try, game, door), reach=34, above=-30)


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


def draw_ring(game: Game, frame: Frame, x: float, y: float, color: str) -> None:
    """A way through that has no art of its own."""
    frame.light(x, y, 70, color, 1.2)
    frame.circle(x, y, 15, color, 0.2, Layer.MARKS, squash=0.5)
    frame.circle(x, y, 15, color, 0.9, Layer.MARKS, inner=13, squash=0.5)
    for mote in range(6):
        age, angle = (game.tick / 90 + mote * 0.37) % 1, mote * math.tau / 6
        frame.rect(x + 12 * maths.cos(angle), y + 6 * maths.sin(angle) - 22 * age, 1, 2, color, 1 - age, Layer.EFFECTS)


def _panel_is_inherited(door: Door) -> bool:
    """A mod that extends a realm's door to lead to its own scene does not mean that realm's menu."""
    own, scene, panel = (id.partition(":")[0] for id in (door.id, door.scene, door.panel or ""))
    return own == scene != panel


def closed_menu(game: Game) -> Menu:
    door = game.content.of(Door).get(game.state(HubState).door)
    leave = [Entry(game.text("hub.step_back"), game.close)]
    if door is None:
        return Menu(game.text("hub.closed"), leave)
    plugin = door.scene.partition(":")[0]
    status = next((mod.status for mod in game.shell.load.mods if mod.id == plugin), "absent")
    reason = game.text(f"hub.why.{status}", plugin=plugin, scene=door.scene)
    return Menu(door.name, leave, f"{door.about}\n\n{reason}", width=340, body_lines=5)


def a_door_is_named(game: Game) -> bool:
    return any(math.dist(game.player.position, door_position(game, id)) < _NAMED_WITHIN for id in game.content["doors"])


def draw_doors(game: Game, frame: Frame) -> None:
    for door in game.content.of(Door).values():
        x, y = tile_middle(*door.position)
        is_open, foot = game.has_scene(door.scene), y - TILE / 2
        if door.sprite:
            seconds = game.tick / TICKS_PER_SECOND
            frame.sprite(door.sprite, x, foot + 2, "open" if is_open else "closed", seconds, depth=foot - 8)
        if not door.sprite:
            draw_ring(game, frame, x, y, door.color if is_open else theme.MUTED)
        elif is_open:
            frame.light(x, foot - 12, 125 + 5 * maths.sin(game.tick / 25), door.color, 1.9)
            for length, alpha in ((46, 0.06), (30, 0.07), (14, 0.09)):
                spread = 15 + length * 0.4
                corners = ((x - 15, foot), (x + 15, foot), (x + spread, foot + length), (x - spread, foot + length))
                frame.quad(corners, door.color, alpha, Layer.MARKS)
        else:
            frame.light(x, foot - 20, 80, door.color, 1.25)
        nearness = (_NAMED_WITHIN - math.dist(game.player.position, (x, y))) / 20
        if nearness > 0 and not game.paused:
            color = theme.TEXT if is_open else theme.MUTED
            top = foot - (86 if door.sprite else 40)
            frame.text(door.name, *to_view(frame, x, top), 10, color, nearness, align="center", bold=True, outline=True)
