from collections.abc import Iterable
from functools import partial

from threehearts import Command, Frame, Game, Kind, Panel, Verb, hookimpl
from threehearts_story import beats, console_commands, script, stage_verbs, stage_view, talking, textbox
from threehearts_story.dialogues import Dialogue, Speaker
from threehearts_story.stagings import Staging
from threehearts_story.state import StoryState
from threehearts_ui import Entry


@hookimpl
def add_kinds() -> list[Kind]:
    return [Kind("speakers", Speaker), Kind("dialogues", Dialogue), Kind("stagings", Staging)]


@hookimpl
def add_commands() -> Iterable[Command]:
    return console_commands.COMMANDS


@hookimpl
def add_verbs() -> Iterable[type[Verb]]:
    return (*script.VERBS, *stage_verbs.VERBS)


@hookimpl
def add_panels() -> list[Panel]:
    return [
        Panel("dialogue", talking.tick, textbox.draw_dialogue),
        Panel("backlog", textbox.tick_backlog, textbox.draw_backlog),
    ]


@hookimpl
def on_load(game: Game) -> None:
    talking.take_up_again(game)


@hookimpl
def pause_entries(game: Game) -> list[Entry]:
    said = game.state(StoryState).backlog
    entries = [Entry(game.text("story.backlog"), partial(talking.open_backlog, game))] if said else []
    return [Entry(game.text("story.skip"), partial(_skip, game)), *entries] if beats.is_staged(game) else entries


def _skip(game: Game) -> None:
    game.close()
    talking.skip(game)


@hookimpl(trylast=True)
def on_enter(game: Game) -> None:
    talking.come_back(game)


@hookimpl
def on_draw(game: Game, frame: Frame) -> None:
    stage_view.draw(game, frame)


@hookimpl
def on_abandon(game: Game) -> None:
    talking.fall_silent(game)


@hookimpl
def on_take_up(game: Game, left: Game) -> None:
    story, then = game.state(StoryState), left.state(StoryState)
    story.current, story.shown, story.dims = then.current, then.shown, then.dims
    story.performance = then.performance
