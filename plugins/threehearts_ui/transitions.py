"""How panels arrive and highlights slide. It is kept in the shell, and only for a person, so it is never state."""

from dataclasses import dataclass

from threehearts import Frame, Game, Layer
from threehearts_art import Zoom

_ARRIVAL_TICKS = 8
_RISE = 6
_GLIDE = 0.45  # The share of the way that is left after a tick.


@dataclass
class _Memory:
    panel: str | None = None
    was_paused: bool = False
    opened: int = -_ARRIVAL_TICKS
    highlight: float | None = None
    highlighted: int = 0
    first_item: int = 0


def notice_panels(game: Game) -> None:
    memory, top = game.shell.service(_Memory), game.panels[-1] if game.panels else None
    if memory.panel != top:
        memory.was_paused, memory.panel, memory.opened, memory.highlight = bool(memory.panel), top, game.tick, None


def glide(game: Game, target: float) -> int:
    """Where to draw the highlight that is on its way to `target`."""
    if not game.shell.interactive:
        return round(target)
    memory = game.shell.service(_Memory)
    behind = 0 if memory.highlight is None else memory.highlight - target
    for _ in range(min(12, game.tick - memory.highlighted)):
        behind *= _GLIDE
    memory.highlight, memory.highlighted = target + behind, game.tick
    return round(memory.highlight)


def mark_the_panel(game: Game, frame: Frame) -> None:
    """Whatever is drawn from here on is the panel's."""
    game.shell.service(_Memory).first_item = len(frame.layers[Layer.SCREEN])


def ease_the_panel_in(game: Game, frame: Frame) -> None:
    """Any plugin's panel rises and fades in. The shade behind it stays put."""
    memory, items = game.shell.service(_Memory), frame.layers[Layer.SCREEN]
    age, first = game.tick - memory.opened, memory.first_item
    if not 0 <= age < _ARRIVAL_TICKS or any(type(item) is Frame.Picture for item in items[first:]):
        return
    alpha = 1 - (1 - age / _ARRIVAL_TICKS) ** 2
    drop = round(_RISE * Zoom((frame.width, frame.height)).factor * (1 - alpha))
    for index, item in enumerate(items[first:], first):
        color = (*item.color[:3], item.color[3] * alpha)
        if type(item) is not Frame.Quad:
            items[index] = item._replace(y=item.y + drop, color=color)
        elif item.corners[2] - item.corners[0] < frame.width - 0.5:
            corners = tuple(value + drop * (axis % 2) for axis, value in enumerate(item.corners))
            items[index] = item._replace(corners=corners, color=color)
        elif not memory.was_paused and item.color[3] < 1:
            items[index] = item._replace(color=color)
