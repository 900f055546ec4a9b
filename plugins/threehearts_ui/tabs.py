"""A screen of tabs, each a list of things with the chosen one described beside it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from threehearts import Button, Frame, Game, Layer, Panel
from threehearts_art import Zoom, text_height, text_width
from threehearts_ui import theme
from threehearts_ui.assisting import assists
from threehearts_ui.cursor import Areas, confirmed, cursor_of, hovered, move_cursor, nudged, reset_cursor
from threehearts_ui.fitting import fit_text, shrunk
from threehearts_ui.rects import Rect, page_areas
from threehearts_ui.widgets import box, dim, key_name, prompt, prompt_row

_WIDTH, _HEIGHT = 540, 306
_ROW, _ROWS = 20, 11


@dataclass(frozen=True)
class Row:
    """One thing in a `TabbedList`."""

    id: str
    """A name by which your own code or a bot can find the row. It is never shown."""
    label: str
    """What the player reads."""
    value: str = ""
    """A few words at the right end of the row, such as a count or a price."""
    icon: str | None = None
    """The id of a sprite about 16 pixels square, which stands on its bottom edge."""
    color: str = theme.TEXT
    """The colour of the label."""
    stripe: str | None = None
    """A colour for a stripe down the row's left edge."""
    details: Callable[[], Sequence[tuple[str, str]]] = tuple
    """Returns the paragraphs to show beside the list while the row is chosen, each as its text and its colour."""
    choose: Callable[[], object] | None = None
    """It is called when the player confirms or clicks the row."""
    verb: str = ""
    """What the prompt under the list calls `choose`."""
    keys: Mapping[Button, Callable[[], object]] = field(default_factory=dict)
    """Other buttons that act on the row, each with what it calls."""
    keys_verb: str = ""
    """What the prompt under the list calls `keys`."""


class Tab(NamedTuple):
    """One page of a `TabbedList`."""

    label: str
    """The word on the tab."""
    rows: Callable[[], Sequence[Row]]
    """Returns its rows. It is called only while the tab is open."""


@dataclass(frozen=True)
class TabbedList:
    """A screen such as an inventory or a shop. Like a `Menu`, it is described afresh on every tick."""

    title: str
    """The heading."""
    tabs: Sequence[Tab]
    """At least one tab."""
    chosen: int = 0
    """The index of the open tab. Keep it in your own state."""
    turn: Callable[[int], object] | None = None
    """It is called with the index of the tab that the player turns to. A list with one tab needs none."""
    summary: str = ""
    """A line to the right of the heading."""
    total: tuple[str, int] | None = None
    """A sprite's id and a number for the top right corner, such as a coin and the player's money."""
    empty: str = ""
    """What a tab with no rows says."""
    closed_by: Sequence[Button | str] = ()
    """Controls that close the screen besides Pause, such as the one that opened it."""

    def rows(self) -> Sequence[Row]:
        """The rows of the open tab."""
        return self.tabs[self.chosen % len(self.tabs)].rows()


def clicked(game: Game, areas: Areas) -> int | None:
    """The index of the area that the mouse clicked on this tick, if it clicked one."""
    return hovered(game, areas) if game.pressed(Button.CLICK) else None


def draw_tab(frame: Frame, area: Rect, label: str, *, chosen: bool, key: str = "", scale: float = 1) -> None:
    """Draw one tab, for a screen that you lay out yourself. `key`, from `key_name`, is the key that turns to it.

    `scale` is the player's text size, which a tab with a key knows already.
    """
    box(frame, *area, edge=theme.ACCENT if chosen else theme.PRIMARY, fill=theme.PRIMARY if chosen else theme.PANEL)
    x, y = area.middle
    if key:
        prompt(frame, key, label, x, y - 6 * getattr(key, "scale", 1), widest=area.width - 6)
    else:
        color = theme.ACCENT if chosen else theme.MUTED
        fit_text(frame, label, x, y - 5 * scale, 8 * scale, color, width=area.width - 4, align="center")


def tabbed_panel(name: str, describe: Callable[[Game], TabbedList]) -> Panel:
    """A panel for `add_panels` that shows the list which `describe` returns, and answers to keys, pad and mouse."""
    return Panel(
        name, lambda game: _tick(game, describe(game)), lambda game, frame: draw_tabbed(game, frame, describe(game))
    )


class _Layout(NamedTuple):
    page: Rect
    tabs: dict[int, Rect]
    listing: Rect
    zoom: Zoom  # The areas are in its units.

    def rows(self, count: int, cursor: int) -> dict[int, Rect]:
        return page_areas(self.listing._replace(height=_ROW), count, rows=_ROWS, cursor=cursor)


def _layout(game: Game, screen: TabbedList) -> _Layout:
    zoom, count = Zoom(game.about.view), len(screen.tabs)
    page = Rect((zoom.width - _WIDTH) // 2, (zoom.height - _HEIGHT) // 2 - 5, _WIDTH, _HEIGHT)
    first_tab = Rect(page.left + 10, page.top + 30, (_WIDTH - 20) // count - 2, 18)
    listing = Rect(page.left + 10, page.top + 56, _WIDTH // 2, _ROWS * _ROW)
    return _Layout(page, page_areas(first_tab, count, columns=count, gap=2), listing, zoom)


def _tick(game: Game, screen: TabbedList) -> None:
    if any(game.pressed(button) for button in (Button.PAUSE, *screen.closed_by)):
        game.shell.play("ui:back")
        game.close()
        return
    laid, (sideways, step) = _layout(game, screen), nudged(game)
    if (tab := clicked(game, laid.zoom.to_view(laid.tabs))) is None:
        tab = (screen.chosen + sideways) % len(screen.tabs)
    if tab != screen.chosen and screen.turn:
        reset_cursor(game, game.panels[-1])
        game.shell.play("ui:move")
        screen.turn(tab)
    elif rows := screen.rows():
        areas = laid.zoom.to_view(laid.rows(len(rows), cursor_of(game)))
        row = rows[move_cursor(game, len(rows), step, areas)]
        pressed = (action for button, action in row.keys.items() if game.pressed(button))
        if action := row.choose if confirmed(game, areas) else next(pressed, None):
            game.shell.play("ui:confirm")
            action()


def draw_tabbed(game: Game, frame: Frame, screen: TabbedList, panel: str | None = None) -> None:
    """Draw a list with the cursor of that panel, or else of the topmost. A question can so be drawn over its list."""
    with Zoom.page(frame) as page:
        _draw(game, page, screen, panel)


def _draw(game: Game, frame: Frame, screen: TabbedList, panel: str | None) -> None:
    laid, rows, scale = _layout(game, screen), screen.rows(), assists(game).text_scale
    page = laid.page
    dim(frame)
    _draw_heading(frame, screen, page, scale)
    for index, area in laid.tabs.items():
        draw_tab(frame, area, screen.tabs[index].label, chosen=index == screen.chosen % len(screen.tabs), scale=scale)
    hints = [(key_name(game, "MOVE"), game.text("ui.browse")), (key_name(game, Button.PAUSE), game.text("ui.back"))]
    if rows:
        cursor = min(cursor_of(game, panel), len(rows) - 1)
        row, left = rows[cursor], laid.listing.right + 20
        # `Play.choose` clicks the last of the largest matching labels, which must be the row and not its heading.
        _draw_details(frame, row, Rect(left, laid.listing.top, page.right - 14 - left, page.height - 60), scale)
        _draw_rows(frame, laid, rows, cursor, scale)
        hints[1:1] = [(key_name(game, Button.INTERACT), row.verb)] * bool(row.choose)
        hints[1:1] = [(" ".join(key_name(game, key) for key in row.keys), row.keys_verb)] * bool(row.keys)
    else:
        x, y = page.middle
        fit_text(frame, screen.empty, x, y - 7, 9 * scale, theme.MUTED, width=_WIDTH - 24, height=80, align="center")
    prompt_row(frame, hints, page.middle.x, page.bottom + 8)


def _draw_heading(frame: Frame, screen: TabbedList, page: Rect, scale: float) -> None:
    box(frame, *page, ornate=True)
    left, right, y = page.left + 12, page.right - (84 if screen.total else 12), page.top + 17
    title = min(text_width(screen.title, 12 * scale) + 1, (right - left) / 2 if screen.summary else right - left)
    fit_text(frame, screen.title, left, y - 9 * scale, 12 * scale, theme.ACCENT, width=title, bold=True)
    room = right - left - title - 10
    fit_text(frame, screen.summary, right, y - 5 * scale, 8 * scale, theme.MUTED, width=max(1, room), align="right")
    if screen.total:
        icon, number = screen.total
        at = page.right - 26, y - 6 * scale
        fit_text(frame, str(number), *at, 9 * scale, theme.ACCENT, width=54, align="right", bold=True)
        frame.sprite(icon, page.right - 17, page.top + 21, layer=Layer.SCREEN)


def _draw_rows(frame: Frame, laid: _Layout, rows: Sequence[Row], cursor: int, scale: float) -> None:
    areas = laid.rows(len(rows), cursor)
    for index, (x, y, width, height) in areas.items():
        row = rows[index]
        if index == cursor:
            frame.rect(x, y, width, height - 1, theme.PRIMARY)
            frame.sprite("ui:pointer", x + 6, y + 13, layer=Layer.SCREEN)
        if row.stripe:
            frame.rect(x - 3, y + 1, 2, height - 3, row.stripe)
        if row.icon:
            frame.sprite(row.icon, x + 21, y + 17, layer=Layer.SCREEN)
        taken = min(width / 3, text_width(row.value, 8 * scale) + 1)
        fit_text(frame, row.label, x + 34, y + 10 - 6 * scale, 9 * scale, row.color, width=width - 44 - taken)
        fit_text(
            frame, row.value, x + width - 5, y + 10 - 5 * scale, 8 * scale, theme.MUTED, width=taken, align="right"
        )
    if len(rows) > len(areas):
        place = f"{cursor + 1} / {len(rows)}"
        frame.text(place, laid.listing.middle.x, laid.listing.bottom + 8, 7 * scale, theme.MUTED, align="center")


def _draw_details(frame: Frame, row: Row, area: Rect, scale: float) -> None:
    left, top, width, height = area
    frame.rect(left - 11, top, 1, height - 8, theme.TRIM)
    indent = 40 if row.icon else 0
    if row.icon:
        frame.sprite(row.icon, left + 16, top + 32, layer=Layer.SCREEN, scale=(2, 2))
    fit_text(frame, row.label, left + indent, top + 6, 9 * scale, row.color, width=width - indent, height=35, bold=True)
    details, y = row.details(), top + 42
    size = shrunk(8 * scale, lambda size: sum(text_height(text, size, width) + 2 for text, _ in details) <= height - 42)
    for text, color in details:
        if y + size < area.bottom:
            fit_text(frame, text, left, y, size, color, width=width, height=area.bottom - y)
        y += text_height(text, size, width) + 2
