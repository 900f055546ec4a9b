"""The tools are imported only when `--dev` asks for them."""

from collections.abc import Callable

from threehearts import Command, Frame, Game, Layer, Session, Tools, hookimpl

FIRST_MESSAGE = "devtools:first_message"  # Where notices begin in the frame. The side panels go under them.


@hookimpl
def add_commands() -> list[Command]:
    return [Command("go", _go, "devtools.help.go", {"scene": lambda game: game.scenes})]


@hookimpl
def add_tools() -> Callable[[Session], Tools]:
    return _open_workbench


@hookimpl(tryfirst=True)
def on_draw_overlay(game: Game, frame: Frame) -> None:
    game.shell.cosmetics[FIRST_MESSAGE] = len(frame.layers[Layer.SCREEN])


def _go(game: Game, scene: str) -> str:
    game.jump(scene)
    return scene


def _open_workbench(session: Session) -> Tools:
    from threehearts_devtools.workbench import Workbench

    return Workbench(session)
