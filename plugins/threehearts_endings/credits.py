"""Rolls the credits. Heights do not follow the text, so that they last as long in every language."""

from collections.abc import Iterator

from threehearts import TICKS_PER_SECOND, Button, Frame, Game, Layer
from threehearts_art import Zoom, text_height
from threehearts_endings.endings import Credit, Ending, Roll
from threehearts_endings.pictures import eased
from threehearts_endings.state import Showing
from threehearts_ui import assists, fit_text, shrunk, theme

MIDDLE, WIDTH = 150, 240  # A column on the left, which leaves the picture to be seen.
_SPEED, _HURRIED_SPEED = 0.5, 4  # Pixels a tick.
_HURRY_TICKS = TICKS_PER_SECOND
_TITLE_HEIGHT, _ENTRY_HEIGHT, _SPRITE_HEIGHT, _GAP = 44, 62, 56, 50
_EDGE = 50  # Lines fade within this distance of the top and the bottom.


def roll_on(game: Game, ending: Ending, showing: Showing) -> bool:
    """One tick. Returns whether the last line has gone by."""
    if game.held(Button.INTERACT) or game.held(Button.CLICK):
        showing.hurry = _HURRY_TICKS
    showing.rolled += _HURRIED_SPEED if showing.hurry else _SPEED
    showing.hurry = max(0, showing.hurry - 1)
    return all(top + _SPRITE_HEIGHT + _ENTRY_HEIGHT / 2 < 0 for top, _ in _rows(game, ending, showing))


def draw_credits(game: Game, frame: Frame, ending: Ending, showing: Showing) -> None:
    scale = assists(game).text_scale
    for top, row in _rows(game, ending, showing):
        if not -_SPRITE_HEIGHT - _ENTRY_HEIGHT < top < frame.height:
            continue
        if isinstance(row, str):
            y, alpha = top + 22 - 22 * scale, _alpha(frame, top)
            fit_text(frame, row, MIDDLE, y, 15 * scale, theme.ACCENT, alpha, width=WIDTH, align="center", bold=True)
            frame.rect(MIDDLE - 30, top + 26, 60, 1, theme.EDGE, _alpha(frame, top + 26))
            continue
        if row.sprite:
            top += _SPRITE_HEIGHT
            seconds = showing.clock / TICKS_PER_SECOND
            frame.sprite(
                row.sprite,
                MIDDLE,
                top - 4,
                time=seconds,
                layer=Layer.SCREEN,
                scale=(2, 2),
                alpha=_alpha(frame, top - 30),
            )
        _draw_entry(frame, row, top, scale)


def _draw_entry(frame: Frame, entry: Credit, top: float, scale: float) -> None:
    def heading(size: float) -> float:
        return text_height(entry.heading, size * 11 / 9, WIDTH) + 2 if entry.heading else 0

    size = shrunk(9 * scale, lambda size: heading(size) + text_height(entry.text or "", size, WIDTH) <= _ENTRY_HEIGHT)
    if entry.heading:
        _line(frame, entry.heading, top, size * 11 / 9, theme.TEXT, bold=True)
    if entry.text:
        _line(frame, entry.text, top + heading(size), size, "#cfc8ea")


def _rows(game: Game, ending: Ending, showing: Showing) -> Iterator[tuple[float, str | Credit]]:
    """Each title and entry, with where its top is in the view."""
    top = Zoom(game.about.view).height - showing.rolled
    for id in ending.credits:
        roll = game.content.of(Roll)[id]
        if roll.title:
            yield top, roll.title
            top += _TITLE_HEIGHT
        for entry in roll.entries:
            yield top, entry
            top += _ENTRY_HEIGHT + (_SPRITE_HEIGHT if entry.sprite else 0)
        top += _GAP


def _line(frame: Frame, text: str, top: float, size: float, color: str, *, bold: bool = False) -> None:
    frame.text(text, MIDDLE, top, size, color, _alpha(frame, top), align="center", width=WIDTH, bold=bold)


def _alpha(frame: Frame, y: float) -> float:
    return eased(min(y, frame.height - 16 - y) / _EDGE)
