"""Words that stand loose over the scene."""

from typing import Literal

from threehearts import Button, Frame, Game
from threehearts_art import text_height, text_width
from threehearts_ui import Rect, assists, key_name, theme


def caption(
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
    """On a dark ground, since an outline alone is lost on pale stone and on flowers."""
    width = text_width(text, size)
    left = x - width * {"left": 0, "center": 0.5, "right": 1}[align]
    ground = round(left) - 4, round(y) - 1, round(width) + 8, round(text_height(text, size)) + 2
    frame.rect(*ground, theme.INK, 0.7 * min(1, alpha) * bool(text))
    frame.text(text, x, y, size, color, alpha, align=align, bold=bold, outline=True)


def prompt_area(game: Game, label: str, middle: float, top: float) -> Rect:
    """About as much of the screen as a key and its label take. Only drawing may ask."""
    scale = assists(game).text_scale
    width = (text_width(key_name(game, Button.INTERACT), 7) + text_width(label, 8) + 20) * scale
    return Rect(middle - width / 2, top, width, 12 * scale)
