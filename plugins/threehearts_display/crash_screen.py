"""What the window shows after an unexpected error, drawn with none of the game's own code."""

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Game
from threehearts_art import INK, RAMPS, WHITE, text_height

_WIDTH = 480


def crash_screen(game: Game, cause: str, log: str, *, saved: bool) -> Frame:
    frame, y = Frame(), 84.0
    frame.rect(0, 0, VIEW_WIDTH, VIEW_HEIGHT, INK)
    for text, size, color, gap in (
        (game.text("display.crash"), 16, RAMPS["gold"][3], 14),
        (game.text("display.crash.saved" if saved else "display.crash.unsaved"), 11, WHITE, 18),
        (game.text("display.crash.log"), 9, WHITE, 2),
        (log[-300:], 9, RAMPS["teal"][4], 14),
        (cause[:200], 8, RAMPS["steel"][2], 18),
        (game.text("display.crash.close"), 9, WHITE, 0),
    ):
        frame.text(text, VIEW_WIDTH / 2, y, size, color, align="center", width=_WIDTH)
        y += text_height(text, size, _WIDTH) + gap
    return frame
