"""Panda3D is imported only when something is shown, so that `sim` runs without it."""

from pathlib import Path

from threehearts import Display, Game, Session, hookimpl
from threehearts_display.bindings import publish, table_of
from threehearts_display.options import DisplayOptions


@hookimpl
def add_display() -> Display:
    return Display(_run, _screenshot, _describe)


@hookimpl
def add_settings() -> type[DisplayOptions]:
    return DisplayOptions


@hookimpl
def on_load(game: Game) -> None:
    publish(game, table_of(game))


def _run(session: Session) -> None:
    from threehearts_display.window import run

    run(session)


def _screenshot(game: Game, path: Path) -> None:
    from threehearts_display.offscreen import screenshot

    screenshot(game, path)


def _describe() -> dict[str, str]:
    from threehearts_display.offscreen import describe

    return describe()
