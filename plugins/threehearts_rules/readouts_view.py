"""Draws the readouts."""

from itertools import islice

from threehearts import Frame, Game
from threehearts_art import Zoom
from threehearts_rules.kinds import Readout
from threehearts_rules.show_actions import filled
from threehearts_story import holds
from threehearts_ui import fitted

_MOST_SHOWN, _SIZE, _ROW, _WIDTH, _LONGEST = 8, 8, 12, 180, 200


def draw_readouts(game: Game, frame: Frame) -> None:
    if game.paused:
        return
    shown = (one for one in game.content.of(Readout).values() if holds(game, one.when))
    with Zoom.page(frame) as page:
        for row, readout in enumerate(islice(shown, _MOST_SHOWN)):
            text = fitted(filled(game, readout.text[:_LONGEST], readout.values), _SIZE, _WIDTH)
            y = page.height * 0.45 + row * _ROW
            page.text(text, page.width - 10, y, _SIZE, readout.color, align="right", bold=True, outline=True)
