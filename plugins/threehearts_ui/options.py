"""Settings pages, made from each plugin's settings model and from the records of `settings`."""

import enum
import re
import typing
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from threehearts import Button, Game, Setting, Wish, clean_text
from threehearts_ui import theme
from threehearts_ui.cursor import open_menu
from threehearts_ui.menu import Entry, Menu, tick_menu
from threehearts_ui.state import UiState
from threehearts_ui.styling import hidden_settings

_PAGES = ("display", "sound", "controls", "assists")
_LONGEST_TEXT = 60
_MOST_STEPS = 20  # A number with more values than this is typed.
_MOST_STEPS_IN_DATA = 100


def _extra(field: FieldInfo) -> dict[str, Any]:
    return field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}


def _page_of(owner: str, model: type[BaseModel], name: str) -> object:
    """One of the shared pages, else the plugin's own. None keeps a setting off every page."""
    is_volume = "volume" in f"{model.__name__}.{name}".lower()
    return _extra(model.model_fields[name]).get("page", "sound" if is_volume else owner)


def _homes(game: Game) -> dict[str, object]:
    """The page of each setting, by its id."""
    models = game.shell.load.settings_pages
    homes = {
        f"{owner}:{name}": _page_of(owner, one, name) for owner, one in models.items() for name in one.model_fields
    }
    homes |= {id: one.page or _owner(id) for id, one in game.content.of(Setting).items()}
    return homes | dict.fromkeys(hidden_settings(game))


def _owner(id: str) -> str:
    return id.partition(":")[0]


def _field(game: Game, id: str) -> FieldInfo:
    owner, _, name = id.partition(":")
    return game.shell.load.settings_pages[owner].model_fields[name]


def settings_on(game: Game, page: str) -> list[str]:
    """The id of each. A mod's own page has all of its settings."""
    mods = {mod.id for mod in game.shell.load.mods if not mod.is_part_of_game}
    return [id for id, home in _homes(game).items() if home == page or (home and _owner(id) == page and page in mods)]


def page_entries(game: Game, page: str) -> list[Entry]:
    records = game.content.of(Setting)
    return [
        _entry_of_record(game, records[id]) if id in records else _entry(game, id) for id in settings_on(game, page)
    ]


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
    named = dict.fromkeys(page for page in _homes(game).values() if isinstance(page, str))
    for page in dict.fromkeys((*_PAGES, *named)):
        if page in named:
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
    if state.editing is None:
        tick_menu(game, settings_menu(game))
    elif game.pressed(Button.PAUSE) or state.editing not in _homes(game):
        state.editing, state.complaint = None, ""
        game.spend_input()
    elif type_on(game, _LONGEST_TEXT):
        _submit(game, state, state.editing)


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


def _submit(game: Game, state: UiState, id: str) -> None:
    record = game.content.of(Setting).get(id)
    try:
        value = state.draft if not record and _field(game, id).annotation is str else parse_number(state.draft)
        game.change_setting(id, value)
        state.editing, state.complaint = None, ""
    except ValueError as error:
        is_unreadable = str(error).startswith("ui.")
        state.complaint = _range_of(game, record) if record and not is_unreadable else game.text(str(error))


def _range_of(game: Game, setting: Setting) -> str:
    ends = {"min": setting.min, "max": setting.max}
    which = "_".join(name for name, end in ends.items() if end is not None)
    return game.text(f"ui.number.{'whole' if setting.is_whole else which}" if which else "ui.number_invalid", **ends)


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


def _scale(setting: Setting, value: float) -> list[Any]:
    """The numbers to step through, or none if they are too many. The default and the present value are among them."""
    if setting.min is None or setting.max is None:
        return []
    least, span = Decimal(str(setting.min)), Decimal(str(setting.max)) - Decimal(str(setting.min))
    usual = 1 if setting.is_whole else Decimal(1).scaleb(span.adjusted() - 1)
    step = Decimal(str(setting.step or usual))
    if span / step > _MOST_STEPS_IN_DATA:
        return []
    steps = (least + step * n for n in range(int(span / step) + 1))
    return sorted({setting.fit(number) for number in (*steps, setting.max, setting.default, value)})


def _step(game: Game, id: str, choices: list[Any], value: Any, step: int) -> None:
    index = (choices.index(value) if value in choices else 0) + step
    is_scale = type(value) in (int, float)  # Turning the volume past its end must not jump to the other.
    try:
        game.change_setting(id, choices[min(max(index, 0), len(choices) - 1) if is_scale else index % len(choices)])
    except ValueError as error:
        game.shell.notify(str(error))


def _begin_typing(game: Game, setting: str, value: Any) -> None:
    state = game.state(UiState)
    state.editing, state.draft, state.complaint = setting, value if isinstance(value, str) else "", ""


def _switch_text(game: Game, on: bool) -> str:
    return game.text("ui.on" if on else "ui.off")


def _entry_of_record(game: Game, setting: Setting) -> Entry:
    value, names = game.setting(setting.id), {choice.id: choice.name for choice in setting.choices}
    if isinstance(value, bool):
        shown, choices = _switch_text(game, value), [False, True]
    else:
        shown, choices = names.get(value, str(value)) + setting.unit, list[Any](names) or _scale(setting, value)
    return _row(game, setting.id, Entry(setting.name, value=shown, note=setting.description), value, choices)


def _entry(game: Game, id: str) -> Entry:
    owner, _, name = id.partition(":")
    field = _field(game, id)
    value = getattr(game.shell.settings.of_plugin(owner, game.shell.load.settings_pages[owner]), name)
    label = game.text(field.title or name.replace("_", " ").capitalize())
    shown = _switch_text(game, value) if isinstance(value, bool) else game.text(str(getattr(value, "value", value)))
    offer = _extra(field).get("choices")  # A function of the game, for what depends on it.
    choices = offer(game) if callable(offer) else _choices(field)
    shown = (shown if choices or not isinstance(value, str) else value) + str(_extra(field).get("unit", ""))
    if not choices and field.annotation not in (int, float, str):
        return Entry(label, value=shown, note=game.text("ui.edit_in_file"), color=theme.MUTED)
    return _row(game, id, Entry(label, value=shown, note=game.text(field.description or "")), value, choices)


def _row(game: Game, id: str, entry: Entry, value: Any, choices: list[Any] | None) -> Entry:
    """The entry, to step through `choices` or else to type in."""
    state = game.state(UiState)
    if choices:
        is_scale = type(value) in (int, float) and len(choices) > 1 and value in choices
        level = choices.index(value) / (len(choices) - 1) if is_scale else None
        return replace(entry, adjust=partial(_step, game, id, choices, value), level=level)
    if state.editing == id:
        color = theme.DANGER if state.complaint else theme.ACCENT
        return replace(
            entry, value=state.draft[-24:] + "_", note=state.complaint or game.text("ui.typing"), color=color
        )
    return replace(entry, choose=partial(_begin_typing, game, id, value), note=entry.note or game.text("ui.type_it"))
