"""The profile screens, which open from the title screen."""

import itertools
from collections.abc import Callable
from functools import partial

from threehearts import TICKS_PER_SECOND, Button, Game, Profiles, Refusal
from threehearts_ui import theme
from threehearts_ui.cursor import open_menu
from threehearts_ui.menu import Entry, Menu, tick_menu
from threehearts_ui.options import type_on
from threehearts_ui.state import UiState

_LONGEST_NAME = 20


def time_played(game: Game, played: Game) -> str:
    hours, minutes = divmod(played.tick // TICKS_PER_SECOND // 60, 60)
    return game.text("ui.profile.time", hours=hours, minutes=minutes) if played.tick else game.text("ui.profile.fresh")


def progress(game: Game, played: Game) -> str:
    parts = [part for part in game.hook.profile_progress(game=played) if part and isinstance(part, str)]
    return " · ".join([time_played(game, played), *parts])


def _back(game: Game) -> Entry:
    return Entry(game.text("ui.back"), game.close)


def _open(game: Game, panel: str, name: str = "") -> None:
    game.state(UiState).subject = name
    open_menu(game, panel)


def about(game: Game, name: str) -> str:
    """A profile's line of progress, or why it cannot be read."""
    profiles = game.shell.find(Profiles)
    if profiles is None or name not in profiles.names():
        return ""
    card = profiles.card(name)
    return progress(game, card.game) if card.game else card.problem


def attempt(game: Game, action: Callable[[], object], back_to: str) -> None:
    try:
        action()
    except Refusal as refusal:
        game.shell.notify(str(refusal), warning=True)
    else:
        game.state(UiState).editing = None
        while back_to in game.panels[:-1]:
            game.close()
        game.state(UiState).cursors.pop(back_to, None)


def profiles_menu(game: Game) -> Menu:
    profiles, entries = game.shell.find(Profiles), []
    for card in map(profiles.card, profiles.names()) if profiles else ():
        choose, note = partial(_open, game, "ui:profile", card.name), about(game, card.name)
        if profiles and card.name == profiles.current:
            entries.append(Entry(card.name, choose, game.text("ui.profile.in_use"), note=note, color=theme.GOOD))
        elif card.game:
            entries.append(Entry(card.name, choose, time_played(game, card.game), note=note, color=theme.MUTED))
        else:
            entries.append(Entry(card.name, choose, game.text("ui.profile.unreadable"), note=note, color=theme.DANGER))
    new = Entry(game.text("ui.profile.new"), partial(_open, game, "ui:new_profile"))
    return Menu(game.text("ui.profiles"), [*entries, new, _back(game)], width=340)


def profile_menu(game: Game) -> Menu:
    profiles, name = game.shell.find(Profiles), game.state(UiState).subject
    body, entries = about(game, name), [_back(game)]
    use = partial(attempt, game, partial(profiles.switch, name), "ui:title") if profiles else None
    entries.insert(0, Entry(game.text("ui.points"), partial(open_menu, game, "ui:points")))
    if profiles and name == profiles.current:
        body += "\n" + game.text("ui.profile.stays")
        entries[:0] = [Entry(game.text("ui.profile.leave_copy"), use)] * game.shell.in_a_copy
    elif profiles:
        entries[:0] = [
            Entry(game.text("ui.profile.use"), use),
            Entry(game.text("ui.profile.delete"), partial(open_menu, game, "ui:delete_profile")),
        ]
    return Menu(name, entries, body, width=340, body_lines=3)


def delete_menu(game: Game) -> Menu:
    profiles, name = game.shell.find(Profiles), game.state(UiState).subject

    def delete() -> None:
        if profiles:
            game.shell.notify(game.text("ui.profile.deleted", name=name, folder=profiles.delete(name)))

    # The safe answer comes first, so that a hurried key press deletes nothing.
    entries = [
        Entry(game.text("ui.profile.delete.no"), game.close),
        Entry(game.text("ui.profile.delete.yes"), partial(attempt, game, delete, "ui:profiles")),
    ]
    body = f"{name}\n{about(game, name)[:110]}\n{game.text('ui.profile.delete.about')}"
    return Menu(game.text("ui.profile.delete.title"), entries, body, width=360, body_lines=4)


def _offered(game: Game) -> str:
    profiles, names = game.shell.find(Profiles), game.text("ui.profile.names").split(", ")
    numbered = (f"{name} {round}" if round > 1 else name for round in itertools.count(1) for name in names)
    free = (name for name in numbered if not (profiles and profiles.is_taken(name)))
    return next(itertools.islice(free, game.state(UiState).offers % len(names), None))


def _create(game: Game, name: str) -> None:
    profiles, state = game.shell.find(Profiles), game.state(UiState)
    if profiles is None or not profiles.is_valid(name):
        state.complaint = game.text("ui.profile.invalid")
    elif profiles.is_taken(name):
        state.complaint = game.text("ui.profile.taken")
    else:
        attempt(game, partial(profiles.switch, name), "ui:title")


def new_profile_menu(game: Game) -> Menu:
    state, name = game.state(UiState), _offered(game)

    def offer() -> None:
        state.offers += 1

    def begin_typing() -> None:
        state.editing, state.draft, state.complaint = "name", "", ""

    typing = Entry(game.text("ui.profile.type"), begin_typing, note=game.text("ui.profile.invalid"))
    if state.editing:
        note, color = (
            state.complaint or game.text("ui.profile.typing"),
            theme.DANGER if state.complaint else theme.ACCENT,
        )
        typing = Entry(typing.label, value=state.draft + "_", note=note, color=color)
    entries = [
        Entry(game.text("ui.profile.create"), partial(_create, game, name), name, color=theme.GOOD),
        Entry(game.text("ui.profile.offer"), offer),
        typing,
        _back(game),
    ]
    return Menu(game.text("ui.profile.new"), entries, game.text("ui.profile.new.about"), width=380, body_lines=1)


def tick_new_profile(game: Game) -> None:
    state = game.state(UiState)
    if state.editing is None:
        tick_menu(game, new_profile_menu(game))
    elif game.pressed(Button.PAUSE):
        state.editing = None
        game.spend_input()
    elif type_on(game, _LONGEST_NAME) and state.draft:
        _create(game, state.draft.strip())
