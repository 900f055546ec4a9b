"""The mod screen: switches, order, errors and consent.

Only a person's choices count here. A recording or a bot can walk these menus, but changes nothing.
"""

from contextlib import suppress
from functools import partial

from threehearts import Game, Mod, Wish, user_folder
from threehearts.tooling import About, about_mod, picture_of
from threehearts_ui import theme
from threehearts_ui.cards import Card, CardList, CardRow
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


def _about(game: Game, mod: Mod) -> About:
    """Another mod may translate it too."""
    about = game.cached(("ui:about", mod), lambda: about_mod(mod)).translated(game.shell.lang)
    return about._replace(name=game.text(about.name), description=game.text(about.description), translations={})


def _title(game: Game, mod: Mod) -> str:
    return f"{_about(game, mod).name} {mod.manifest.version}"


def _card(game: Game, mod: Mod) -> Card:
    picture = None if mod.problems else game.cached(("ui:picture", mod), lambda: picture_of(mod))
    problems = [(str(one), theme.DANGER if one.severity == "error" else theme.ACCENT) for one in mod.problems[:2]]
    return Card.of_mod(game, _about(game, mod), mod.has_code, picture, *problems)


def _added(game: Game, mod: Mod | None) -> list[Entry]:
    return [entry for entries in game.hook.mod_entries(game=game, mod=mod) for entry in entries]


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


def mods_list(game: Game) -> CardList:
    rows = [CardRow.plain(entry.label, entry.note, entry.choose, entry.value) for entry in _added(game, None)]
    for mod in _players_mods(game):
        clashes = mod.loaded and any(problem.code == "conflict" for problem in mod.problems)
        status = game.text("ui.mod.conflict" if clashes else f"ui.mod.{mod.status}")
        choose, color = partial(_open_page, game, "ui:mod", mod.id), theme.ACCENT if clashes else _COLORS[mod.status]
        rows.append(CardRow(_title(game, mod), partial(_card, game, mod), choose, status, color))
    rows.append(CardRow.plain(game.text("ui.back"), game.text("ui.mod.order"), game.close))
    title = game.text("ui.mods.of", name=game.shell.settings.mods_of)
    return CardList(title, rows, game.text("ui.mod.folder", folder=user_folder("mods")))


def mod_menu(game: Game) -> Menu:
    mod, back = _find(game, game.state(UiState).subject), Entry(game.text("ui.back"), game.close)
    if mod is None:
        return Menu(game.text("ui.mods"), [back], game.text("ui.mod.gone"), body_lines=1)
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
    place, move = f"{order.index(mod.id) + 1} / {len(order)}", partial(_move, game, mod.id)
    entries += [Entry(game.text("ui.mod.place"), None, place, move, game.text("ui.mod.order")), *_added(game, mod)]
    lines = [game.text(f"ui.mod.{mod.status}") + ". " + _about(game, mod).description, *map(str, mod.problems)]
    if mod.origin == "extra":
        lines.append(game.text("ui.mod.extra"))
    return Menu(_title(game, mod), [*entries, back], "\n".join(lines), width=480, body_lines=9 if mod.problems else 3)


def _switch(game: Game, mod: Mod, on: bool) -> None:
    if game.shell.interactive:
        game.shell.settings.switch_mods({mod.id: on})
        game.shell.wish(Wish.STORE_SETTINGS | Wish.RELOAD)


def _move(game: Game, id: str, step: int) -> None:
    order = [mod.id for mod in _players_mods(game)]
    index = order.index(id)
    if game.shell.interactive and 0 <= index + step < len(order):
        order.insert(index + step, order.pop(index))
        game.shell.settings.switch_mods({}, order)
        game.shell.wish(Wish.STORE_SETTINGS | Wish.RELOAD)
