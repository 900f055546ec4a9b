"""The pieces that every screen is drawn from."""

import functools
import math
from collections.abc import Sequence

from threehearts import Button, Frame, Game, Layer
from threehearts_art import Zoom, text_width
from threehearts_ui import theme
from threehearts_ui.assisting import assists
from threehearts_ui.fitting import fitted, shrunk

KEYCAP_HEIGHT = 12
_PROMPT_GAP = 22
_FACE_COLORS = {"A": "#8fdc8a", "B": "#ff8a80", "X": "#a5e0fa", "Y": "#ffd700"}


def dim(frame: Frame, alpha: float = 0.6) -> None:
    """Darken all that has been drawn so far. An `alpha` of 1 hides it."""
    frame.rect(0, 0, frame.width, frame.height, theme.INK, alpha)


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
    """Draw a filled box with an edge on the screen. `ornate` adds the inner line and the gold corners of a menu."""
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
    """Draw a gauge on the screen. `fill` and `trail` run from 0 to 1, and the trail shows what was just lost."""
    _outline(frame, x - 2, y - 2, width + 4, height + 4, theme.EDGE, 1)
    frame.rect(x - 1, y - 1, width + 2, height + 2, theme.INK)
    frame.rect(x, y, width, height, theme.PRIMARY)
    frame.rect(x, y, round(width * min(1, max(0, trail))), height, theme.TEXT, 0.85)
    filled = max(1, round(width * min(1, fill))) if fill > 0 else 0
    frame.rect(x, y, filled, height, color)
    frame.rect(x, y, filled, 1, theme.TEXT, 0.4)
    frame.rect(x, y + height - max(1, height // 4), filled, max(1, height // 4), theme.INK, 0.25)


class _Key(str):
    """A key's name that also knows how to be drawn, since `keycap` and `prompt` are given no game."""

    scale: float
    on_pad: bool


def _key(game: Game, text: str) -> str:
    key = _Key(text)
    key.scale, key.on_pad = assists(game).text_scale, game.shell.devices.on_pad
    return key


def _name_of(game: Game, button: Button | str) -> str:
    if isinstance(button, str):
        return game.button(button).name if ":" in button else button
    return button.name


def key_name(game: Game, button: Button | str) -> str:
    """The key or gamepad button, on the device in use, for a `Button`, a control's id, "MOVE" or "AIM"."""
    name = _name_of(game, button)
    return _key(game, game.shell.devices.key_names.get(name, name.rpartition(":")[2].title()))


def control_name(game: Game, button: Button | str) -> str:
    """Every way to press it, in words: "Left click or J"."""
    ways = game.shell.devices.ways.get(_name_of(game, button), ())
    if not ways:
        return key_name(game, button)
    return _key(game, game.text("ui.either", one=ways[0], other=ways[1]) if ways[1:] else ways[0])


def _keycap_width(name: str, scale: float) -> int:
    return round(max(KEYCAP_HEIGHT, round(text_width(name, 7)) + 7) * scale)


def _draw_key(frame: Frame, name: str, middle: float, y: float, alpha: float, scale: float) -> None:
    width, height = _keycap_width(name, scale), round(KEYCAP_HEIGHT * scale)
    x, y, ink = round(middle - width / 2), round(y), theme.PANEL
    if not getattr(name, "on_pad", False):
        box(frame, x, y, width, height, edge="#9da4b8", fill="#e4e2ee", alpha=alpha)
        frame.rect(x, y + height - 2, width, 2, "#7e7e91", alpha)
    elif len(name) == 1:
        ink = _FACE_COLORS.get(name, theme.TEXT)
        for grow, color in ((2, theme.INK), (1, ink), (0, theme.PANEL)):
            frame.circle(x + width / 2, y + height / 2, height / 2 + grow - 0.5, color, alpha, Layer.SCREEN)
    else:
        ink = theme.TEXT
        box(frame, x, y, width, height, edge="#bfccdc", fill="#3a3a54", alpha=alpha)
    frame.text(name, x + width / 2, y + scale, 7 * scale, ink, alpha, align="center", bold=True)


def keycap(frame: Frame, name: str, middle: float, y: float, alpha: float = 1.0) -> None:
    """A key or a gamepad button. It keeps its size, to fit the slots of a HUD, and grows inside `enlarged`."""
    _draw_key(frame, name, middle, y, alpha, 1)


def _prompt_width(key: str, label: str, scale: float) -> float:
    return _keycap_width(key, scale) + 5 + text_width(label, 8 * scale)


def prompt_width(key: str, label: str) -> float:
    """How wide `prompt` draws a key and its label over a view of 640 by 360, if there is room."""
    return _prompt_width(key, label, getattr(key, "scale", 1.0))


def _scale_within(prompts: Sequence[tuple[str, str]], widest: float) -> float:
    def fit(size: float) -> bool:
        return sum(_prompt_width(key, label, size / 8) for key, label in prompts) <= widest

    return shrunk(8 * max(getattr(key, "scale", 1.0) for key, _ in prompts), fit) / 8


def prompt(
    frame: Frame, key: str, label: str, middle: float, y: float, alpha: float = 1.0, *, widest: float = math.inf
) -> None:
    """A key and what it does, at the player's text size, centred on `middle` and kept on screen.

    It is drawn smaller if it would be wider than `widest`, or than the screen.
    """
    if (factor := Zoom((frame.width, frame.height)).factor) != 1:
        with Zoom.page(frame) as page:
            prompt(page, key, label, middle / factor, y / factor, alpha, widest=widest / factor)
        return
    scale, widest = getattr(key, "scale", 1.0), min(widest, frame.width - 8)
    if _prompt_width(key, label, scale) > widest:
        y, scale = y + 6 * scale, _scale_within([(key, label)], widest)
        y, label = y - 6 * scale, fitted(label, 8 * scale, widest - _prompt_width(key, "", scale) + 0.01)
    _draw_prompt(frame, key, label, middle, y, alpha, scale)


def _draw_prompt(frame: Frame, key: str, label: str, middle: float, y: float, alpha: float, scale: float) -> None:
    width, cap = _prompt_width(key, label, scale), _keycap_width(key, scale)
    x, y = min(max(4, middle - width / 2), frame.width - 4 - width), min(max(2, y), frame.height - 14 * scale)
    frame.rect(round(x) + cap, round(y), round(width - cap) + 4, round(12 * scale), theme.INK, 0.5 * alpha)
    _draw_key(frame, key, x + cap / 2, y, alpha, scale)
    frame.text(label, round(x) + cap + 5, round(y) + scale, 8 * scale, theme.TEXT, alpha, outline=True)


def prompt_row(frame: Frame, prompts: Sequence[tuple[str, str]], middle: float, y: float) -> None:
    """Keys and their labels, side by side. The row is moved, and then made smaller, to stay on the screen."""
    if not prompts:
        return
    factor = Zoom((frame.width, frame.height)).factor
    with Zoom.page(frame) as page:
        gaps = _PROMPT_GAP * (len(prompts) - 1)
        scale = _scale_within(prompts, page.width - 8 - gaps)
        widths = [_prompt_width(key, label, scale) for key, label in prompts]
        whole = sum(widths) + gaps
        x = max(4, min(middle / factor - whole / 2, page.width - 4 - whole))
        for (key, label), width in zip(prompts, widths, strict=True):
            _draw_prompt(page, key, label, x + width / 2, y / factor, 1, scale)
            x += width + _PROMPT_GAP
