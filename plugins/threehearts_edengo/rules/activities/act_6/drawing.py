"""What the ferry's activities have in common."""

import math

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer, maths
from threehearts_ui import assists, key_name, prompt

GOLD = "#ffe08a"
CREAM = "#fffbea"
_HINT_GAP = 190


def draw_hints(game: Game, frame: Frame, *hints: tuple[Button | str, str]) -> None:
    """Each is a button, or the arrows to show, and what it does."""
    gap = min(_HINT_GAP * assists(game).text_scale, VIEW_WIDTH / max(1, len(hints)))
    for index, (key, label) in enumerate(hints):
        middle = VIEW_WIDTH / 2 + (index - (len(hints) - 1) / 2) * gap
        name = key_name(game, key)
        prompt(frame, name, label, middle, VIEW_HEIGHT - 38, widest=gap - 6 if hints[1:] else VIEW_WIDTH)


def draw_star(game: Game, frame: Frame, x: float, y: float, size: float = 1, color: str = "#ffffff") -> None:
    time = game.tick / TICKS_PER_SECOND
    frame.sprite("edengo:ferry_star", x, y + 5 * size, time=time, layer=Layer.EFFECTS, scale=(size, size), color=color)


def along_arc(start: tuple[float, float], end: tuple[float, float], share: float) -> tuple[float, float]:
    """Where something that is tossed has got to."""
    lift = maths.sin(share * math.pi) * math.dist(start, end) * 0.18
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share - lift
