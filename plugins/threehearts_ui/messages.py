"""Notices, waits and reload errors, drawn over everything."""

from threehearts import Button, Frame, Game, ticks
from threehearts.tooling import program_name
from threehearts_art import Zoom, text_height, text_width
from threehearts_ui import theme
from threehearts_ui.assisting import assists
from threehearts_ui.fitting import fit_text
from threehearts_ui.plates import draw_toast, toast_size
from threehearts_ui.rects import Rect
from threehearts_ui.widgets import bar, box, dim, key_name, prompt

_NOTICE_TICKS, _WARNING_TICKS, _FADE_TICKS = ticks(3), ticks(12), 20
_MOST_ERRORS = 3
_LONGEST = 400


def draw_messages(game: Game, frame: Frame) -> None:
    with Zoom.page(frame) as page:
        _draw_messages(game, page)


def _draw_messages(game: Game, frame: Frame) -> None:
    scale = assists(game).text_scale
    for wait in game.shell.waits[:1]:
        dim(frame, 1)
        at = frame.width / 2, frame.height // 2 - 20
        fit_text(frame, wait.label, *at, 10 * scale, width=frame.width - 16, align="center")
        bar(frame, frame.width / 2 - 80, frame.height // 2 + 4, 160, 4, wait.progress, theme.ACCENT)
    _draw_standing(game, frame, scale)
    y = _draw_errors(game, frame) if game.shell.load.errors else 3 if game.paused else 30
    size = 7 * scale
    for notice in game.shell.notices:
        left = (_WARNING_TICKS if notice.warning else _NOTICE_TICKS) - notice.age
        if left > 0:
            text, alpha = notice.text[:_LONGEST], min(1, left / _FADE_TICKS)
            width, height = toast_size(text, size=size)
            area, edge = Rect(frame.width - width - 8, y, width, height), theme.DANGER if notice.warning else theme.EDGE
            draw_toast(frame, text, area, size=size, edge=edge, alpha=alpha)
            y += height + 4


def _draw_standing(game: Game, frame: Frame, scale: float) -> None:
    """What stays true for as long as it shows."""
    if game.is_stuck and not game.paused:
        middle, top, width = frame.width / 2, frame.height // 2 - 30, 340 * scale
        box(frame, middle - width / 2, top, width, 46 * scale, edge=theme.DANGER)
        fit_text(frame, game.text("ui.stuck"), middle, top + 7 * scale, 9 * scale, width=width - 12, align="center")
        key = key_name(game, Button.PAUSE)
        prompt(frame, key, game.text("ui.stuck.way"), middle, top + 26 * scale, widest=width - 12)
    if game.shell.in_a_copy:
        text, top = game.text("ui.copy"), frame.height - round(9 * scale)
        width = min(frame.width, text_width(text, 6 * scale) + 10)
        frame.rect(round((frame.width - width) / 2), top, round(width), frame.height - top, theme.INK, 0.85)
        fit_text(frame, text, frame.width / 2, top, 6 * scale, theme.ACCENT, width=width - 8, align="center")


def _draw_errors(game: Game, frame: Frame) -> float:
    errors = game.shell.load.errors
    lines = [error[:_LONGEST] for error in errors[:_MOST_ERRORS]]
    if len(errors) > _MOST_ERRORS:
        lines.append(game.text("ui.more_errors", count=len(errors) - _MOST_ERRORS, program=program_name()))
    text, width = "\n".join(lines), frame.width - 32
    height = text_height(text, 7, width) + 22
    box(frame, 8, 44, width + 16, height, edge=theme.DANGER, fill="#2e1530")
    frame.text(game.text("ui.edit_refused"), 16, 48, 8, theme.DANGER, bold=True)
    frame.text(text, 16, 62, 7, theme.TEXT, width=width)
    return 44 + height + 6
