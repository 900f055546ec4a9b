"""The pause menu, and its way home."""

from collections.abc import Callable
from functools import partial

from threehearts import Game, Wish
from threehearts_ui.cursor import open_menu
from threehearts_ui.menu import Entry, Menu
from threehearts_ui.modscreen import open_mod_screen


def pause_menu(game: Game) -> Menu:
    def leave(wish: Callable[[], None]) -> None:
        game.close()
        game.shell.save_soon()
        wish()

    added = [entry for entries in game.hook.pause_entries(game=game) for entry in entries]
    unsaved = ".unsaved" * game.shell.in_a_copy
    entries = [
        Entry(game.text("ui.resume"), game.close),
        *added,
        *(Entry(game.text(f"ui.{page}"), partial(open_menu, game, f"ui:{page}")) for page in ("controls", "options")),
        Entry(game.text("ui.mods"), partial(open_mod_screen, game)),
        *_ways(game),
        Entry(game.text(f"ui.to_title{unsaved}"), partial(leave, partial(game.shell.wish, Wish.SHOW_TITLE))),
        Entry(game.text(f"ui.quit{unsaved}"), partial(leave, partial(game.shell.wish, Wish.QUIT))),
    ]
    return Menu(game.text("ui.paused"), entries)


def _ways(game: Game) -> list[Entry]:
    """The way home, from anywhere else or from under a panel. At home, the ways back into runs that wait."""
    if not game.is_home or game.panels[0] != "ui:pause":
        return [Entry(game.text("ui.home"), partial(open_menu, game, "ui:home"))]
    return [
        Entry(game.text("ui.take_up"), partial(game.take_up_run, scene), note=scene)
        for scene in dict.fromkeys(game.waiting_runs)
    ]


def home_menu(game: Game) -> Menu:
    entries = [Entry(game.text("ui.home.no"), game.close), Entry(game.text("ui.home.yes"), game.return_home)]
    body = game.text("ui.home.stuck" if game.is_stuck else "ui.home.about")
    return Menu(game.text("ui.home"), entries, body, width=300, body_lines=3)
