"""A list of choices, for keys and mouse alike. A menu is described afresh each tick; only its cursor is state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from threehearts import FULL_TILT, VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer, Panel
from threehearts_art import text_height, text_width
from threehearts_ui import theme
from threehearts_ui.state import UiState
from threehearts_ui.widgets import box, dim, key_name, prompt

ROW = 18
MOST_ROWS = 14
_STEPPER = 130  # The width of "< value >". Its left half steps back.
_TITLE, _MARGIN, _NOTE = 34, 14, 40
Rect = tuple[float, float, float, float]


@dataclass(frozen=True)
class Entry:
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None  # Called with -1 for left and 1 for right.
    note: str = ""
    color: str = theme.TEXT


@dataclass(frozen=True)
class Menu:
    title: str
    entries: Sequence[Entry]
    body: str = ""
    width: int = 220
    closable: bool = True
    body_lines: int = 0  # Room to keep for `body`. It is given, because the rules never measure text.


def reset_cursor(game: Game, panel: str) -> None:
    game.state(UiState).cursors.pop(panel, None)


def open_menu(game: Game, panel: str) -> None:
    """Open a panel with its cursor on the first row."""
    reset_cursor(game, panel)
    game.open(panel)


def cursor_of(game: Game, panel: str | None = None) -> int:
    """The chosen row of that panel, or else of the topmost."""
    return game.state(UiState).cursors.get(panel or game.panels[-1], 0)


def nudged(game: Game) -> tuple[int, int]:
    """The direction that began on this tick, as -1, 0 or 1 on each axis."""

    def axis(now: int, before: int) -> int:
        side, was = (int(value / (FULL_TILT * 0.5 + 1)) for value in (now, before))
        return side if side != was else 0

    now, before = game.input, game.previous_input
    scrolled = game.pressed(Button.SCROLL_DOWN) - game.pressed(Button.SCROLL_UP)
    return axis(now.move_x, before.move_x), scrolled or axis(now.move_y, before.move_y)


def hovered(game: Game, areas: dict[int, Rect]) -> int | None:
    x, y = game.input.pointer or (-1, -1)
    return next((row for row, (left, top, w, h) in areas.items() if left <= x < left + w and top <= y < top + h), None)


def move_cursor(game: Game, count: int, step: int, areas: dict[int, Rect]) -> int:
    """Move the topmost panel's cursor by `step`, or to the area that the mouse has moved onto or clicked."""
    before = min(cursor_of(game), count - 1)
    cursor = (before + step) % count
    if game.input.pointer != game.previous_input.pointer or game.pressed(Button.CLICK):
        under = hovered(game, areas)
        cursor = cursor if under is None else under
    if cursor != before:
        game.shell.play("ui:move")
    game.state(UiState).cursors[game.panels[-1]] = cursor
    return cursor


def confirmed(game: Game, areas: dict[int, Rect]) -> bool:
    return game.pressed(Button.INTERACT) or (game.pressed(Button.CLICK) and hovered(game, areas) is not None)


def _layout(menu: Menu, cursor: int) -> tuple[Rect, dict[int, Rect]]:
    """The box, and the rows on the cursor's page."""
    body = menu.body_lines * 12 + 8 if menu.body_lines else 0
    rows = min(len(menu.entries), MOST_ROWS, (VIEW_HEIGHT - 104 - body) // ROW)
    height = _TITLE + body + rows * ROW + (_NOTE if any(entry.note for entry in menu.entries) else 10)
    left, top = (VIEW_WIDTH - menu.width) // 2, (VIEW_HEIGHT - 16 - height) // 2
    first = cursor // rows * rows
    areas: dict[int, Rect] = {
        index: (left + 8, top + _TITLE + body + (index - first) * ROW, menu.width - 16, ROW)
        for index in range(first, min(first + rows, len(menu.entries)))
    }
    return (left, top, menu.width, height), areas


def tick_menu(game: Game, menu: Menu) -> None:
    if game.pressed(Button.PAUSE) and menu.closable:
        game.shell.play("ui:back")
        game.close()
        return
    sideways, step = nudged(game)
    areas = _layout(menu, min(cursor_of(game), len(menu.entries) - 1))[1]
    cursor = move_cursor(game, len(menu.entries), step, areas)
    entry = menu.entries[cursor]
    if confirmed(game, areas):
        if entry.choose:
            game.shell.play("ui:confirm")
            game.guarded(entry.choose)
            return
        left, _, width, _ = areas.get(cursor, (0, 0, 0, 0))
        from_right = left + width - (game.input.pointer or (0, 0))[0]
        on_left_arrow = game.pressed(Button.CLICK) and _STEPPER / 2 < from_right < _STEPPER + 12
        sideways = -1 if on_left_arrow else 1
    if sideways and entry.adjust:
        game.shell.play("ui:move")
        game.guarded(entry.adjust, sideways)


def fitted(text: str, size: float, width: float) -> str:
    text = text.replace("\n", " ")[:200]
    while text_width(text, size) > width and len(text) > 1:
        text = text[:-2] + "…"
    return text


def _clipped(text: str, size: float, width: float, height: float) -> str:
    text = text[:2000]
    while text_height(text, size, width) > height and len(text) > 12:
        text = text[:-12] + "…"
    return text


def draw_menu(game: Game, frame: Frame, menu: Menu) -> None:
    cursor = min(cursor_of(game), len(menu.entries) - 1)
    (left, top, width, height), areas = _layout(menu, cursor)
    inner = width - 2 * _MARGIN
    dim(frame)
    box(frame, left, top, width, height, ornate=True)
    frame.text(fitted(menu.title, 12, inner), VIEW_WIDTH / 2, top + 9, 12, theme.ACCENT, align="center", bold=True)
    frame.rect(left + _MARGIN, top + _TITLE - 6, inner, 1, theme.TRIM)
    body = _clipped(menu.body, 8, inner, menu.body_lines * 12)
    frame.text(body, left + _MARGIN, top + _TITLE, 8, theme.TEXT, width=inner)
    for index, area in areas.items():
        _draw_row(frame, menu.entries[index], area, index == cursor)
    if len(areas) < len(menu.entries):
        frame.text(
            f"{cursor + 1} / {len(menu.entries)}", left + width - _MARGIN, top + 13, 7, theme.MUTED, align="right"
        )
    note = _clipped(menu.entries[cursor].note, 7, inner, 32)
    frame.text(note, left + _MARGIN, top + height - _NOTE + 4, 7, theme.MUTED, width=inner)
    hints = [(Button.INTERACT, "ui.choose"), *([(Button.PAUSE, "ui.back")] if menu.closable else [])]
    for index, (button, label) in enumerate(hints):
        middle = VIEW_WIDTH / 2 + (index - (len(hints) - 1) / 2) * 76
        prompt(frame, key_name(game, button), game.text(label), middle, top + height + 8)


def _draw_row(frame: Frame, entry: Entry, area: Rect, chosen: bool) -> None:
    x, y, width, _ = area
    if chosen:
        frame.rect(x, y + 1, width, ROW - 2, theme.PRIMARY)
        frame.sprite("ui:pointer", x + 7, y + 13, layer=Layer.SCREEN)
    if entry.adjust and not entry.choose:
        taken: float = _STEPPER
        frame.text(
            fitted(entry.value, 9, _STEPPER - 26), x + width - _STEPPER / 2, y + 3, 9, entry.color, align="center"
        )
        for offset, flip in ((_STEPPER - 6, True), (6, False)):
            frame.sprite(
                "ui:pointer", x + width - offset, y + 13, layer=Layer.SCREEN, flip=flip, alpha=1 if chosen else 0.5
            )
    else:
        value = fitted(entry.value, 9, width * 0.5)
        taken = text_width(value, 9)
        frame.text(value, x + width - 6, y + 3, 9, entry.color, align="right")
    frame.text(fitted(entry.label, 9, width - 26 - taken), x + 16, y + 3, 9, theme.ACCENT if chosen else theme.TEXT)


def menu_panel(name: str, describe: Callable[[Game], Menu]) -> Panel:
    return Panel(
        name, lambda game: tick_menu(game, describe(game)), lambda game, frame: draw_menu(game, frame, describe(game))
    )
