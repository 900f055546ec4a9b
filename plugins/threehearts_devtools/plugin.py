from collections.abc import Callable

from threehearts import Command, Console, Event, Frame, Game, Layer, Session, Tools, hookimpl
from threehearts_devtools import console
from threehearts_devtools.fault_recordings import FaultRecordings
from threehearts_devtools.overlays import Drawing, EarlyFirings


@hookimpl
def add_commands() -> list[Command]:
    return [Command("go", _go, "devtools.help.go", {"scene": lambda game: game.scenes})]


@hookimpl
def add_console() -> Callable[[Session], Console]:
    return console.Console


@hookimpl
def add_tools() -> Callable[[Session], Tools]:
    return _open_workbench


@hookimpl
def on_window(session: Session) -> None:
    FaultRecordings(session)


@hookimpl(optionalhook=True)
def on_rule(game: Game, event: Event) -> None:
    if (early := game.shell.service(EarlyFirings)).is_open:
        early.heard.append((game, game.tick, event))


@hookimpl(trylast=True)
def on_draw(game: Game, frame: Frame) -> None:
    drawing = game.shell.find(Drawing)
    for overlay in drawing.overlays() if drawing and drawing.switched_on else ():
        if drawing and overlay.name in drawing.switched_on:
            overlay.draw(game, frame)


@hookimpl(tryfirst=True)
def on_draw_overlay(game: Game, frame: Frame) -> None:
    if drawing := game.shell.find(Drawing):
        drawing.first_message = len(frame.layers[Layer.SCREEN])


def _go(game: Game, scene: str) -> str:
    game.jump(scene)
    return scene


def _open_workbench(session: Session) -> Tools:
    from threehearts_devtools.workbench import Workbench  # Only --dev needs it.

    return Workbench(session)
