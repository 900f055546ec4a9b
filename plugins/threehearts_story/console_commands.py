"""Console commands for flags and dialogue."""

from collections.abc import Iterator, Mapping

from pydantic import BaseModel

from threehearts import Command, Game, Refusal, suggest
from threehearts_story.script import Flag, SetFlag
from threehearts_story.state import StoryState
from threehearts_story.talking import stage, talk


def _flags_in(value: object) -> Iterator[str]:
    if isinstance(value, Flag | SetFlag):
        yield str(value.name)
    elif isinstance(value, BaseModel | Mapping):
        for part in (vars(value) if isinstance(value, BaseModel) else value).values():
            yield from _flags_in(part)
    elif isinstance(value, tuple | list):
        for part in value:
            yield from _flags_in(part)


def _known_flags(game: Game) -> list[str]:
    in_content = game.cached("story:flags", lambda: set(_flags_in(game.content)))
    return sorted({*in_content, *game.state(StoryState).flags})


def _flag(game: Game, name: str, value: bool = True) -> str:
    if ":" not in name:
        raise Refusal(f'No data names the flag "{name}". {suggest(name, _known_flags(game))} A new one needs "owner:".')
    SetFlag.model_construct(name=name, value=value).run(game)
    return f"{name}: {'on' if value else 'off'}"


def _flags(game: Game) -> str:
    return ", ".join(game.state(StoryState).flags) or game.text("story.console.no_flags")


def _talk(game: Game, dialogue: str) -> None:
    talk(game, dialogue)


def _stage(game: Game, staging: str) -> None:
    if not stage(game, staging):
        raise Refusal("A dialogue is playing. Read it to its end first.")


COMMANDS = (
    Command("flag", _flag, "story.console.flag", {"name": _known_flags}, free=("name",)),
    Command("flags", _flags, "story.console.flags", changes=False),
    Command("talk", _talk, "story.console.talk", {"dialogue": "dialogues"}),
    Command("stage", _stage, "story.console.stage", {"staging": "stagings"}),
)
