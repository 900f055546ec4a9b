"""Notices, waits and reload errors, drawn over everything."""

from threehearts import Button, Frame, Game, ticks
from threehearts.tooling import program_name
from threehearts_art import Zoom, text_height, text_width
from threehearts_ui import theme
from threehearts_ui.assisting import assists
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
    for wait in game.shell.waits[:1]:
        dim(frame, 1)
        frame.text(wait.label, frame.width / 2, frame.height // 2 - 20, 10, theme.TEXT, align="center")
        bar(frame, frame.width / 2 - 80, frame.height // 2 + 4, 160, 4, wait.progress, theme.ACCENT)
    _draw_standing(game, frame)
    y = _draw_errors(game, frame) if game.shell.load.errors else 3 if game.paused else 30
    size = 7 * assists(game).text_scale
    for notice in game.shell.notices:
        left = (_WARNING_TICKS if notice.warning else _NOTICE_TICKS) - notice.age
        if left > 0:
            text, alpha = notice.text[:_LONGEST], min(1, left / _FADE_TICKS)
            width, height = toast_size(text, size=size)
            area, edge = Rect(frame.width - width - 8, y, width, height), theme.DANGER if notice.warning else theme.EDGE
            draw_toast(frame, text, area, size=size, edge=edge, alpha=alpha)
            y += height + 4


def _draw_standing(game: Game, frame: Frame) -> None:
    """What stays true for as long as it shows."""
    if game.is_stuck and not game.paused:
        top = frame.height // 2 - 30
        box(frame, frame.width // 2 - 170, top, 340, 46, edge=theme.DANGER)
        frame.text(game.text("ui.stuck"), frame.width / 2, top + 7, 9, theme.TEXT, align="center")
        prompt(frame, key_name(game, Button.PAUSE), game.text("ui.stuck.way"), frame.width / 2, top + 26)
    if game.shell.in_a_copy:
        text = game.text("ui.copy")
        width = text_width(text, 6) + 10
        frame.rect(round((frame.width - width) / 2), frame.height - 9, round(width), 9, theme.INK, 0.85)
        frame.text(text, frame.width / 2, frame.height - 9, 6, theme.ACCENT, align="center")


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
