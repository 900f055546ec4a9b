from collections.abc import Iterable

from threehearts import Frame, Game, Kind, Scene, Verb, hookimpl
from threehearts_endings import flow, script, view
from threehearts_endings.elements import ELEMENTS
from threehearts_endings.endings import Ending, Roll
from threehearts_endings.pictures import Picture


@hookimpl
def add_kinds() -> list[Kind]:
    return [Kind("endings", Ending), Kind("pictures", Picture), Kind("credits", Roll)]


@hookimpl
def add_verbs() -> Iterable[type[Verb]]:
    return (*script.VERBS, *ELEMENTS)


@hookimpl
def add_scenes() -> list[Scene]:
    return [Scene("ending", flow.enter, flow.tick, view.draw)]


@hookimpl
def on_enter(game: Game) -> None:
    flow.notice_arrival(game)


@hookimpl
def on_load(game: Game) -> None:
    flow.fit_to_content(game)


@hookimpl
def on_tick(game: Game) -> None:
    flow.run_clock(game)


@hookimpl(tryfirst=True)
def on_draw_overlay(game: Game, frame: Frame) -> None:
    view.draw_overlay(game, frame)


@hookimpl
def on_abandon(game: Game) -> None:
    flow.put_off(game)
