"""The title screen's menu, and the credits."""

from functools import partial

from threehearts import Button, Frame, Game, Layer, Profiles, Wish
from threehearts_art import Zoom
from threehearts_ui import theme
from threehearts_ui.assisting import assists
from threehearts_ui.cursor import confirmed, cursor_of, move_cursor, nudged, open_menu
from threehearts_ui.fitting import fit_text
from threehearts_ui.menu import Entry, Menu
from threehearts_ui.modscreen import open_mod_screen
from threehearts_ui.profiles import about
from threehearts_ui.questions import WishToMatch
from threehearts_ui.rects import Rect, page_areas
from threehearts_ui.title_art import LEFT, draw_heading, heading_bottom
from threehearts_ui.transitions import glide
from threehearts_ui.widgets import key_name, prompt_row

PANEL = "ui:title"
_UNDER_HEADING, _WIDTH, _ROW = 44, 130, 19
_FADE_STEPS = 13


def _entries(game: Game) -> list[Entry]:
    profiles = game.shell.find(Profiles)
    begun = profiles is not None and profiles.waiting.tick > 0
    return [
        Entry(
            game.text("ui.continue" if begun else "ui.begin"),
            partial(game.shell.wish, Wish.LEAVE_TITLE) if profiles else game.close,
        ),
        Entry(game.text("ui.profiles"), partial(open_menu, game, "ui:profiles")),
        Entry(game.text("ui.options"), partial(open_menu, game, "ui:options")),
        Entry(game.text("ui.mods"), partial(open_mod_screen, game)),
        Entry(game.text("ui.credits"), partial(open_menu, game, "ui:credits")),
        Entry(game.text("ui.leave"), partial(game.shell.wish, Wish.QUIT)),
    ]


def _areas(game: Game, count: int) -> dict[int, Rect]:
    row, top = round(_ROW * assists(game).text_scale), heading_bottom(Zoom(game.about.view)) + _UNDER_HEADING
    return page_areas(Rect(LEFT, top, _WIDTH, row), count, rows=count)


def tick_title(game: Game) -> None:
    if game.shell.find(WishToMatch) and (profiles := game.shell.find(Profiles)):
        game.shell.provide(WishToMatch, None)
        game.hook.match_saved_mods(game=game, profile=profiles.current)
        return
    entries = _entries(game)
    areas = Zoom(game.about.view).to_view(_areas(game, len(entries)))
    choose = entries[move_cursor(game, len(entries), nudged(game)[1], areas)].choose
    if choose and confirmed(game, areas):
        game.shell.play("ui:confirm")
        choose()


def draw_title(game: Game, frame: Frame) -> None:
    draw_heading(game, frame)
    with Zoom.page(frame) as page:
        _draw_menu(game, page)


def _draw_menu(game: Game, frame: Frame) -> None:
    entries, scale, profiles = _entries(game), assists(game).text_scale, game.shell.find(Profiles)
    areas, cursor = _areas(game, len(entries)), min(cursor_of(game), len(entries) - 1)
    _, top, _, height = areas[cursor]
    top, slice = glide(game, top), _WIDTH // _FADE_STEPS
    for step in range(_FADE_STEPS):
        frame.rect(LEFT + step * slice, top + 1, slice, height - 2, "#7b58ad", 0.6 * (1 - step / _FADE_STEPS))
    frame.sprite("ui:pointer", LEFT + 8 + game.tick // 24 % 2, top + height // 2 + 4, layer=Layer.SCREEN)
    for index, (x, y, _, _) in areas.items():
        color = theme.ACCENT if index == cursor else theme.TEXT
        frame.text(entries[index].label, x + 18, y + 2 * scale, 11 * scale, color, bold=index == cursor, outline=True)
    y = frame.height - 8 - 12 * scale
    if profiles:
        line = f"{game.text('ui.profile', name=profiles.current)} · {about(game, profiles.current)}"
        fit_text(frame, line, LEFT, y + 1, 8 * scale, theme.MUTED, width=490, outline=True)
    prompt_row(frame, [(key_name(game, Button.INTERACT), game.text("ui.choose"))], frame.width - 52, y)


def credits_menu(game: Game) -> Menu:
    thanked = (
        ("Panda3D", "engine"),
        ("pluggy · pydantic · watchdog", "plugins"),
        ("NumPy · Pillow", "pixels"),
        (game.text("ui.credits.font"), "font.for"),
        (game.text("ui.credits.fallback_font"), "font.for"),
    )
    lines = [(game.text(credit.name), game.text(credit.role)) for credit in game.about.credits]
    lines += [(name, game.text(f"ui.credits.{key}")) for name, key in thanked]
    entries = [Entry(name, value=role, color=theme.MUTED) for name, role in lines]
    return Menu(game.text("ui.credits"), [*entries, Entry(game.text("ui.back"), game.close)], width=420)
