"""Every hook of the core. An implementation may take any subset of the arguments.

Implementations of one hook are called in load order, after those marked `tryfirst` and before those marked `trylast`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import pluggy
from pydantic import BaseModel

from threehearts.content.records import Content
from threehearts.content.schema import Verb
from threehearts.extensions import (
    Bot,
    Command,
    Console,
    Display,
    Finding,
    Handler,
    Kind,
    Overlay,
    Panel,
    Scene,
    Subcommand,
    Tools,
)
from threehearts.problems import Problem
from threehearts.sim import events
from threehearts.sim.frame import Frame
from threehearts.sim.game import Game
from threehearts.sim.shell import Question, Shell

hookspec = pluggy.HookspecMarker("threehearts")
"""Marks a function as the specification of a hook of your own. Hand its class or module to `add_hooks`."""
hookimpl = pluggy.HookimplMarker("threehearts")
"""Marks a function of `plugin.py` as an implementation of the hook of the same name."""


# Events. A scene raises each with `game.emit`, in the middle of its tick.


@hookspec
def on_damage(game: Game, event: events.DamageEvent) -> None:
    """Called before hit points are lost. Change `event.amount`, or `event.cancel()`; the next hook sees the change."""


@hookspec
def on_death(game: Game, event: events.DeathEvent) -> None:
    """Called after the `on_damage` that killed an entity, and before the entity leaves the scene. It is final."""


@hookspec
def on_phase_change(game: Game, event: events.PhaseChangeEvent) -> None:
    """Called just after something, such as a boss, has entered another phase."""


@hookspec
def on_awaken(game: Game, event: events.AwakenEvent) -> None:
    """Called just after something has woken for good, once for each."""


@hookspec
def on_reaction(game: Game, event: events.ReactionEvent) -> None:
    """Called after two materials have reacted, once a tick for each reaction and neighbourhood."""


@hookspec
def on_telegraph(game: Game, event: events.TelegraphEvent) -> None:
    """Called when an enemy starts to warn of an attack, before any `on_damage` of that attack."""


# The loop.


@hookspec
def on_tick(game: Game) -> None:
    """Called on every tick, after the scene or the topmost panel has had its turn and before any change of scene."""


@hookspec
def on_enter(game: Game, scene: str) -> None:
    """Called at the end of a tick that changes the scene, just after the new scene's own `enter`."""


@hookspec
def on_load(game: Game) -> None:
    """Called before the first tick after a start, a reload or `on_take_up`. Fit stored state to the present content."""


@hookspec
def on_abandon(game: Game) -> None:
    """Called when the player takes the pause menu's way home, before the panels close. Settle a run as given up."""


@hookspec
def on_take_up(game: Game, left: Game) -> None:
    """Called when a run that waited goes on, before `on_load`. Copy from `left` what other scenes have overwritten."""


@hookspec
def on_draw(game: Game, frame: Frame) -> None:
    """Called for each frame, after the scene has drawn and before the topmost panel does. It must not change state."""


@hookspec
def on_draw_overlay(game: Game, frame: Frame) -> None:
    """Called for each frame, after everything else. It must not change state."""


@hookspec
def on_inspect(game: Game, x: float, y: float) -> Finding | None:
    """Called between ticks, when the inspector asks what lies at a place in the world. It must not change state."""


@hookspec
def on_window(session: Any) -> None:
    """Called once by `play`, with the `Session`, after `add_tools` and just before the window opens."""


# What a plugin adds to the game. Each is called once a load, in the order in which they stand here.


@hookspec
def add_hooks() -> Iterable[object] | None:
    """Called first in each load. Return modules or classes that hold `@hookspec` functions of your own."""


@hookspec
def add_kinds() -> Iterable[Kind] | None:
    """Called once a load, before any data is read. Return kinds of content."""


@hookspec
def add_verbs() -> Iterable[type[Verb]] | None:
    """Called once a load, after `add_kinds`. Return conditions, actions and other words that data can use."""


@hookspec
def add_panels() -> Iterable[Panel] | None:
    """Called once a load, before any data is read. Return panels for `game.open`."""


@hookspec
def add_bots() -> Iterable[Bot] | None:
    """Called once a load, before any data is read. Return bots for `--bot`."""


@hookspec
def add_commands() -> Iterable[Command] | None:
    """Called once a load, before any data is read. Return commands for the console of `--dev`."""


@hookspec
def add_subcommands() -> Iterable[Subcommand] | None:
    """Called once a load, and before the command line is read. Return commands for the `threehearts` program."""


@hookspec
def add_overlays() -> Iterable[Overlay] | None:
    """Called once a load, before any data is read. Return drawing that the console's `overlay` command switches on."""


@hookspec
def add_settings() -> type[BaseModel] | None:
    """Called once a load. Return a model of your settings. They get a page, and `game.settings` reads them."""


@hookspec
def add_display() -> Display | None:
    """Called once a load. Return the window. The last one loaded is used."""


@hookspec
def add_tools() -> Callable[..., Tools] | None:
    """Called once a load. Return a function from the `Session` to the tools of `play --dev`. The last one is used."""


@hookspec
def add_console() -> Callable[..., Console] | None:
    """Called once a load. Return a function from the `Session` to its console. The last one loaded is used."""


@hookspec
def add_questions() -> Callable[[Shell], Question | None] | None:
    """Called once a load. Return a function that gives the next question about consent or absent mods, if any.

    The first one loaded is used, so that no mod can replace the game's own.
    """


@hookspec
def add_old_buttons() -> Sequence[str] | None:
    """Called once a load. Return the names of the buttons in a recording of format 1, in the order of their bits."""


@hookspec
def add_scenes(content: Content) -> Iterable[Scene] | None:
    """Called once a load, when content is ready, so there can be a scene for each record of a kind. Return scenes."""


@hookspec
def add_handlers(
    content: Content, scenes: Collection[str], hooks: Mapping[str, Callable[..., Any]]
) -> Iterable[Handler | Problem] | None:
    """Called once a load, with each hook's specification. Return handlers that data asks for, and its problems."""


@hookspec
def add_problems(content: Content, scenes: Collection[str], start: str) -> Iterable[Problem] | None:
    """Called last in a load that has no errors so far. Return problems that show only once every scene is known.

    `start` is the id of the game's home scene.
    """
