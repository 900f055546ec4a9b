"""A list of choices, for keys, pad and mouse alike. A menu is described afresh each tick; only its cursor is state."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from threehearts import Button, Frame, Game, Layer, Panel
from threehearts_art import Zoom, text_width
from threehearts_ui import theme
from threehearts_ui.assisting import assists
from threehearts_ui.cursor import confirmed, cursor_of, hovered, move_cursor, nudged
from threehearts_ui.fitting import fit_text, fitting_size
from threehearts_ui.rects import Rect, page_areas
from threehearts_ui.state import UiState
from threehearts_ui.transitions import glide
from threehearts_ui.widgets import box, dim, key_name, prompt_row

ROW = 18
MOST_ROWS = 14
_STEPPER = 130  # The width of "< value >". Its left half steps back.
_TITLE, _MARGIN, _NOTE, _HINTS = 34, 14, 40, 30


@dataclass(frozen=True)
class Entry:
    """One row of a `Menu`."""

    label: str
    """What the player reads."""
    choose: Callable[[], object] | None = None
    """It is called when the player confirms or clicks the row."""
    value: str = ""
    """A few words at the right end of the row."""
    adjust: Callable[[int], object] | None = None
    """It is called with -1 when the player presses left on the row, and with 1 for right."""
    note: str = ""
    """A sentence that shows under the list while the cursor is on the row."""
    color: str = theme.TEXT
    """The colour of `value`."""
    level: float | None = None
    """A share from 0 to 1, which is drawn as a gauge. With it, holding left or right repeats."""


@dataclass(frozen=True)
class Menu:
    """A list of choices in a box. Describe it afresh on every tick, since only its cursor is kept."""

    title: str
    """The heading."""
    entries: Sequence[Entry]
    """Its rows, of which there must be at least one. Many rows are split into pages."""
    body: str = ""
    """A text above the rows. It needs `body_lines`."""
    width: int = 220
    """How wide it is over a view of 640 by 360. It grows and shrinks with the view."""
    closable: bool = True
    """Whether Pause closes it."""
    body_lines: int = 0
    """How many lines to keep for `body`. It is given, because the rules never measure text."""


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
    areas = page_areas(Rect(left + 8, top + head, width - 16, row), count, rows=rows, cursor=cursor_of(game))
    turners = {-1: Rect(left + width - 62, top + 8, 26, 18), 1: Rect(left + width - 36, top + 8, 26, 18)}
    return Layout(Rect(left, top, width, height), areas, rows, scale, turners if rows < count else {}, zoom)


def tick_menu(game: Game, menu: Menu) -> None:
    """Let a menu answer to this tick's input, in a panel's `tick`."""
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


def draw_menu(game: Game, frame: Frame, menu: Menu) -> None:
    """Draw a menu in the middle of the dimmed view, in a panel's `draw`."""
    with Zoom.page(frame) as page:
        _draw_menu(game, page, menu)


def _draw_menu(game: Game, frame: Frame, menu: Menu) -> None:
    cursor, laid = min(cursor_of(game), len(menu.entries) - 1), layout(game, menu)
    (left, top, width, height), scale = laid.box, laid.scale
    inner, x = width - 2 * _MARGIN * scale, left + _MARGIN * scale
    dim(frame)
    box(frame, left, top, width, height, ornate=True)
    room, middle = width - 128 if laid.turners else inner, frame.width / 2
    fit_text(
        frame, menu.title, middle, top + 9 * scale, 12 * scale, theme.ACCENT, width=room, align="center", bold=True
    )
    frame.rect(round(x), top + round((_TITLE - 6) * scale), round(inner), 1, theme.TRIM)
    fit_text(
        frame, menu.body, x, top + _TITLE * scale, 8 * scale, width=inner, height=max(1, menu.body_lines) * 12 * scale
    )
    draw_highlight(game, frame, laid.rows[cursor])
    for index, area in laid.rows.items():
        _draw_row(frame, menu.entries[index], area, index == cursor, scale)
    if laid.turners:
        pages = f"{cursor // laid.per_page + 1} / {math.ceil(len(menu.entries) / laid.per_page)}"
        frame.text(pages, left + width - 36, top + 12, 7, theme.MUTED, align="center")
        for turn in laid.turners:
            frame.sprite("ui:pointer", left + width - 36 + 18 * turn, top + 20, layer=Layer.SCREEN, flip=turn < 0)
    entry, y = menu.entries[cursor], top + height - (_NOTE - 4) * scale
    fit_text(frame, entry.note, x, y, 7 * scale, theme.MUTED, width=inner, height=32 * scale)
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
        fit_text(frame, entry.value, middle, line, size, entry.color, width=taken - 26, align="center")
        for offset, flip in ((taken - 6, True), (6, False)):
            at = (x + width - offset, y + height // 2 + 4)
            frame.sprite("ui:pointer", *at, layer=Layer.SCREEN, flip=flip, alpha=1 if chosen else 0.5)
    else:
        room = max(width / 2, width - 26 - text_width(entry.label, size))
        taken = min(room, text_width(entry.value, fitting_size(entry.value, size, room)))
        fit_text(frame, entry.value, x + width - 6, line, size, entry.color, width=room, align="right")
    fit_text(frame, entry.label, x + 16, line, size, theme.ACCENT if chosen else theme.TEXT, width=width - 26 - taken)


def menu_panel(name: str, describe: Callable[[Game], Menu]) -> Panel:
    """A panel for `add_panels` that shows the menu which `describe` returns."""
    return Panel(
        name, lambda game: tick_menu(game, describe(game)), lambda game, frame: draw_menu(game, frame, describe(game))
    )
