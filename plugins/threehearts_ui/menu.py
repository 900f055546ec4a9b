"""A list of choices, for keys, pad and mouse alike. A menu is described afresh each tick; only its cursor is state."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from threehearts import Button, Frame, Game, Layer, Panel
from threehearts_art import Zoom, text_height, text_width
from threehearts_ui import theme
from threehearts_ui.assisting import assists
from threehearts_ui.cursor import Rect, confirmed, cursor_of, hovered, move_cursor, nudged
from threehearts_ui.motion import glide
from threehearts_ui.state import UiState
from threehearts_ui.widgets import box, dim, key_name, prompt_row

ROW = 18
MOST_ROWS = 14
_STEPPER = 130  # The width of "< value >". Its left half steps back.
_TITLE, _MARGIN, _NOTE, _HINTS = 34, 14, 40, 30


@dataclass(frozen=True)
class Entry:
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None
    """Called with -1 for left and 1 for right."""
    note: str = ""
    color: str = theme.TEXT
    level: float | None = None
    """From 0 to 1. It is drawn as a gauge, and holding left or right repeats."""


@dataclass(frozen=True)
class Menu:
    title: str
    entries: Sequence[Entry]
    body: str = ""
    width: int = 220
    closable: bool = True
    body_lines: int = 0
    """Room to keep for `body`. It is given, because the rules never measure text."""


class Layout(NamedTuple):
    box: Rect
    rows: dict[int, Rect]  # Those on the cursor's page.
    per_page: int
    scale: float
    turners: dict[int, Rect]  # -1 and 1 -> the arrows that turn the page
    zoom: Zoom  # The areas are in its units.


def layout(game: Game, menu: Menu) -> Layout:
    scale, count, zoom = assists(game).text_scale, len(menu.entries), Zoom(game.about.view)
    row, width = round(ROW * scale), min(zoom.width - 12, round(menu.width * scale))
    head = round((_TITLE + (menu.body_lines * 12 + 8 if menu.body_lines else 0)) * scale)
    foot = round(_NOTE * scale) if any(entry.note for entry in menu.entries) else 10
    most = max(1, min(MOST_ROWS, (zoom.height - _HINTS - head - foot) // row))
    rows = math.ceil(count / math.ceil(count / most))  # Pages of even length.
    height = head + rows * row + foot
    left, top = (zoom.width - width) // 2, (zoom.height - 22 - height) // 2
    first = min(cursor_of(game), count - 1) // rows * rows
    areas: dict[int, Rect] = {
        index: (left + 8, top + head + (index - first) * row, width - 16, row)
        for index in range(first, min(first + rows, count))
    }
    turners: dict[int, Rect] = {-1: (left + width - 62, top + 8, 26, 18), 1: (left + width - 36, top + 8, 26, 18)}
    return Layout((left, top, width, height), areas, rows, scale, turners if rows < count else {}, zoom)


def tick_menu(game: Game, menu: Menu) -> None:
    if game.pressed(Button.PAUSE) and menu.closable:
        game.shell.play("ui:back")
        game.close()
        return
    laid, count = layout(game, menu), len(menu.entries)
    if game.pressed(Button.CLICK) and (turn := hovered(game, laid.zoom.to_view(laid.turners))):
        page = (min(laid.rows) // laid.per_page + turn) % math.ceil(count / laid.per_page)
        game.state(UiState).cursors[game.panels[-1]] = page * laid.per_page
        game.shell.play("ui:move")
        return
    rows = laid.zoom.to_view(laid.rows)
    cursor = move_cursor(game, count, nudged(game)[1], rows)
    entry = menu.entries[cursor]
    sideways = nudged(game, repeats=entry.level is not None)[0]
    # A notice with one answer has no way back but that answer.
    if confirmed(game, rows) or (game.pressed(Button.BACK) and count == 1):
        if entry.choose:
            game.shell.play("ui:confirm")
            game.guarded(entry.choose)
            return
        left, _, width, _ = laid.rows.get(cursor, (0, 0, 0, 0))
        from_right = (left + width - (laid.zoom.to_page(game.input.pointer) or (0, 0))[0]) / laid.scale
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
    with Zoom.page(frame) as page:
        _draw_menu(game, page, menu)


def _draw_menu(game: Game, frame: Frame, menu: Menu) -> None:
    cursor, laid = min(cursor_of(game), len(menu.entries) - 1), layout(game, menu)
    (left, top, width, height), scale = laid.box, laid.scale
    inner, x = width - 2 * _MARGIN * scale, left + _MARGIN * scale
    dim(frame)
    box(frame, left, top, width, height, ornate=True)
    title = fitted(menu.title, 12 * scale, width - 128 if laid.turners else inner)
    frame.text(title, frame.width / 2, top + 9 * scale, 12 * scale, theme.ACCENT, align="center", bold=True)
    frame.rect(round(x), top + round((_TITLE - 6) * scale), round(inner), 1, theme.TRIM)
    body = _clipped(menu.body, 8 * scale, inner, menu.body_lines * 12 * scale)
    frame.text(body, x, top + _TITLE * scale, 8 * scale, theme.TEXT, width=inner)
    draw_highlight(game, frame, laid.rows[cursor])
    for index, area in laid.rows.items():
        _draw_row(frame, menu.entries[index], area, index == cursor, scale)
    if laid.turners:
        pages = f"{cursor // laid.per_page + 1} / {math.ceil(len(menu.entries) / laid.per_page)}"
        frame.text(pages, left + width - 36, top + 12, 7, theme.MUTED, align="center")
        for turn in laid.turners:
            frame.sprite("ui:pointer", left + width - 36 + 18 * turn, top + 20, layer=Layer.SCREEN, flip=turn < 0)
    note = _clipped(menu.entries[cursor].note, 7 * scale, inner, 32 * scale)
    frame.text(note, x, top + height - (_NOTE - 4) * scale, 7 * scale, theme.MUTED, width=inner)
    entry = menu.entries[cursor]
    hints = [(key_name(game, Button.INTERACT), game.text("ui.choose"))] * bool(entry.choose)
    hints += [(key_name(game, "◀▶"), game.text("ui.change"))] * bool(entry.adjust and not entry.choose)
    hints += [(key_name(game, Button.PAUSE), game.text("ui.back"))] * menu.closable
    prompt_row(frame, hints, frame.width / 2, top + height + 6)


def draw_highlight(game: Game, frame: Frame, area: Rect) -> None:
    x, y, width, height = area
    y = glide(game, y)
    frame.rect(x, y + 1, width, height - 2, theme.PRIMARY)
    frame.rect(x, y + 1, 1, height - 2, theme.ACCENT)
    frame.sprite("ui:pointer", x + 7 + game.tick // 24 % 2, y + height // 2 + 4, layer=Layer.SCREEN)


def _draw_row(frame: Frame, entry: Entry, area: Rect, chosen: bool, scale: float) -> None:
    x, y, width, height = area
    size, line = 9 * scale, y + 3 * scale
    if entry.adjust and not entry.choose:
        taken = _STEPPER * scale
        middle = x + width - taken / 2
        if entry.level is not None:
            frame.rect(round(middle - taken / 2 + 16), y + height - 3, round(taken - 32), 1, theme.EDGE, 0.6)
            frame.rect(
                round(middle - taken / 2 + 16), y + height - 3, round((taken - 32) * entry.level), 1, theme.ACCENT
            )
        frame.text(fitted(entry.value, size, taken - 26), middle, line, size, entry.color, align="center")
        for offset, flip in ((taken - 6, True), (6, False)):
            at = (x + width - offset, y + height // 2 + 4)
            frame.sprite("ui:pointer", *at, layer=Layer.SCREEN, flip=flip, alpha=1 if chosen else 0.5)
    else:
        value = fitted(entry.value, size, width * 0.5)
        taken = text_width(value, size)
        frame.text(value, x + width - 6, line, size, entry.color, align="right")
    label = fitted(entry.label, size, width - 26 - taken)
    frame.text(label, x + 16, line, size, theme.ACCENT if chosen else theme.TEXT)


def menu_panel(name: str, describe: Callable[[Game], Menu]) -> Panel:
    return Panel(
        name, lambda game: tick_menu(game, describe(game)), lambda game, frame: draw_menu(game, frame, describe(game))
    )
