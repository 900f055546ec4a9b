"""Draws the readouts."""

from itertools import islice
from types import SimpleNamespace

from threehearts import Frame, Game
from threehearts_art import Zoom
from threehearts_rules.kinds import Readout
from threehearts_rules.numbers import number
from threehearts_rules.occasions import CURRENT, Occasion, paths_of
from threehearts_rules.show_actions import filled
from threehearts_story import holds
from threehearts_ui import assists, bar, fit_text
from threehearts_world import WorldState, on_screen, to_view

_MOST_SHOWN, _MOST_FOLLOWED, _SIZE, _ROW, _WIDTH, _LONGEST = 8, 64, 8, 12, 180, 200
_SMALL, _LONG_BAR, _SHORT_BAR, _BAR_ROW = 6, 60, 20, 10


def draw_readouts(game: Game, frame: Frame) -> None:
    if game.paused:
        return
    readouts = game.content.of(Readout).values()
    if game.state(WorldState).scene in (game.scene, ""):  # Otherwise the map and those on it are not what is shown.
        for readout in islice((one for one in readouts if one.over), _MOST_SHOWN):
            _draw_over_entities(game, frame, readout)
    scale = assists(game).text_scale
    size, width = _SIZE * scale, _WIDTH * scale
    with Zoom.page(frame) as page:
        right, y = page.width - 10, page.height * 0.45
        for readout in islice((one for one in readouts if not one.over and holds(game, one.when)), _MOST_SHOWN):
            if readout.text:
                text = _line(game, readout)
                fit_text(page, text, right, y, size, readout.color, width=width, align="right", bold=True, outline=True)
                y += _ROW * scale
            if readout.bar is not None:
                bar(page, right - _LONG_BAR - 2, y + 2, _LONG_BAR, 3, number(game, readout.bar, 0, 1), readout.color)
                y += _BAR_ROW


def _line(game: Game, readout: Readout) -> str:
    return filled(game, readout.text[:_LONGEST], readout.values)


def _draw_over_entities(game: Game, frame: Frame, readout: Readout) -> None:
    among = game.players if readout.over == "player" else game.entities.values()
    spared = game.players if readout.over == "others" else ()
    seen = (one for one in among if one.hp and one not in spared and on_screen(game, one.x, one.y))
    for entity in islice(seen, _MOST_FOLLOWED):
        token = CURRENT.set(Occasion(paths_of(game), SimpleNamespace(entity=entity)))
        try:
            if not holds(game, readout.when):
                continue
            x, y = to_view(frame, entity.x, entity.y - readout.height)
            if readout.text:
                text, top = _line(game, readout), y - _SMALL - 5
                fit_text(frame, text, x, top, _SMALL, readout.color, width=_WIDTH, align="center", outline=True)
            if readout.bar is not None:
                bar(frame, x - _SHORT_BAR / 2, y, _SHORT_BAR, 2, number(game, readout.bar, 0, 1), readout.color)
        finally:
            CURRENT.reset(token)
