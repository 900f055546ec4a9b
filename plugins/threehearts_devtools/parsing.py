"""Reads a console line: which command it names, with what values, and how it could go on."""

import inspect
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from threehearts import Command, Game, Refusal, suggest

_SWITCH = {"on": True, "off": False, "true": True, "false": False}
_SORTS = {"int": "a whole number", "float": "a number"}


class Call(NamedTuple):
    command: Command
    values: list[Any]


def parse(game: Game, commands: Iterable[Command], line: str) -> Call:
    """Commands may share a name, so that two plugins can each have a "give". The first that the words fit is chosen."""
    name, *words = line.split() or [""]
    commands = list(commands)
    named = [command for command in commands if command.name == name]
    if not named:
        raise Refusal(f'There is no command "{name}". {suggest(name, {command.name for command in commands})}')
    refusals = []
    for command in named:
        first = _choices(game, command, 0)
        if len(named) == 1 or not words or first is None or _meant(words[0], first):
            try:
                return Call(command, _values(game, command, words))
            except Refusal as refusal:
                refusals.append(str(refusal))
    known = {choice for command in named for choice in _choices(game, command, 0) or ()}
    raise Refusal(*refusals or [f'There is no "{words[0]}" to {name}. {suggest(words[0], known)}'])


def completions(game: Game, commands: Iterable[Command], line: str) -> list[str]:
    """What the last word could be: first what starts with it, then what holds it."""
    *before, word = line.split() if line[-1:].strip() else [*line.split(), ""]
    options = {command.name for command in commands if not before}
    for command in commands:
        if before and command.name == before[0]:
            first = _choices(game, command, 0)
            if len(before) == 1 or first is None or _meant(before[1], first):
                options.update(_choices(game, command, len(before) - 1) or ())
    starting = {one for one in options if one.startswith(word) or one.partition(":")[2].startswith(word)}
    return sorted(starting) + sorted(one for one in options - starting if before and word in one)


def _values(game: Game, command: Command, words: Sequence[str]) -> list[Any]:
    parameters = command.parameters
    if not sum(one.default is one.empty for one in parameters) <= len(words) <= len(parameters):
        raise Refusal(f"Write it as: {command.usage}")
    return [_value(command, parameters[at], word, _choices(game, command, at)) for at, word in enumerate(words)]


def _value(command: Command, parameter: inspect.Parameter, word: str, choices: list[str] | None) -> Any:
    if choices is not None:
        meant = _meant(word, choices)
        if len(meant) > 1:
            raise Refusal(f'"{word}" could be {" or ".join(meant)}. Give the whole id.')
        if not meant and parameter.name not in command.free:
            raise Refusal(f'There is no {parameter.name} "{word}". {suggest(word, choices)}')
        word = meant[0] if meant else word
    sort = _sort(parameter)
    try:
        return int(word) if sort == "int" else _finite(word) if sort == "float" else _plain(word, sort)
    except (ValueError, TypeError, KeyError):
        raise Refusal(f'{parameter.name} must be {_SORTS.get(sort, "on or off")}, not "{word}".') from None


def _finite(word: str) -> float:
    if not math.isfinite(number := float(word)):
        raise ValueError(word)
    return number


def _plain(word: str, sort: str) -> str | bool:
    return _SWITCH[word] if sort == "bool" else word


def _sort(parameter: inspect.Parameter) -> str:
    written = type(parameter.default) if parameter.annotation is parameter.empty else parameter.annotation
    return str(getattr(written, "__name__", written)).removesuffix(" | None")


def _choices(game: Game, command: Command, index: int) -> list[str] | None:
    if index >= len(parameters := command.parameters):
        return []
    source = command.choices.get(parameters[index].name)
    if source is None:
        return ["on", "off"] if _sort(parameters[index]) == "bool" else None
    if isinstance(source, str):
        return list(game.content.get(source, ()))
    with game.reading():
        return list(source(game) or ())


def _meant(word: str, choices: Sequence[str]) -> list[str]:
    """An id may be given without its owner."""
    return [word] if word in choices else [choice for choice in choices if choice.partition(":")[2] == word]
