"""Widgets and menus. They answer to the same input records as the game, so bots and recordings pass through them."""

from threehearts_ui import theme
from threehearts_ui.menu import (
    Entry,
    Menu,
    confirmed,
    cursor_of,
    draw_menu,
    fitted,
    hovered,
    menu_panel,
    move_cursor,
    nudged,
    open_menu,
    reset_cursor,
    tick_menu,
)
from threehearts_ui.widgets import bar, box, control_name, dim, key_name, keycap, prompt

__all__ = [
    "Entry",
    "Menu",
    "bar",
    "box",
    "confirmed",
    "control_name",
    "cursor_of",
    "dim",
    "draw_menu",
    "fitted",
    "hovered",
    "key_name",
    "keycap",
    "menu_panel",
    "move_cursor",
    "nudged",
    "open_menu",
    "prompt",
    "reset_cursor",
    "theme",
    "tick_menu",
]
