"""Words that stand loose over the scene."""

from typing import Literal

from threehearts import Button, Frame, Game
from threehearts_art import LINE_HEIGHT, text_height, text_width
from threehearts_ui import Rect, assists, fitting_size, key_name, theme


def caption(
    game: Game,
    frame: Frame,
    text: str,
    x: float,
    y: float,
    size: float,
    color: str = theme.TEXT,
    alpha: float = 1,
    *,
    align: Literal["left", "center", "right"] = "center",
    bold: bool = False,
) -> None:
    """At the player's text size. On a dark ground, since an outline alone is lost on pale stone and on flowers."""
    larger = fitting_size(text, size * assists(game).text_scale, frame.width - 8)
    y, size = y + (size - larger) * LINE_HEIGHT / 2, larger
    width = text_width(text, size)
    before = width * {"left": 0, "center": 0.5, "right": 1}[align]
    if 0 <= x <= frame.width:
        x = min(max(x, before + 4), frame.width - 4 - width + before)
    left = x - before
    ground = round(left) - 4, round(y) - 1, round(width) + 8, round(text_height(text, size)) + 2
    frame.rect(*ground, theme.INK, 0.7 * min(1, alpha) * bool(text))
    frame.text(text, x, y, size, color, alpha, align=align, bold=bold, outline=True)


def prompt_area(game: Game, label: str, middle: float, top: float) -> Rect:
    """About as much of the screen as a key and its label take. Only drawing may ask."""
    scale = assists(game).text_scale
    width = (text_width(key_name(game, Button.INTERACT), 7) + text_width(label, 8) + 20) * scale
    return Rect(middle - width / 2, top, width, 12 * scale)
