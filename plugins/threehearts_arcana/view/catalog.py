"""A screen of tabs, each a list of things with the chosen one described beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from threehearts import VIEW_WIDTH, Button, Frame, Game, Layer, Panel
from threehearts_arcana.state import ArcanaState
from threehearts_art import text_height
from threehearts_ui import (
    Entry,
    Menu,
    assists,
    box,
    confirmed,
    cursor_of,
    dim,
    draw_menu,
    fitted,
    hovered,
    key_name,
    move_cursor,
    nudged,
    open_menu,
    prompt_row,
    reset_cursor,
    theme,
    tick_menu,
)

_LEFT, _TOP, _WIDTH, _HEIGHT = 50, 22, VIEW_WIDTH - 100, 306
_ROW, _ROWS, _LIST_WIDTH = 20, 11, 270
_BODY = _TOP + 56
Area = tuple[float, float, float, float]


@dataclass(frozen=True)
class Row:
    id: str
    icon: str | None
    label: str
    value: str = ""
    color: str = theme.TEXT
    details: Callable[[], Sequence[tuple[str, str]]] = tuple  # paragraphs, each with its colour
    stripe: str | None = None  # A colour down its left edge.
    verb: str = ""
    choose: Callable[[], object] | None = None
    keys: dict[Button, Callable[[], object]] = field(default_factory=dict)
    keys_verb: str = ""
    question: str = ""  # Asked before `choose`, for what cannot be undone.


@dataclass(frozen=True)
class Catalog:
    title: str
    tabs: Sequence[tuple[str, Callable[[], Sequence[Row]]]]
    summary: str = ""

    def rows(self, game: Game) -> Sequence[Row]:
        return self.tabs[game.state(ArcanaState).tab % len(self.tabs)][1]()


def catalog_panel(name: str, describe: Callable[[Game], Catalog]) -> Panel:
    return Panel(
        name,
        lambda game: _tick(game, describe(game)),
        lambda game, frame: _draw(game, frame, describe(game), cursor_of(game)),
    )


def _tab_area(index: int, count: int) -> Area:
    width = (_WIDTH - 20) // count
    return _LEFT + 10 + index * width, _TOP + 30, width - 2, 18


def _row_areas(count: int, cursor: int) -> dict[int, Area]:
    first = min(cursor, count - 1) // _ROWS * _ROWS
    return {
        index: (_LEFT + 10, _BODY + (index - first) * _ROW, _LIST_WIDTH, _ROW)
        for index in range(first, min(count, first + _ROWS))
    }


def _tick(game: Game, catalog: Catalog) -> None:
    if game.pressed(Button.PAUSE) or game.pressed(Button.INVENTORY):
        game.shell.play("ui:back")
        game.close()
        return
    state, count, (sideways, step) = game.state(ArcanaState), len(catalog.tabs), nudged(game)
    tab_areas = {index: _tab_area(index, count) for index in range(count)}
    clicked = hovered(game, tab_areas) if game.pressed(Button.CLICK) else None
    tab = (state.tab + sideways) % count if clicked is None else clicked
    if tab != state.tab:
        state.tab = tab
        reset_cursor(game, game.panels[-1])
        game.shell.play("ui:move")
    elif rows := catalog.rows(game):
        areas = _row_areas(len(rows), cursor_of(game))
        row = rows[move_cursor(game, len(rows), step, areas)]
        action = (
            row.choose
            if confirmed(game, areas)
            else next((do for key, do in row.keys.items() if game.pressed(key)), None)
        )
        if action:
            game.shell.play("ui:confirm")
            if action is row.choose and row.question:
                state.asked_about = row.id
                open_menu(game, f"{game.panels[-1]}_question")
            else:
                action()


def question_panel(name: str, describe: Callable[[Game], Catalog]) -> Panel:
    """Goes with the catalogue of that name. "Back" comes first, so that hurried presses spend nothing."""

    def menu(game: Game) -> Menu:
        entries = [Entry(game.text("ui.back"), game.close)]
        row = next((row for row in describe(game).rows(game) if row.id == game.state(ArcanaState).asked_about), None)
        if row is None or (choose := row.choose) is None:
            return Menu("", entries)

        def agree() -> None:
            game.close()
            choose()

        return Menu(row.label, [*entries, Entry(row.verb, agree)], row.question, width=260, body_lines=1)

    def draw(game: Game, frame: Frame) -> None:
        _draw(game, frame, describe(game), cursor_of(game, f"arcana:{name}"))
        draw_menu(game, frame, menu(game))

    return Panel(f"{name}_question", lambda game: tick_menu(game, menu(game)), draw)


def _draw(game: Game, frame: Frame, catalog: Catalog, cursor: int) -> None:
    state, rows = game.state(ArcanaState), catalog.rows(game)
    dim(frame)
    box(frame, _LEFT, _TOP, _WIDTH, _HEIGHT, ornate=True)
    frame.text(catalog.title, _LEFT + 12, _TOP + 8, 12, theme.ACCENT, bold=True)
    frame.text(catalog.summary, _LEFT + _WIDTH - 84, _TOP + 12, 8, theme.MUTED, align="right")
    frame.text(str(state.gold), _LEFT + _WIDTH - 26, _TOP + 11, 9, theme.ACCENT, align="right", bold=True)
    frame.sprite("arcana:icon_gold", _LEFT + _WIDTH - 17, _TOP + 21, layer=Layer.SCREEN)
    for index, (name, _) in enumerate(catalog.tabs):
        area, chosen = _tab_area(index, len(catalog.tabs)), index == state.tab % len(catalog.tabs)
        box(frame, *area, edge=theme.ACCENT if chosen else theme.PRIMARY, fill=theme.PRIMARY if chosen else theme.PANEL)
        frame.text(name, area[0] + area[2] / 2, area[1] + 4, 8, theme.ACCENT if chosen else theme.MUTED, align="center")
    hints = [(key_name(game, "MOVE"), game.text("ui.browse")), (key_name(game, Button.PAUSE), game.text("ui.back"))]
    if rows:
        cursor = min(cursor, len(rows) - 1)
        _draw_rows(frame, rows, cursor, assists(game).text_scale)
        row = rows[cursor]
        _draw_details(frame, row, assists(game).text_scale)
        hints[1:1] = [(key_name(game, Button.INTERACT), row.verb)] * bool(row.choose)
        hints[1:1] = [(" ".join(key_name(game, key) for key in row.keys), row.keys_verb)] * bool(row.keys)
    else:
        frame.text(game.text("arcana.nothing_here"), VIEW_WIDTH / 2, _BODY + 90, 9, theme.MUTED, align="center")
    prompt_row(frame, hints, VIEW_WIDTH / 2, _TOP + _HEIGHT + 8)


def _draw_rows(frame: Frame, rows: Sequence[Row], cursor: int, scale: float) -> None:
    for index, (x, y, width, height) in _row_areas(len(rows), cursor).items():
        row = rows[index]
        if index == cursor:
            frame.rect(x, y, width, height - 1, theme.PRIMARY)
            frame.sprite("ui:pointer", x + 6, y + 13, layer=Layer.SCREEN)
        if row.stripe:
            frame.rect(x - 3, y + 1, 2, height - 3, row.stripe)
        if row.icon:
            frame.sprite(row.icon, x + 21, y + 17, layer=Layer.SCREEN)
        frame.text(fitted(row.label, 9 * scale, width - 96), x + 34, y + 10 - 6 * scale, 9 * scale, row.color)
        frame.text(row.value, x + width - 5, y + 5, 8, theme.MUTED, align="right")
    if len(rows) > _ROWS:
        frame.text(
            f"{cursor + 1} / {len(rows)}",
            _LEFT + 10 + _LIST_WIDTH / 2,
            _BODY + _ROWS * _ROW + 8,
            7,
            theme.MUTED,
            align="center",
        )


def _draw_details(frame: Frame, row: Row, scale: float) -> None:
    left, width = _LEFT + _LIST_WIDTH + 30, _WIDTH - _LIST_WIDTH - 44
    frame.rect(left - 11, _BODY, 1, _HEIGHT - 68, theme.TRIM)
    indent = 40 if row.icon else 0
    if row.icon:
        frame.sprite(row.icon, left + 16, _BODY + 32, layer=Layer.SCREEN, scale=(2, 2))
    frame.text(row.label, left + indent, _BODY + 6, 10, row.color, width=width - indent, bold=True)
    y: float = _BODY + 42
    details, size = row.details(), 8 * scale
    if y + sum(text_height(text, size, width) + 2 for text, _ in details) > _TOP + _HEIGHT - 4:
        size = 8
    for text, color in details:
        frame.text(text, left, y, size, color, width=width)
        y += text_height(text, size, width) + 2
