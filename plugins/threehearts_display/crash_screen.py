"""What the window shows after an unexpected error, drawn with none of the game's own code."""

from threehearts import Frame, Game
from threehearts_art import INK, RAMPS, WHITE, Zoom, text_height

_WIDTH = 480


def crash_screen(game: Game, cause: str, log: str, *, saved: bool) -> Frame:
    frame = Frame(game.about.view)
    with Zoom.page(frame) as page:
        _draw(game, page, cause, log, saved=saved)
    return frame


def _draw(game: Game, frame: Frame, cause: str, log: str, *, saved: bool) -> None:
    y = frame.height / 2 - 96
    frame.rect(0, 0, frame.width, frame.height, INK)
    for text, size, color, gap in (
        (game.text("display.crash"), 16, RAMPS["gold"][3], 14),
        (game.text("display.crash.saved" if saved else "display.crash.unsaved"), 11, WHITE, 18),
        (game.text("display.crash.log"), 9, WHITE, 2),
        (log[-300:], 9, RAMPS["teal"][4], 14),
        (cause[:200], 8, RAMPS["steel"][2], 18),
        (game.text("display.crash.close"), 9, WHITE, 0),
    ):
        frame.text(text, frame.width / 2, y, size, color, align="center", width=_WIDTH)
        y += text_height(text, size, _WIDTH) + gap
