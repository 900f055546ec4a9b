"""Widgets and menus. They answer to the same input records as the game, so bots and recordings pass through them."""

from threehearts_ui import theme
from threehearts_ui.assisting import Assists, assists
from threehearts_ui.cards import Card, CardList, CardRow
from threehearts_ui.cursor import confirmed, cursor_of, hovered, move_cursor, nudged, open_menu, reset_cursor
from threehearts_ui.enlarging import enlarged, enlarged_area
from threehearts_ui.fitting import clipped, fit_text, fitted, fitting_size, shrunk
from threehearts_ui.menu import Entry, Menu, draw_menu, menu_panel, tick_menu
from threehearts_ui.pages import CardPage, TypingPage
from threehearts_ui.plates import draw_toast, hint_plate, toast_size
from threehearts_ui.questions import ask_about_code
from threehearts_ui.rects import Rect, page_areas
from threehearts_ui.tabs import Row, Tab, TabbedList, clicked, draw_tab, draw_tabbed, tabbed_panel
from threehearts_ui.widgets import bar, box, control_name, dim, key_name, keycap, prompt, prompt_row, prompt_width

__all__ = [
    "Assists",
    "Card",
    "CardList",
    "CardPage",
    "CardRow",
    "Entry",
    "Menu",
    "Rect",
    "Row",
    "Tab",
    "TabbedList",
    "TypingPage",
    "ask_about_code",
    "assists",
    "bar",
    "box",
    "clicked",
    "clipped",
    "confirmed",
    "control_name",
    "cursor_of",
    "dim",
    "draw_menu",
    "draw_tab",
    "draw_tabbed",
    "draw_toast",
    "enlarged",
    "enlarged_area",
    "fit_text",
    "fitted",
    "fitting_size",
    "hint_plate",
    "hovered",
    "key_name",
    "keycap",
    "menu_panel",
    "move_cursor",
    "nudged",
    "open_menu",
    "page_areas",
    "prompt",
    "prompt_row",
    "prompt_width",
    "reset_cursor",
    "shrunk",
    "tabbed_panel",
    "theme",
    "tick_menu",
    "toast_size",
]
