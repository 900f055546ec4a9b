from collections.abc import Iterable

from threehearts import Button, Game, Kind, Panel, Verb, hookimpl
from threehearts_story import script, talking, textbox
from threehearts_story.dialogues import Dialogue, Speaker
from threehearts_story.state import StoryState


@hookimpl
def add_kinds() -> list[Kind]:
    return [Kind("speakers", Speaker), Kind("dialogues", Dialogue)]


@hookimpl
def add_verbs() -> Iterable[type[Verb]]:
    return script.VERBS


@hookimpl
def add_panels() -> list[Panel]:
    return [
        Panel("dialogue", talking.tick, textbox.draw_dialogue),
        Panel("backlog", textbox.tick_backlog, textbox.draw_backlog),
    ]


@hookimpl
def on_tick(game: Game) -> None:
    if game.pressed(Button.JOURNAL) and not game.paused and game.state(StoryState).backlog:
        talking.open_backlog(game)
