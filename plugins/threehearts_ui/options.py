"""Settings pages, made from each plugin's settings model."""

import enum
import re
import typing
from decimal import Decimal
from functools import partial
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from threehearts import Button, Game, Wish, clean_text
from threehearts_ui import theme
from threehearts_ui.cursor import open_menu
from threehearts_ui.menu import Entry, Menu, tick_menu
from threehearts_ui.state import UiState

_PAGES = ("display", "sound", "controls", "assists")
_LONGEST_TEXT = 60
_MOST_STEPS = 20  # A number with more values than this is typed.


def _extra(field: FieldInfo) -> dict[str, Any]:
    return field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}


def _page_of(owner: str, model: type[BaseModel], name: str) -> object:
    """One of the shared pages, else the plugin's own. None keeps a setting off every page."""
    is_volume = "volume" in f"{model.__name__}.{name}".lower()
    return _extra(model.model_fields[name]).get("page", "sound" if is_volume else owner)


def _settings_on(game: Game, page: str) -> list[tuple[str, str]]:
    """The owner and the name of each. A mod's own page has all of its settings."""
    mods = {mod.id for mod in game.shell.load.mods if not mod.is_part_of_game}
    return [
        (owner, name)
        for owner, model in game.shell.load.settings_pages.items()
        for name in model.model_fields
        if (home := _page_of(owner, model, name)) == page or (home and owner == page and owner in mods)
    ]


def page_entries(game: Game, page: str) -> list[Entry]:
    return [_entry(game, owner, name) for owner, name in _settings_on(game, page)]


def _open_page(game: Game, page: str) -> None:
    game.state(UiState).subject = page
    open_menu(game, "ui:controls" if page == "controls" else "ui:settings")


def _page_name(game: Game, page: str) -> str:
    if page in _PAGES:
        return game.text("ui.controls" if page == "controls" else f"ui.page.{page}")
    return next((game.text(mod.manifest.name or mod.id) for mod in game.shell.load.mods if mod.id == page), page)


def options_menu(game: Game) -> Menu:
    shell = game.shell
    codes = list(shell.load.languages)
    # The mod that brought the language may be gone.
    shown = next(code for code in (shell.lang, *game.about.languages, *codes) if code in codes)

    def switch_language(step: int) -> None:
        shell.lang = shell.settings.lang = codes[(codes.index(shown) + step) % len(codes)]
        shell.wish(Wish.STORE_SETTINGS | Wish.RELOAD)

    entries = [Entry(game.text("ui.language"), value=shell.load.languages[shown], adjust=switch_language)]
    named = (
        _page_of(owner, model, name)
        for owner, model in shell.load.settings_pages.items()
        for name in model.model_fields
    )
    for page in dict.fromkeys((*_PAGES, *(page for page in named if isinstance(page, str)))):
        if _settings_on(game, page):
            note = game.text(f"ui.page.{page}.about") if page in _PAGES else ""
            entries.append(Entry(_page_name(game, page), partial(_open_page, game, page), note=note))
    return Menu(game.text("ui.options"), [*entries, Entry(game.text("ui.back"), game.close)], width=280)


def settings_menu(game: Game) -> Menu:
    page = game.state(UiState).subject
    title = _page_name(game, page) if page in _PAGES else game.text("ui.settings_of", mod=_page_name(game, page))
    entries = [*page_entries(game, page), Entry(game.text("ui.back"), game.close)]
    return Menu(title, entries, width=320 if page in _PAGES else 380)


def tick_settings(game: Game) -> None:
    state = game.state(UiState)
    owner, _, name = (state.editing or "").partition(":")
    if state.editing is None:
        tick_menu(game, settings_menu(game))
    elif game.pressed(Button.PAUSE) or owner not in game.shell.load.settings_pages:
        state.editing, state.complaint = None, ""
        game.spend_input()
    elif type_on(game, _LONGEST_TEXT):
        _submit(game, state, owner, name)


def type_on(game: Game, longest: int) -> bool:
    """Add this tick's characters to the draft. Returns whether Enter was among them."""
    state = game.state(UiState)
    for char in game.input.typed:
        if char in "\r\n":
            return True
        state.draft = state.draft[:-1] if char == "\b" else (state.draft + char if char.isprintable() else state.draft)
        state.draft = clean_text(state.draft)[:longest]
    return False


def parse_number(text: str) -> str:
    """A decimal comma is taken as a point, unless it could be separating thousands."""
    text = text.strip()
    if re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", text):
        raise ValueError("ui.number_ambiguous")
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)", text):
        raise ValueError("ui.number_invalid")
    return text.replace(",", ".")


def _submit(game: Game, state: UiState, owner: str, name: str) -> None:
    field = game.shell.load.settings_pages[owner].model_fields.get(name)
    try:
        if field:
            _change(game, owner, name, state.draft if field.annotation is str else parse_number(state.draft))
        state.editing, state.complaint = None, ""
    except ValueError as error:
        state.complaint = game.text(str(error))


def _change(game: Game, owner: str, name: str, value: object) -> None:
    game.shell.settings.change(owner, game.shell.load.settings_pages[owner], name, value)
    game.shell.wish(Wish.STORE_SETTINGS)


def _choices(field: FieldInfo) -> list[Any] | None:
    kind = field.annotation
    if kind is bool:
        return [False, True]
    if typing.get_origin(kind) is typing.Literal:
        return list(typing.get_args(kind))
    if isinstance(kind, type) and issubclass(kind, enum.Enum):
        return list(kind)
    limits = {
        name: getattr(rule, name)
        for rule in field.metadata
        for name in ("ge", "le", "multiple_of")
        if hasattr(rule, name)
    }
    step = limits.get("multiple_of", 1 if kind is int else None)
    if (
        step
        and "ge" in limits
        and "le" in limits
        and (count := round((limits["le"] - limits["ge"]) / step)) <= _MOST_STEPS
    ):
        return [
            (int if kind is int else float)(Decimal(str(limits["ge"])) + Decimal(str(step)) * n)
            for n in range(count + 1)
        ]
    return None


def _step(game: Game, owner: str, name: str, choices: list[Any], value: Any, step: int) -> None:
    index = (choices.index(value) if value in choices else 0) + step
    is_scale = type(value) in (int, float)  # Turning the volume past its end must not jump to the other.
    try:
        _change(game, owner, name, choices[min(max(index, 0), len(choices) - 1) if is_scale else index % len(choices)])
    except ValueError as error:
        game.shell.notify(str(error))


def _begin_typing(game: Game, setting: str, value: Any) -> None:
    state = game.state(UiState)
    state.editing, state.draft, state.complaint = setting, value if isinstance(value, str) else "", ""


def _entry(game: Game, owner: str, name: str) -> Entry:
    model, state = game.shell.load.settings_pages[owner], game.state(UiState)
    field, value = model.model_fields[name], getattr(game.shell.settings.of_plugin(owner, model), name)
    label = game.text(field.title or name.replace("_", " ").capitalize())
    note = game.text(field.description or "")
    shown = game.text(
        f"ui.{'on' if value else 'off'}" if isinstance(value, bool) else str(getattr(value, "value", value))
    ) + str(_extra(field).get("unit", ""))
    offer = _extra(field).get("choices")  # A function of the game, for what depends on it.
    if choices := offer(game) if callable(offer) else _choices(field):
        is_scale = type(value) in (int, float) and len(choices) > 1 and value in choices
        level = choices.index(value) / (len(choices) - 1) if is_scale else None
        return Entry(label, None, shown, partial(_step, game, owner, name, choices, value), note, level=level)
    if state.editing == f"{owner}:{name}":
        color = theme.DANGER if state.complaint else theme.ACCENT
        return Entry(label, value=state.draft[-24:] + "_", note=state.complaint or game.text("ui.typing"), color=color)
    if field.annotation in (int, float, str):
        begin = partial(_begin_typing, game, f"{owner}:{name}", value)
        return Entry(label, begin, str(value), note=note or game.text("ui.type_it"))
    return Entry(label, value=shown, note=game.text("ui.edit_in_file"), color=theme.MUTED)
