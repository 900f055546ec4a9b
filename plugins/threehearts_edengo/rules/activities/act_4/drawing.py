"""What the forest's activities draw alike."""

import math

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, Point, maths
from threehearts_edengo.kinds.people import Person

GOLD = "#ffe08a"
HINT_TOP = VIEW_HEIGHT - 46


def hint_row(top: float = HINT_TOP) -> tuple[float, float]:
    """The middle of a hint whose words begin at that height."""
    return VIEW_WIDTH / 2, top + 6


def color_of(game: Game, person: str) -> str:
    return game.content.of(Person)[person].color


def spark(frame: Frame, x: float, y: float, color: str, alpha: float = 1, size: float = 1) -> None:
    frame.sprite(
        "edengo:forest_spark", x, y + 5 * size, layer=Layer.EFFECTS, color=color, alpha=alpha, scale=(size,) * 2
    )


def between(start: tuple[float, float], end: tuple[float, float], share: float, arch: float = 0) -> Point:
    x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return Point(x, y - maths.sin(share * math.pi) * arch)
