"""Draws doors, and says why one is closed."""

import math

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer, maths
from threehearts_hub.kinds.doors import Door, door_position
from threehearts_hub.state import HubState
from threehearts_ui import Entry, Menu, assists, fit_text, theme
from threehearts_world import TILE, tile_middle, to_view

_NAMED_WITHIN = 70
_PROMISE_WIDTH = 340


def draw_ring(game: Game, frame: Frame, x: float, y: float, color: str) -> None:
    """A way through that has no art of its own."""
    frame.light(x, y, 70, color, 1.2)
    frame.circle(x, y, 15, color, 0.2, Layer.MARKS, squash=0.5)
    frame.circle(x, y, 15, color, 0.9, Layer.MARKS, inner=13, squash=0.5)
    for mote in range(6):
        age, angle = (game.tick / 90 + mote * 0.37) % 1, mote * math.tau / 6
        frame.rect(x + 12 * maths.cos(angle), y + 6 * maths.sin(angle) - 22 * age, 1, 2, color, 1 - age, Layer.EFFECTS)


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
            size = 10 * assists(game).text_scale
            frame.text(
                door.name,
                *to_view(frame, x, top + 10 - size),
                size,
                color,
                nearness,
                align="center",
                bold=True,
                outline=True,
            )
            if is_open and door.promise:
                _draw_promise(game, frame, door.promise, to_view(frame, x, top + 14), nearness)


def _draw_promise(game: Game, frame: Frame, words: str, at: tuple[int, int], alpha: float) -> None:
    x, size = min(max(at[0], _PROMISE_WIDTH / 2), frame.width - _PROMISE_WIDTH / 2), 8 * assists(game).text_scale
    fit_text(frame, words, x, at[1], size, theme.ACCENT, alpha, width=_PROMISE_WIDTH, align="center", outline=True)
