"""What the heart, the bag and the album share: a page with tabs, a grid of cards, and a side for the chosen one."""

from typing import NamedTuple

from threehearts import Button, Frame, Game
from threehearts_art import text_height
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.state import garden
from threehearts_ui import (
    Rect,
    box,
    clicked,
    confirmed,
    dim,
    draw_tab,
    key_name,
    move_cursor,
    nudged,
    open_menu,
    page_areas,
    prompt,
    theme,
)

_GAP = 4
PAGE = Rect(20, 34, 600, 304)
SIDE = Rect(436, 44, 174, 284)
TEXT_LEFT, TEXT_WIDTH = SIDE.left + 9, SIDE.width - 18
_TABS = (("edengo:bag", Button.BAG), ("edengo:heart", Button.HEART), ("edengo:album", Button.INVENTORY))
_TAB_AREAS = page_areas(Rect(28, 12, 88, 20), len(_TABS), columns=len(_TABS), gap=_GAP)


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
        if game.pressed(button) or (clicked(game, _TAB_AREAS) == index and panel != current):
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
    for (panel, button), area in zip(_TABS, _TAB_AREAS.values(), strict=True):
        label = game.text(panel.replace(":", "."))
        draw_tab(frame, area, label, chosen=panel == game.panels[-1], key=key_name(game, button))
    box(frame, *PAGE, ornate=True)
    box(frame, *SIDE, fill=theme.PRIMARY)
    prompt(frame, key_name(game, Button.PAUSE), game.text("ui.back"), 590, 343)
    if hint:
        prompt(frame, key_name(game, Button.INTERACT), hint, 490, 343)


def draw_card(frame: Frame, area: Rect, chosen: bool, fill: str = "#221a3a") -> None:
    box(frame, *area, edge=theme.ACCENT if chosen else "#3c2f6b", fill=theme.PRIMARY if chosen else fill)


class Column:
    """Paragraphs down the side of the page."""

    def __init__(self, frame: Frame, top: float) -> None:
        self._frame, self.y = frame, top

    def add(self, text: str, size: float = 7, color: str = theme.TEXT, *, bold: bool = False) -> None:
        if text and self.y + text_height(text, size, TEXT_WIDTH) <= SIDE.bottom:
            self._frame.text(text, TEXT_LEFT, self.y, size, color, width=TEXT_WIDTH, bold=bold)
            self.y += text_height(text, size, TEXT_WIDTH) + 4
