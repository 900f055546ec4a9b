"""A few words on a ground of their own, so that they can be read over any scene."""

from threehearts import Button, Frame, Game
from threehearts_art import Zoom, text_height, text_width
from threehearts_ui import theme
from threehearts_ui.assisting import assists
from threehearts_ui.fitting import fit_text
from threehearts_ui.rects import Rect
from threehearts_ui.widgets import box, control_name, prompt

_HINT_FROM_BOTTOM = 36
_TOAST_MARGIN = 6


def hint_plate(
    game: Game,
    frame: Frame,
    label: str,
    button: Button | str | None = None,
    at: tuple[float, float] | None = None,
    *,
    edge: str = theme.EDGE,
    alpha: float = 1.0,
) -> Rect:
    """Draw one line of advice in a box, at the player's text size, and return the box.

    `button` puts its keys before the words, and is anything that `control_name` takes. `at` is the middle of the box
    on the screen, which is otherwise low in the middle. The box is moved as far as it must be to stay on the screen.
    """
    if (factor := Zoom((frame.width, frame.height)).factor) != 1:
        with Zoom.page(frame) as page:
            plate = hint_plate(
                game, page, label, button, at and (at[0] / factor, at[1] / factor), edge=edge, alpha=alpha
            )
        return Rect(*(length * factor for length in plate))
    key, scale = "" if button is None else control_name(game, button), assists(game).text_scale
    width = text_width(label, 8 * scale) + 16 + (text_width(key, 7 * scale) + 14 * scale if key else 0)
    width, height = min(width, frame.width - 2), 12 * scale + 8
    x, y = at or (frame.width / 2, frame.height - _HINT_FROM_BOTTOM)
    left, top = max(1, min(x - width / 2, frame.width - 1 - width)), max(1, min(y - height / 2, frame.height - height))
    plate = Rect(left, top, width, height)
    box(frame, *plate, edge=edge, alpha=alpha)
    if key:
        prompt(frame, key, label, plate.middle.x, top + 4, alpha, widest=width - 8)
    else:
        fit_text(frame, label, plate.middle.x, top + 4 + scale, 8 * scale, alpha=alpha, width=width - 8, align="center")
    return plate


def toast_size(text: str, *, size: float = 7, widest: float = 230, indent: float = 0) -> tuple[float, float]:
    """The width and height that `draw_toast` needs for a text, which wraps once it is `widest` pixels wide."""
    width = min(widest, text_width(text, size) + 1)
    return width + 2 * _TOAST_MARGIN + indent, max(indent, text_height(text, size, width) + _TOAST_MARGIN)


def draw_toast(
    frame: Frame, text: str, area: Rect, *, size: float = 7, indent: float = 0, edge: str = theme.EDGE, alpha: float = 1
) -> None:
    """Draw a short piece of news in a box. `indent` leaves a square of that size free at its left, for a picture.

    Use it for news that your own state keeps and your own code places. `game.shell.notify` does all of that for you.
    """
    width = area.width - 2 * _TOAST_MARGIN - indent
    top = area.top + (area.height - text_height(text, size, width)) / 2
    box(frame, *area, edge=edge, alpha=alpha)
    frame.text(text, area.left + _TOAST_MARGIN + indent, top, size, theme.TEXT, alpha, width=width)
