"""The wipe between two scenes. It only holds ticks back for a moment, so the game never knows of it."""

import copy

from threehearts import Frame, Game, Layer, Profiles
from threehearts_art import INK, Zoom

CLOSING, OPENING = 0.2, 0.35  # seconds
_CELL = 40
_SWEEP = 0.8  # How much later the far corner starts than the near one.


class Curtain:
    def __init__(self) -> None:
        self._place: object = None
        self._old: Frame | None = None
        self._since = float("-inf")

    def is_closing(self, game: Game, now: float) -> bool:
        place = (game.scene, game.shell.find(Profiles) is None)
        if place != self._place:
            self._place, self._since = place, now - (CLOSING if self._old is None else 0)
        return now < self._since + CLOSING

    def frame(self, game: Game, now: float) -> Frame:
        """The last picture of the old scene while it closes, and then the new scene."""
        closing = self.is_closing(game, now)
        if not closing or self._old is None:
            self._old = game.draw()
        age = now - self._since
        if age >= CLOSING + OPENING:
            return self._old
        frame = copy.copy(self._old)
        frame.layers = [list(items) for items in frame.layers]
        with Zoom.page(frame) as page:
            draw_wipe(page, age / CLOSING if closing else (age - CLOSING) / OPENING, closing=closing)
        return frame


def draw_wipe(frame: Frame, progress: float, *, closing: bool) -> None:
    """Diamonds that swell until they meet, or shrink away, from left to right."""
    for y in range(_CELL // 2, frame.height + _CELL // 2, _CELL):
        for x in range(_CELL // 2, frame.width + _CELL // 2, _CELL):
            share = min(1, max(0, progress * (1 + _SWEEP) - _SWEEP * min(1, (x + y) / (frame.width + frame.height))))
            if size := _CELL * (share if closing else 1 - share):
                frame.quad(((x - size, y), (x, y - size), (x + size, y), (x, y + size)), INK, 1, Layer.SCREEN)
