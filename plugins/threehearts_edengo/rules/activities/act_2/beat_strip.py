"""The strip on which beats slide to the line."""

from collections.abc import Sequence
from typing import NamedTuple

from threehearts import Frame, Layer
from threehearts_edengo.rules.activities.act_2.station import GOLD, PALE, draw_board
from threehearts_ui import Rect

AHEAD, BEHIND = 140, 22  # The ticks that it shows.
MIDDLE, BOTTOM = 320, 332
_LEFT, _WIDTH, _LINE = 170, 300, 220
_PIXELS_A_TICK = 1.7
_THEIR_HEIGHT, _YOUR_HEIGHT = 14, 24


class Lane(NamedTuple):
    shape: str
    color: str
    due: Sequence[float]  # Ticks until each note.


def _top(lanes: int) -> int:
    return BOTTOM - _YOUR_HEIGHT - _THEIR_HEIGHT * lanes - 10


def area(lanes: int) -> Rect:
    """With room for a word above it."""
    return Rect(_LEFT, _top(lanes) - 16, _WIDTH, BOTTOM + 37 - _top(lanes))


def draw_strip(frame: Frame, theirs: Sequence[Lane], yours: Lane, window: int, glow: float, share: float) -> float:
    """Returns its top."""
    top = _top(len(theirs))
    draw_board(frame, top, BOTTOM + 21)
    frame.rect(_LINE, top + 2, 1, BOTTOM - top - 7, PALE, 0.7)
    for index, lane in enumerate(theirs):
        _draw_lane(frame, lane, top + 3 + _THEIR_HEIGHT * (index + 0.5))
    y, half = BOTTOM - 6 - _YOUR_HEIGHT / 2, round(window * _PIXELS_A_TICK)
    frame.rect(_LINE - half, y - 10, half * 2 + 1, 20, GOLD, 0.16 + 0.6 * glow)
    frame.circle(_LINE + 0.5, y, 10 + 4 * glow, GOLD, 1, Layer.SCREEN, inner=8.5 + 4 * glow)
    _draw_lane(frame, yours, y)
    frame.rect(_LEFT + 3, BOTTOM - 5, _WIDTH - 6, 3, "#553630")
    frame.rect(_LEFT + 3, BOTTOM - 5, round((_WIDTH - 6) * share), 3, GOLD)
    return top


def _draw_lane(frame: Frame, lane: Lane, y: float) -> None:
    frame.rect(_LEFT + 6, round(y), _WIDTH - 12, 1, lane.color, 0.3)
    for due in lane.due:
        alpha = min(1, (AHEAD - due) / 12, (BEHIND + due) / BEHIND)
        x = _LINE + due * _PIXELS_A_TICK
        frame.sprite("edengo:fields_note", x, y + 6, lane.shape, layer=Layer.SCREEN, alpha=alpha)
