"""Draws the readouts."""

from itertools import islice

from threehearts import Frame, Game
from threehearts_art import Zoom
from threehearts_rules.kinds import Readout
from threehearts_rules.show_actions import filled
from threehearts_story import holds
from threehearts_ui import assists, fit_text

_MOST_SHOWN, _SIZE, _ROW, _WIDTH, _LONGEST = 8, 8, 12, 180, 200


def draw_readouts(game: Game, frame: Frame) -> None:
    if game.paused:
        return
    shown = (one for one in game.content.of(Readout).values() if holds(game, one.when))
    scale = assists(game).text_scale
    size, width = _SIZE * scale, _WIDTH * scale
    with Zoom.page(frame) as page:
        for row, readout in enumerate(islice(shown, _MOST_SHOWN)):
            text = filled(game, readout.text[:_LONGEST], readout.values)
            x, y = page.width - 10, page.height * 0.45 + row * _ROW * scale
            fit_text(page, text, x, y, size, readout.color, width=width, align="right", bold=True, outline=True)
