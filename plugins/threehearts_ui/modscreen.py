"""The mod screen: switches, order, errors and consent.

Only a person's choices count here. A recording or a bot can walk these menus, but changes nothing.
"""

from contextlib import suppress
from functools import partial

from threehearts import Game, Mod, Wish, user_folder
from threehearts_ui import theme
from threehearts_ui.cursor import open_menu
from threehearts_ui.menu import Entry, Menu
from threehearts_ui.options import settings_on
from threehearts_ui.questions import consent
from threehearts_ui.state import UiState

_COLORS = {"loaded": theme.GOOD, "off": theme.MUTED, "untrusted": theme.ACCENT, "failed": theme.DANGER}


def _players_mods(game: Game) -> list[Mod]:
    """In load order, but with the examples that are off at the end, where they hide nothing."""
    mods = [mod for mod in game.shell.load.mods if not mod.is_part_of_game]
    return sorted(mods, key=lambda mod: mod.origin == "example" and mod.status == "off")


def _find(game: Game, id: str) -> Mod | None:
    return next((mod for mod in game.shell.load.mods if mod.id == id), None)


def _title(game: Game, mod: Mod) -> str:
    return f"{game.text(mod.manifest.name or mod.id)} {mod.manifest.version}"


def _open_page(game: Game, panel: str, id: str) -> None:
    game.state(UiState).subject = id
    open_menu(game, panel)


def open_mod_screen(game: Game) -> None:
    open_menu(game, "ui:mods")
    if game.shell.interactive:  # Look again, since the player may have just put a mod in the folder.
        with suppress(OSError):
            user_folder("mods").mkdir(parents=True, exist_ok=True)
        game.shell.wish(Wish.RELOAD)


def _ask_consent(game: Game, mod: Mod) -> None:
    if game.shell.interactive:
        game.shell.question = consent(game.shell, mod)


def mods_menu(game: Game) -> Menu:
    entries = []
    for mod in _players_mods(game):
        clashes = mod.loaded and any(problem.code == "conflict" for problem in mod.problems)
        status = game.text("ui.mod.conflict" if clashes else f"ui.mod.{mod.status}")
        note = str(mod.problems[0]) if mod.problems else game.text(mod.manifest.description)
        color = theme.ACCENT if clashes else _COLORS[mod.status]
        entries.append(
            Entry(_title(game, mod), partial(_open_page, game, "ui:mod", mod.id), status, note=note, color=color)
        )
    entries.append(Entry(game.text("ui.back"), game.close))
    body = game.text("ui.mod.order") + "\n" + game.text("ui.mod.folder", folder=user_folder("mods"))
    return Menu(game.text("ui.mods"), entries, body, width=440, body_lines=3)


def mod_menu(game: Game) -> Menu:
    mod, back = _find(game, game.state(UiState).subject), Entry(game.text("ui.back"), game.close)
    if mod is None:
        return Menu(game.text("ui.mods"), [back])
    entries = []
    if mod.status == "untrusted":
        entries.append(Entry(game.text("ui.consent.review"), partial(_ask_consent, game, mod)))
    if mod.origin != "extra":
        on = mod.status != "off"
        entries.append(
            Entry(game.text("ui.mod.switch_off" if on else "ui.mod.switch_on"), partial(_switch, game, mod, not on))
        )
    if settings_on(game, mod.id):
        entries.append(Entry(game.text("ui.mod.settings"), partial(_open_page, game, "ui:settings", mod.id)))
    order = [other.id for other in _players_mods(game)]
    place = f"{order.index(mod.id) + 1} / {len(order)}"
    entries.append(Entry(game.text("ui.mod.place"), value=place, adjust=partial(_move, game, mod.id)))
    lines = [game.text(f"ui.mod.{mod.status}") + ". " + game.text(mod.manifest.description), *map(str, mod.problems)]
    if mod.origin == "extra":
        lines.append(game.text("ui.mod.extra"))
    return Menu(_title(game, mod), [*entries, back], "\n".join(lines), width=480, body_lines=9 if mod.problems else 3)


def _switch(game: Game, mod: Mod, on: bool) -> None:
    if game.shell.interactive:
        game.shell.settings.mod_enabled[mod.id] = on
        game.shell.wish(Wish.STORE_SETTINGS | Wish.RELOAD)


def _move(game: Game, id: str, step: int) -> None:
    order = [mod.id for mod in _players_mods(game)]
    index = order.index(id)
    if game.shell.interactive and 0 <= index + step < len(order):
        order.insert(index + step, order.pop(index))
        settings = game.shell.settings
        settings.mod_order = [*order, *(absent for absent in settings.mod_order if absent not in order)]
        game.shell.wish(Wish.STORE_SETTINGS | Wish.RELOAD)
