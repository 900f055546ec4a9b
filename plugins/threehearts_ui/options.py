"""Settings pages, made from each plugin's settings model."""

import enum
import re
import typing
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Any

from pydantic.fields import FieldInfo

from threehearts import Button, Game, clean_text
from threehearts_ui import theme
from threehearts_ui.menu import Entry, Menu, tick_menu
from threehearts_ui.state import UiState

_LANGUAGE_NAMES = {"en": "English", "ko": "한국어"}
_LONGEST_TEXT = 60
_MOST_STEPS = 20  # A number with more values than this is typed.


def options_menu(game: Game) -> Menu:
    shell = game.shell

    def switch_language(step: int) -> None:
        codes = list(_LANGUAGE_NAMES)
        shell.lang = shell.settings.lang = codes[(codes.index(shell.lang) + step) % len(codes)]
        shell.apply_settings(reload=True)

    entries = [
        Entry(game.text("ui.language"), value=_LANGUAGE_NAMES.get(shell.lang, shell.lang), adjust=switch_language)
    ]
    for mod in shell.mods:
        if mod.origin == "builtin":
            entries += _entries(game, mod.id)
    return Menu(game.text("ui.options"), [*entries, Entry(game.text("ui.back"), game.close)], width=300)


def settings_menu(game: Game) -> Menu:
    owner = game.state(UiState).subject
    entries = [*_entries(game, owner), Entry(game.text("ui.back"), game.close)]
    return Menu(game.text("ui.settings_of", mod=owner), entries, width=380)


def tick_settings(game: Game) -> None:
    state = game.state(UiState)
    if state.editing is None:
        tick_menu(game, settings_menu(game))
    elif game.pressed(Button.PAUSE) or state.subject not in game.shell.settings_pages:
        state.editing, state.complaint = None, ""
        game.previous_input = game.input
    else:
        for char in game.input.typed:
            if char in "\r\n":
                _submit(game, state)
                break
            state.draft = (
                state.draft[:-1] if char == "\b" else (state.draft + char if char.isprintable() else state.draft)
            )
            state.draft = clean_text(state.draft)[:_LONGEST_TEXT]


def parse_number(text: str) -> str:
    """A decimal comma is taken as a point, unless it could be separating thousands."""
    text = text.strip()
    if re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", text):
        raise ValueError("ui.number_ambiguous")
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)", text):
        raise ValueError("ui.number_invalid")
    return text.replace(",", ".")


def _submit(game: Game, state: UiState) -> None:
    name = state.editing or ""
    field = game.shell.settings_pages[state.subject].model_fields.get(name)
    try:
        if field:
            _change(game, state.subject, name, state.draft if field.annotation is str else parse_number(state.draft))
        state.editing, state.complaint = None, ""
    except ValueError as error:
        state.complaint = game.text(str(error))


def _change(game: Game, owner: str, name: str, value: object) -> None:
    game.shell.settings.change(owner, game.shell.settings_pages[owner], name, value)
    game.shell.apply_settings()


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


def _begin_typing(game: Game, name: str, value: Any) -> None:
    state = game.state(UiState)
    state.editing, state.draft, state.complaint = name, value if isinstance(value, str) else "", ""


def _entries(game: Game, owner: str) -> Iterator[Entry]:
    model, state = game.shell.settings_pages.get(owner), game.state(UiState)
    if model is None:
        return
    current = game.shell.settings.of_plugin(owner, model)
    for name, field in model.model_fields.items():
        value = getattr(current, name)
        label = game.text(field.title or name.replace("_", " ").capitalize())
        note = game.text(field.description or "")
        shown = game.text(
            f"ui.{'on' if value else 'off'}" if isinstance(value, bool) else str(getattr(value, "value", value))
        )
        if choices := _choices(field):
            yield Entry(label, value=shown, adjust=partial(_step, game, owner, name, choices, value), note=note)
        elif state.editing == name:
            color = theme.DANGER if state.complaint else theme.ACCENT
            yield Entry(
                label, value=state.draft[-24:] + "_", note=state.complaint or game.text("ui.typing"), color=color
            )
        elif field.annotation in (int, float, str):
            yield Entry(
                label, partial(_begin_typing, game, name, value), str(value), note=note or game.text("ui.type_it")
            )
        else:
            yield Entry(label, value=shown, note=game.text("ui.edit_in_file"), color=theme.MUTED)
