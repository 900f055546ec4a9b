"""The pieces that every screen is drawn from."""

import functools

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer
from threehearts_art import text_width
from threehearts_ui import theme

KEYCAP_HEIGHT = 12
_ARROWS = "↑←↓→"


def dim(frame: Frame, alpha: float = 0.6) -> None:
    frame.rect(0, 0, VIEW_WIDTH, VIEW_HEIGHT, theme.INK, alpha)


def _outline(frame: Frame, x: float, y: float, width: float, height: float, color: str, alpha: float) -> None:
    """One pixel thick, with the corners left out so that they look round."""
    frame.rect(x + 1, y, width - 2, 1, color, alpha)
    frame.rect(x + 1, y + height - 1, width - 2, 1, color, alpha)
    frame.rect(x, y + 1, 1, height - 2, color, alpha)
    frame.rect(x + width - 1, y + 1, 1, height - 2, color, alpha)


def box(
    frame: Frame,
    x: float,
    y: float,
    width: float,
    height: float,
    *,
    edge: str = theme.EDGE,
    fill: str = theme.PANEL,
    alpha: float = 1.0,
    ornate: bool = False,
) -> None:
    frame.layers[Layer.SCREEN] += _box(round(x), round(y), round(width), round(height), edge, fill, alpha, ornate)


@functools.lru_cache(maxsize=256)
def _box(x: int, y: int, width: int, height: int, edge: str, fill: str, alpha: float, ornate: bool) -> list[object]:
    """The HUD draws the same twenty boxes each frame."""
    frame = Frame()
    _outline(frame, x - 1, y - 1, width + 2, height + 2, theme.INK, alpha)
    frame.rect(x, y, width, height, fill, alpha * 0.97)
    _outline(frame, x, y, width, height, edge, alpha)
    if ornate:
        _outline(frame, x + 2, y + 2, width - 4, height - 4, theme.PRIMARY, alpha)
        for corner_x, inward_x in ((x, 0), (x + width - 1, -5)):
            for corner_y, inward_y in ((y, 0), (y + height - 1, -5)):
                frame.rect(corner_x + inward_x, corner_y, 6, 1, theme.ACCENT, alpha)
                frame.rect(corner_x, corner_y + inward_y, 1, 6, theme.ACCENT, alpha)
    return frame.layers[Layer.SCREEN]


def bar(
    frame: Frame, x: float, y: float, width: float, height: float, fill: float, color: str, trail: float = 0
) -> None:
    """`fill` and `trail` run from 0 to 1. The trail shows what was just lost."""
    _outline(frame, x - 2, y - 2, width + 4, height + 4, theme.EDGE, 1)
    frame.rect(x - 1, y - 1, width + 2, height + 2, theme.INK)
    frame.rect(x, y, width, height, theme.PRIMARY)
    frame.rect(x, y, round(width * min(1, max(0, trail))), height, theme.TEXT, 0.85)
    filled = max(1, round(width * min(1, fill))) if fill > 0 else 0
    frame.rect(x, y, filled, height, color)
    frame.rect(x, y, filled, 1, theme.TEXT, 0.4)
    frame.rect(x, y + height - max(1, height // 4), filled, max(1, height // 4), theme.INK, 0.25)


def key_name(game: Game, button: Button | str) -> str:
    """The player's key for a button, or for "MOVE"."""
    name = button if isinstance(button, str) else str(button.name)
    return game.shell.key_names.get(name, name.title())


def control_name(game: Game, button: Button | str) -> str:
    """Every way to press it, in words: "Left click or J"."""
    name = button if isinstance(button, str) else str(button.name)
    has_second_way = name in ("MOVE", "ATTACK", "SKILL_2", "INTERACT") and key_name(game, name) != _ARROWS
    return game.text(f"ui.keys.{name.lower()}", key=key_name(game, name)) if has_second_way else key_name(game, name)


@functools.lru_cache(maxsize=64)
def _keycap_width(name: str) -> int:
    return max(KEYCAP_HEIGHT, round(text_width(name, 7)) + 7)


def keycap(frame: Frame, name: str, middle: float, y: float, alpha: float = 1.0) -> None:
    width = _keycap_width(name)
    x, y = round(middle - width / 2), round(y)
    box(frame, x, y, width, KEYCAP_HEIGHT, edge="#9da4b8", fill="#e4e2ee", alpha=alpha)
    frame.rect(x, y + KEYCAP_HEIGHT - 2, width, 2, "#7e7e91", alpha)
    frame.text(name, x + width / 2, y + 1, 7, theme.PANEL, alpha, align="center", bold=True)


def prompt(frame: Frame, key: str, label: str, middle: float, y: float, alpha: float = 1.0) -> None:
    """A key and what it does, centred on `middle` and kept on screen."""
    cap = _keycap_width(key)
    width = cap + 5 + text_width(label, 8)
    x = min(max(4, middle - width / 2), VIEW_WIDTH - 4 - width)
    keycap(frame, key, x + cap / 2, y, alpha)
    frame.text(label, round(x) + cap + 5, round(y) + 1, 8, theme.TEXT, alpha, outline=True)
