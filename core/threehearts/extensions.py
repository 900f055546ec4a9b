"""The things that a plugin hands to the core through the `add_*` hooks. The core puts `owner:` before each name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from threehearts.content.schema import Record
    from threehearts.frame import Frame
    from threehearts.game import Game
    from threehearts.inputs import Input
    from threehearts.session import Session


@dataclass(frozen=True)
class Kind:
    """A kind of content: `name` is its key in data files, and is not prefixed."""

    name: str
    model: type[Record]


@dataclass(frozen=True)
class Scene:
    """A place to be. Exactly one is current."""

    name: str
    enter: Callable[[Game], None]
    tick: Callable[[Game], None]
    draw: Callable[[Game, Frame], None]
    home: bool = False  # Where a new profile starts and a run returns to.


@dataclass(frozen=True)
class Panel:
    """A menu or a dialogue box. While one is open, the topmost gets the ticks and the scene waits."""

    name: str
    tick: Callable[[Game], None]
    draw: Callable[[Game, Frame], None]


@dataclass(frozen=True)
class Bot:
    """`start(seed)` returns the function that answers each tick with an input, or with None once it has no aim left."""

    name: str
    start: Callable[[int], Callable[[Game], Input | None]]


@dataclass(frozen=True)
class Display:
    """Shows frames: `run` plays a session in a window until it ends, and `screenshot` writes a PNG."""

    run: Callable[[Session], None]
    screenshot: Callable[[Game, Path], None]
    describe: Callable[[], dict[str, str]]  # Facts about graphics and audio, for `doctor`.
