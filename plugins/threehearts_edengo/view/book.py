"""What the heart, the bag and the album share: a page with tabs, a grid of cards, and a side for the chosen one."""

from collections.abc import Callable
from typing import NamedTuple

from threehearts import Button, Frame, Game
from threehearts_art import text_height, text_width
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.rules.readings import name_and_reading, with_readings
from threehearts_edengo.state import garden
from threehearts_ui import (
    Rect,
    assists,
    box,
    clicked,
    confirmed,
    dim,
    draw_tab,
    fit_text,
    fitting_size,
    key_name,
    move_cursor,
    nudged,
    open_menu,
    page_areas,
    prompt,
    prompt_width,
    shrunk,
    theme,
)

_GAP = 4
PAGE = Rect(20, 34, 600, 304)
SIDE = Rect(436, 44, 174, 284)
TEXT_LEFT, TEXT_WIDTH = SIDE.left + 9, SIDE.width - 18
_TABS: tuple[tuple[str, Button | str], ...] = (
    ("edengo:bag", Button.BAG),
    ("edengo:heart", Button.HEART),
    ("edengo:album", Button.INVENTORY),
    ("edengo:finds", "edengo:finds"),
)
_SIDE_SIZE = 7


def _tab_areas(game: Game) -> dict[int, Rect]:
    return page_areas(Rect(28, 12, round(88 * assists(game).text_scale), 20), len(_TABS), columns=len(_TABS), gap=_GAP)


class Cards(NamedTuple):
    total: int
    columns: int
    rows: int
    width: float
    height: float

    def areas(self, cursor: int) -> dict[int, Rect]:
        """Of the cards on the cursor's page."""
        first = Rect(30, 44, self.width - _GAP, self.height - _GAP)
        return page_areas(first, self.total, columns=self.columns, rows=self.rows, gap=_GAP, cursor=cursor)


def open_on_key(game: Game) -> None:
    """The heart opens in every realm, so that a lion can be called there."""
    if game.paused or not game.input.buttons:
        return
    in_garden = region_here(game) is not None
    for panel, button in _TABS:
        if game.pressed(button) and (in_garden or (button is Button.HEART and garden(game).lions)):
            game.shell.play("edengo:page")
            open_menu(game, panel)


def turn(game: Game, cards: Cards, cursor: int) -> int | None:
    """Handles the keys that all pages share. Returns the card that was confirmed, if one was."""
    current = game.panels[-1]
    for index, (panel, button) in enumerate(_TABS):
        if game.pressed(button) or (clicked(game, _tab_areas(game)) == index and panel != current):
            game.shell.play("edengo:page")
            game.close()
            if panel != current:
                open_menu(game, panel)
            return None
    if game.pressed(Button.PAUSE):
        game.shell.play("ui:back")
        game.close()
        return None
    sideways, down = nudged(game)
    areas = cards.areas(cursor)
    cursor = move_cursor(game, cards.total, sideways + down * cards.columns, areas)
    return cursor if confirmed(game, areas) else None


def draw_page(game: Game, frame: Frame, hint: str = "") -> None:
    dim(frame, 0.7)
    for (panel, button), area in zip(_TABS, _tab_areas(game).values(), strict=True):
        label = game.text(panel.replace(":", "."))
        draw_tab(frame, area, label, chosen=panel == game.panels[-1], key=key_name(game, button))
    box(frame, *PAGE, ornate=True)
    box(frame, *SIDE, fill=theme.PRIMARY)
    back, act = (key_name(game, Button.PAUSE), game.text("ui.back")), (key_name(game, Button.INTERACT), hint)
    middle = min(590, frame.width - 4 - prompt_width(*back) / 2)
    prompt(frame, *back, middle, 343)
    if hint:
        prompt(frame, *act, min(490, middle - (prompt_width(*back) + prompt_width(*act)) / 2 - 12), 343)


def draw_card(frame: Frame, area: Rect, chosen: bool, fill: str = "#221a3a") -> None:
    box(frame, *area, edge=theme.ACCENT if chosen else "#3c2f6b", fill=theme.PRIMARY if chosen else fill)


def draw_name(game: Game, frame: Frame, name: str, card: Rect, top: float, color: str = theme.TEXT) -> None:
    """Near the foot of a card, over its reading if it has one. A name too long for one row takes two small ones."""
    size, width, middle = 7 * assists(game).text_scale, card.width - 2, card.middle.x
    hangul, reading = name_and_reading(name)
    if reading:
        small = size * 6 / 7
        for text, y in ((hangul, card.bottom - 2 - small * 2.5), (reading, card.bottom - 2 - small * 1.25)):
            fit_text(frame, text, middle, y, small, color, width=width, align="center")
    elif text_width(name, fitting_size(name, size, width)) <= width:
        fit_text(frame, name, middle, top + 5 - size * 5 / 7, size, color, width=width, align="center")
    else:
        fit_text(frame, name, middle, card.bottom - 16, size, color, width=width, height=15, align="center")


class Column:
    """Paragraphs down the side of the page. They are all drawn as large as lets the last of them fit."""

    def __init__(self, game: Game, frame: Frame, top: float) -> None:
        self._game, self._frame, self._top, self._scale = game, frame, top, assists(game).text_scale
        self._parts: list[tuple[Callable[[float], float], Callable[[float, float], object]]] = []

    def add(self, text: str, size: float = _SIDE_SIZE, color: str = theme.TEXT, *, bold: bool = False) -> None:
        text = with_readings(self._game, text)

        def write(y: float, scale: float) -> None:
            room = SIDE.bottom - y
            fit_text(self._frame, text, TEXT_LEFT, y, size * scale, color, width=TEXT_WIDTH, height=room, bold=bold)

        if text:
            self._parts.append(
                (lambda scale: text_height(text, size * scale, TEXT_WIDTH) + _GAP * min(1, scale), write)
            )

    def add_picture(self, height: float, draw: Callable[[float], object]) -> None:
        """`draw` is given its top."""
        self._parts.append((lambda scale: height, lambda y, scale: draw(y)))

    def draw(self) -> None:
        def fits(size: float) -> bool:
            return self._top + sum(height(size / _SIDE_SIZE) for height, _ in self._parts) <= SIDE.bottom + 2

        y, scale = self._top, shrunk(_SIDE_SIZE * self._scale, fits) / _SIDE_SIZE
        for height, draw in self._parts:
            if y + _SIDE_SIZE < SIDE.bottom:
                draw(y, scale)
            y += height(scale)
