"""Every hook of the core. An implementation may take any subset of the arguments."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from pydantic import BaseModel

    from threehearts import events
    from threehearts.content.library import Content
    from threehearts.content.schema import Verb
    from threehearts.extensions import Bot, Command, Display, Finding, Kind, Overlay, Panel, Scene, Tools
    from threehearts.frame import Frame
    from threehearts.game import Game
    from threehearts.problems import Problem
    from threehearts.session import Session

hookspec = pluggy.HookspecMarker("threehearts")
hookimpl = pluggy.HookimplMarker("threehearts")


# Events.


@hookspec
def on_damage(game: Game, event: events.DamageEvent) -> None:
    """Hit points are about to be lost. Change `event.amount`, or `event.cancel()`."""


@hookspec
def on_death(game: Game, event: events.DeathEvent) -> None:
    """An entity has died. This is final."""


@hookspec
def on_phase_change(game: Game, event: events.PhaseChangeEvent) -> None:
    """A boss, person or region has entered another phase."""


@hookspec
def on_awaken(game: Game, event: events.AwakenEvent) -> None:
    """A heart, person or lion has woken, once each."""


@hookspec
def on_reaction(game: Game, event: events.ReactionEvent) -> None:
    """Two materials have reacted."""


@hookspec
def on_telegraph(game: Game, event: events.TelegraphEvent) -> None:
    """An enemy has started to warn of an attack."""


# The loop.


@hookspec
def on_tick(game: Game) -> None:
    """Every tick, after the scene or the open panel has had its turn."""


@hookspec
def on_enter(game: Game, scene: str) -> None:
    """A scene has been entered."""


@hookspec
def on_load(game: Game) -> None:
    """State from a save, or from before a reload, has met the current content: fit the one to the other."""


@hookspec
def on_abandon(game: Game) -> None:
    """The player is about to leave for the home scene by the pause menu: settle a run of yours as given up."""


@hookspec
def on_take_up(game: Game, left: Game) -> None:
    """A run that was set aside goes on. Copy from `left` what you keep of a run, if other scenes overwrite it."""


@hookspec
def on_draw(game: Game, frame: Frame) -> None:
    """Add to the frame, over the scene and under the panels. It must not change state."""


@hookspec
def on_draw_overlay(game: Game, frame: Frame) -> None:
    """Add to the frame, over everything. It must not change state."""


@hookspec
def on_inspect(game: Game, x: float, y: float) -> Finding | None:
    """The inspector asks what lies at a place in the world. It must not change state."""


# What a plugin adds to the game. Each is called once a load.


@hookspec
def add_hooks() -> Iterable[object] | None:
    """Modules or classes that hold `@hookspec` functions of your own."""


@hookspec
def add_kinds() -> Iterable[Kind] | None:
    """Kinds of content."""


@hookspec
def add_verbs() -> Iterable[type[Verb]] | None:
    """Conditions, actions, attack patterns and other words that data can use."""


@hookspec
def add_scenes(content: Content) -> Iterable[Scene] | None:
    """Scenes. Content is ready, so there can be one for each record of a kind."""


@hookspec
def add_problems(content: Content, scenes: Collection[str]) -> Iterable[Problem] | None:
    """Warnings and errors that show only once every scene is known. It is not called while content has errors."""


@hookspec
def add_panels() -> Iterable[Panel] | None:
    """Panels for `game.open`."""


@hookspec
def add_bots() -> Iterable[Bot] | None:
    """Bots for `--bot`."""


@hookspec
def add_commands() -> Iterable[Command] | None:
    """Commands for the console of `--dev`."""


@hookspec
def add_overlays() -> Iterable[Overlay] | None:
    """Drawing that the console's `overlay` command switches on."""


@hookspec
def add_settings() -> type[BaseModel] | None:
    """A model of your settings, read with `game.settings(Model)`. It gets a page in the pause menu."""


@hookspec
def add_display() -> Display | None:
    """The window. The last one loaded is used."""


@hookspec
def add_tools() -> Callable[[Session], Tools] | None:
    """What makes the tools of `play --dev`. The last one loaded is used."""
