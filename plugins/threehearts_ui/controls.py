"""The table of controls. It only asks the devices to listen: the press that is bound never reaches the game."""

from functools import partial

from threehearts import DIRECTIONS, Frame, Game
from threehearts_art import Zoom
from threehearts_ui import theme
from threehearts_ui.cursor import cursor_of, open_menu, pointed
from threehearts_ui.fitting import fitted
from threehearts_ui.menu import Entry, Layout, Menu, draw_menu, layout, tick_menu
from threehearts_ui.options import page_entries
from threehearts_ui.rects import Rect, page_areas
from threehearts_ui.state import UiState
from threehearts_ui.widgets import box

_COLUMNS = ("ui.bind.key", "ui.bind.other", "ui.bind.pad")
_PAD = 2
_CELL = 76


def _menu(game: Game) -> Menu:
    state = game.state(UiState)

    def change_column(step: int) -> None:
        state.column = (state.column + step) % len(_COLUMNS)

    entries = [
        Entry(_name(game, action), partial(_listen, game, action), adjust=change_column, note=_note(game, action))
        for action in game.controls
    ]
    entries += page_entries(game, "controls")
    entries += [Entry(game.text("ui.bind.reset"), partial(open_menu, game, "ui:reset_controls"))]
    return Menu(game.text("ui.controls"), [*entries, Entry(game.text("ui.back"), game.close)], width=420, body_lines=1)


def _name(game: Game, action: str) -> str:
    return game.controls[action].name


def _note(game: Game, action: str) -> str:
    controls = game.shell.devices
    if controls.listening:
        return game.text("ui.bind.listen_pad" if controls.listening[1] == _PAD else "ui.bind.listen_key")
    for (clashing, slot), other in controls.clashes.items():
        if clashing == action:
            return game.text("ui.bind.clash", key=controls.bound[action, slot], action=_name(game, other))
    has_a_key = any((action, slot) in controls.bound for slot in range(_PAD))
    return game.text("ui.bind.about" if has_a_key else "ui.bind.unbound")


def _listen(game: Game, action: str) -> None:
    if game.shell.interactive:
        game.shell.devices.listening = (action, game.state(UiState).column % len(_COLUMNS))


def _cells(laid: Layout, row: Rect) -> dict[int, Rect]:
    (x, y, width, height), cell = row, round(_CELL * laid.scale)
    return page_areas(Rect(x + width - len(_COLUMNS) * cell, y, cell, height), len(_COLUMNS), columns=len(_COLUMNS))


def tick_controls(game: Game) -> None:
    menu = _menu(game)
    laid = layout(game, menu)
    row = pointed(game, laid.zoom.to_view(laid.rows))
    if (
        row is not None
        and row < len(game.controls)
        and (column := pointed(game, laid.zoom.to_view(_cells(laid, laid.rows[row])))) is not None
    ):
        game.state(UiState).column = column
    tick_menu(game, menu)


def draw_controls(game: Game, frame: Frame) -> None:
    with Zoom.page(frame) as page:
        _draw_controls(game, page)


def _draw_controls(game: Game, frame: Frame) -> None:
    menu, controls = _menu(game), game.shell.devices
    laid = layout(game, menu)
    size = 8 * laid.scale
    draw_menu(game, frame, menu)
    for index, row in laid.rows.items():
        for column, (x, y, width, height) in _cells(laid, row).items() if index < len(game.controls) else ():
            slot, middle = (list(game.controls)[index], column), x + width / 2
            if index == min(laid.rows):
                frame.text(game.text(_COLUMNS[column]), middle, y - 15 * laid.scale, size, theme.MUTED, align="center")
            stick = column == _PAD and slot[0] in DIRECTIONS
            text = controls.bound.get(slot, game.text("display.left_stick") if stick and controls.bound else "-")
            color = theme.TEXT if slot in controls.bound else theme.MUTED
            if slot == controls.listening:
                text, color = game.text("ui.bind.press"), theme.ACCENT
            elif slot in controls.clashes:
                text, color = f"! {text}", theme.DANGER
            if (index, column) == (cursor_of(game), game.state(UiState).column):
                box(frame, x + 2, y + 1, width - 4, height - 2, edge=theme.ACCENT)
            frame.text(fitted(text, size, width - 8), middle, y + 3.5 * laid.scale, size, color, align="center")


def reset_menu(game: Game) -> Menu:
    def reset() -> None:
        game.shell.devices.wants_reset = game.shell.interactive
        game.close()

    entries = [Entry(game.text("ui.back"), game.close), Entry(game.text("ui.bind.reset.yes"), reset)]
    return Menu(game.text("ui.bind.reset"), entries, game.text("ui.bind.reset.about"), width=300, body_lines=2)
