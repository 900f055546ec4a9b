"""The things that a plugin hands to the core through the `add_*` hooks."""

from __future__ import annotations

import argparse
import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Protocol

from threehearts.content.schema import Record
from threehearts.sim.frame import Frame
from threehearts.sim.game import Game
from threehearts.sim.inputs import Input


@dataclass(frozen=True)
class Kind:
    """A kind of content."""

    name: str
    """Its key in data files. If another plugin has a kind of this name, `owner:name` tells them apart."""
    model: type[Record]
    """What each of its records must look like."""


@dataclass(frozen=True)
class Scene:
    """A place to be. Exactly one is current."""

    name: str
    """Its id is `owner:name`. A name that already has a colon, such as a record's id, is kept."""
    enter: Callable[[Game], None]
    """Called on arriving, when only the players are left of the last scene."""
    tick: Callable[[Game], None]
    """Called on each tick in which no panel is open."""
    draw: Callable[[Game, Frame], None]
    """Called for each frame. It must not change state."""
    home: bool = False
    """Makes it the home scene, in place of the game's `start`."""


@dataclass(frozen=True)
class Panel:
    """A menu or a dialogue box. While one is open, the topmost gets the ticks and the scene waits."""

    name: str
    """Its id is `owner:name`."""
    tick: Callable[[Game], None]
    """Called on each tick while it is topmost."""
    draw: Callable[[Game, Frame], None]
    """Called for each frame while it is topmost. It must not change state."""
    title: bool = False
    """Makes it the title screen. The last one loaded is used."""


@dataclass(frozen=True)
class Bot:
    """Plays by input alone."""

    name: str
    """`--bot owner:name` chooses it."""
    start: Callable[[int], Callable[[Game], Input | None]]
    """Takes the seed. The function that it returns answers each tick with an input, or with None when it is done."""


@dataclass(frozen=True)
class Display:
    """Shows frames."""

    run: Callable[..., None]
    """Takes a `Session`, and plays it in a window until it ends."""
    screenshot: Callable[[Game, Path], None]
    """Writes the game's present frame as a PNG."""
    describe: Callable[[], dict[str, str]]
    """Gives facts about graphics and audio, for `doctor`."""


@dataclass(frozen=True)
class Command:
    """A command of the console in `--dev`."""

    name: str
    """The word that runs it. Several commands may share one."""
    run: Callable[..., str | None]
    """Takes the game, then the words as its parameters' types. It may return a text to show, or raise `Refusal`."""
    help: str = ""
    """One line, which `locale/` can translate."""
    choices: Mapping[str, str | Callable[[Game], Iterable[str]]] = field(default_factory=dict)
    """What a parameter may be: a kind of content, or a function that lists the words."""
    free: tuple[str, ...] = ()
    """Parameters that may also be a word which their choices lack."""
    changes: bool = True
    """If not, it may only read the game, and is left out of recordings."""

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        """Those of `run`, after the game."""
        return list(inspect.signature(self.run).parameters.values())[1:]

    @property
    def usage(self) -> str:
        """How to write it, as in `spawn THING [COUNT]`."""
        words = (one.name.upper() if one.default is one.empty else f"[{one.name.upper()}]" for one in self.parameters)
        return " ".join((self.name, *words))


@dataclass(frozen=True)
class Subcommand:
    """A command of the `threehearts` program. It takes `--game`, `--mods`, `--without` and `--lang` like any other."""

    name: str
    """One word, or a group and a word, as in "mod pack"."""
    run: Callable[..., int | None]
    """Takes a `threehearts.tooling.Invocation`, and returns the exit status. It may raise `Refusal`."""
    help: str = ""
    """One line for `--help`."""
    arguments: Callable[[argparse.ArgumentParser], object] = lambda parser: None
    """Adds its own arguments to the parser."""
    json: bool = False
    """Whether it takes `--json`."""


@dataclass(frozen=True)
class Overlay:
    """Drawing that a developer can switch on."""

    name: str
    """The word for the console's `overlay` command. All of one name show together."""
    draw: Callable[[Game, Frame], None]
    """Called for each frame while it is on."""


@dataclass(frozen=True)
class Handler:
    """An implementation of a hook that is chosen once content is ready, so that other hooks cost nothing."""

    hook: str
    """The name of the hook."""
    call: Callable[..., object]
    """Takes all of the hook's arguments, in order. It is called after other plugins, but before `trylast` ones."""


@dataclass(frozen=True)
class Finding:
    """What lies at a place, for the inspector."""

    kind: str
    """The kind of its record."""
    id: str
    """The id of its record."""
    facts: Mapping[str, object] = field(default_factory=dict)
    """Anything else worth showing."""
    area: tuple[float, float, float, float] | None = None
    """Its left, top, width and height in the world."""


class Console(Protocol):
    """Runs console lines between two ticks."""

    def run(self, line: str) -> str:
        """Returns the command's answer. Raises `Refusal` if it cannot be done."""

    def run_again(self, line: str) -> None:
        """Run a line of a recording. One that is refused is passed over, as it was the first time."""


class Tools(Protocol):
    """What stands between the window and the game under `--dev`. Keys are named as in the kind `controls`."""

    def press(self, key: str) -> bool:
        """A key went down. Returns whether the tools took it, so that the game must not."""

    def release(self, key: str) -> None:
        """A key went up."""

    def lose_focus(self) -> None:
        """The keys that are down will be let go in another window."""

    def type(self, character: str) -> bool:
        """A character was typed. Returns whether the tools took it."""

    def poll(self, pointer: tuple[int, int] | None) -> None:
        """Called once a frame, with the mouse's place in the view."""

    def advance(self, take: Callable[[], Input]) -> None:
        """Called 60 times a second, in place of `Session.advance`. `take` gives the player's input for one tick."""

    def draw(self, frame: Frame) -> None:
        """Add to the frame, over everything."""
