"""What the forest's activities draw alike."""

import math

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, Point, maths
from threehearts_art import text_width
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.state import Progress
from threehearts_ui import box, prompt, theme

GOLD = "#ffe08a"
HINT_TOP = VIEW_HEIGHT - 46


def color_of(game: Game, person: str) -> str:
    return game.content.of(Person)[person].color


def is_played(game: Game, progress: Progress) -> bool:
    return progress.stage == "doing" and not game.paused


def hint(frame: Frame, text: str, key: str = "", top: float = HINT_TOP) -> None:
    width = text_width(text, 8) + (text_width(key, 8) + 30 if key else 16)
    box(frame, round((VIEW_WIDTH - width) / 2), top - 4, round(width), 21, alpha=0.85)
    if key:
        prompt(frame, key, text, VIEW_WIDTH / 2, top)
    else:
        frame.text(text, VIEW_WIDTH / 2, top + 1, 8, theme.TEXT, align="center")


def spark(frame: Frame, x: float, y: float, color: str, alpha: float = 1, size: float = 1) -> None:
    frame.sprite(
        "edengo:forest_spark", x, y + 5 * size, layer=Layer.EFFECTS, color=color, alpha=alpha, scale=(size,) * 2
    )


def between(start: tuple[float, float], end: tuple[float, float], share: float, arch: float = 0) -> Point:
    x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return Point(x, y - maths.sin(share * math.pi) * arch)
