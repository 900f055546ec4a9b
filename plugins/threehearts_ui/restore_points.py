"""A profile's restore points, on the title screen."""

from datetime import datetime
from functools import partial

from threehearts import Game, Profiles
from threehearts_ui import theme
from threehearts_ui.cursor import cursor_of, open_menu
from threehearts_ui.menu import MOST_ROWS, Entry, Menu
from threehearts_ui.profiles import attempt, progress, time_played
from threehearts_ui.state import UiState


def points_menu(game: Game) -> Menu:
    profiles, name, entries = game.shell.find(Profiles), game.state(UiState).subject, []
    for at, point in enumerate(profiles.points(name) if profiles else ()):
        label = f"{_when(point.time)} · {game.text(f'ui.point.{point.reason}')}"
        choose = partial(_ask, game, point.number)
        if not profiles or abs(at - cursor_of(game)) > MOST_ROWS:  # Each is a whole save to read.
            entries.append(Entry(label, choose))
        elif played := (card := profiles.point_card(name, point)).game:
            note = f"{progress(game, played)}\n{_mods(game, point.mods)}"
            entries.append(Entry(label, choose, time_played(game, played), note=note, color=theme.MUTED))
        else:
            entries.append(
                Entry(label, None, game.text("ui.profile.unreadable"), note=card.problem, color=theme.DANGER)
            )
    body = game.text("ui.points.about" if entries else "ui.points.none")
    title = game.text("ui.points.of", name=name)
    return Menu(title, [*entries, Entry(game.text("ui.back"), game.close)], body, width=420, body_lines=1)


def _ask(game: Game, number: int) -> None:
    game.state(UiState).asking_about = str(number)
    open_menu(game, "ui:restore")


def restore_menu(game: Game) -> Menu:
    profiles, name, chosen = game.shell.find(Profiles), game.state(UiState).subject, game.state(UiState).asking_about
    entries, lines = [Entry(game.text("ui.restore.no"), game.close)], []
    for point in profiles.points(name) if profiles else ():
        if profiles and str(point.number) == chosen and (played := profiles.point_card(name, point).game):
            lines = [f"{_when(point.time)} · {progress(game, played)}", _mods(game, point.mods)[:160]]
            restore = partial(attempt, game, partial(profiles.restore, name, point), "ui:title")
            entries.append(Entry(game.text("ui.restore.yes"), restore))
    body = "\n".join([*lines, game.text("ui.restore.about")])
    return Menu(game.text("ui.restore.title"), entries, body, width=420, body_lines=5)


def _when(time: float) -> str:
    return f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"


def _mods(game: Game, mods: dict[str, str]) -> str:
    built_in = {mod.id for mod in game.shell.load.mods if mod.is_part_of_game}
    named = ", ".join(f"{id} {version}".strip() for id, version in mods.items() if id not in built_in)
    return game.text("ui.point.with", mods=named) if named else game.text("ui.point.no_mods")
