"""What surrounds the rules, as a few small services. None of it is state, and all of it outlives a reload."""

from __future__ import annotations

import enum
import logging
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel

from threehearts import maths
from threehearts.mods.mod import Mod
from threehearts.problems import clean_text, one_line
from threehearts.sim.events import Event
from threehearts.sim.frame import Frame
from threehearts.sim.inputs import Input
from threehearts.sim.settings import Settings
from threehearts.sim.waiting import Absence

log = logging.getLogger("threehearts")

T = TypeVar("T")


class Wish(enum.Flag):
    """What a plugin can ask of the session. It is granted after the tick."""

    SAVE = enum.auto()
    """Save the profile, if there is one."""
    STORE_SETTINGS = enum.auto()
    """Write the settings to disk. Ask for it after each change to them."""
    RELOAD = enum.auto()
    """Look for mods again, and load the game anew."""
    LEAVE_SAFE_MODE = enum.auto()
    """Load the player's mods after all."""
    GO_ON_WITHOUT = enum.auto()
    """The player agrees to play the save without what is absent."""
    SHOW_TITLE = enum.auto()
    """Set the game aside for the title screen."""
    LEAVE_TITLE = enum.auto()
    """Go on with the game that was set aside."""
    QUIT = enum.auto()
    """End the session. A bot's wish does not count."""


NO_WISH = Wish(0)


@dataclass
class Notice:
    """A short message for the player."""

    text: str
    """What it says."""
    warning: bool
    """Whether it tells of something wrong."""
    age: int = 0
    """How many ticks ago it was given."""


@dataclass(frozen=True)
class Wait:
    """Background work that holds the next tick."""

    work: Future[Any]
    """It ends when this is done."""
    label: str
    """What the window says meanwhile."""
    usual_seconds: float
    """How long such work usually takes."""
    _began: float = field(default_factory=time.monotonic)

    @property
    def progress(self) -> float:
        """An estimate that slows down and never reaches 1, since the work itself reports none."""
        return 1 - maths.exp(-2 * (time.monotonic() - self._began) / self.usual_seconds)


class Question(Protocol):
    """While one is open it has the screen and the input to itself. No hook runs, and the game stands still."""

    def answer(self, given: Input) -> None:
        """Take one tick's input. Once it is answered, it sets `shell.question` to None."""

    def draw(self, frame: Frame) -> None:
        """Draw the whole screen."""


@dataclass
class LoadReport:
    """What the last load found."""

    mods: list[Mod] = field(default_factory=list)
    """Every mod of this game, loaded or not, in load order."""
    errors: list[str] = field(default_factory=list)
    """Why the last edit was refused, until it is mended."""
    absent: list[Absence] = field(default_factory=list)
    """What the save lacks, until the player agrees to go on without it."""
    safe_mode: bool = False
    """The last start crashed, so this one has left the player's mods out."""
    languages: dict[str, str] = field(default_factory=dict)
    """The code and the own name of each language that can be chosen."""
    settings_pages: dict[str, type[BaseModel]] = field(default_factory=dict)
    """The model that each plugin gave to `add_settings`."""


Slot = tuple[str, int]
"""A control's button name, and one of its three bindings: 0 and 1 are keys, and 2 is the gamepad."""


@dataclass
class Devices:
    """What the menus and the input devices tell each other. The rules never read it."""

    on_pad: bool = False
    """The gamepad was touched last."""
    pad: str = ""
    """The name of a gamepad that is plugged in."""
    key_names: dict[str, str] = field(default_factory=dict)
    """For a button's name, "MOVE" or "AIM": the key or pad button to show in a prompt."""
    ways: dict[str, list[str]] = field(default_factory=dict)
    """The same, with every way to press it on the device in use."""
    bound: dict[Slot, str] = field(default_factory=dict)
    """Each binding, in the player's words."""
    clashes: dict[Slot, str] = field(default_factory=dict)
    """For a binding, the button name of another control that has it too."""
    listening: Slot | None = None
    """The next press is bound here, and does not reach the game."""
    wants_reset: bool = False
    """The player has asked for every binding to go back to its default."""
    asked: int = 0
    """The bits that the rules have lately asked `game.held` about."""
    toggled: int = 0
    """The bits that one press holds down and the next lets go."""
    speed: float = 1.0
    """The share of 60 ticks a second to play at."""


class Listener(Protocol):
    """Hears every event, after the hooks have."""

    def hear(self, tick: int, event: Event) -> None:
        """An event has happened."""

    def forget(self, count: int) -> None:
        """The last so many have been undone, with the fault that they were part of."""


@dataclass
class Shell:
    """`game.shell`: messages, sounds, settings and wishes."""

    settings: Settings = field(default_factory=Settings)
    """The player's choices."""
    lang: str = "en"
    """The code of the language in use."""
    interactive: bool = False
    """A person is at the controls, so consent and changes to mods count."""
    in_a_copy: bool = False
    """Something is being tried, so the profile is not written."""
    load: LoadReport = field(default_factory=LoadReport)
    """What the last load found."""
    devices: Devices = field(default_factory=Devices)
    """The keyboard and the gamepad, as menus and prompts need them."""
    question: Question | None = None
    """The question that is open."""
    notices: deque[Notice] = field(default_factory=lambda: deque(maxlen=4))
    """The latest messages, oldest first."""
    sounds: deque[str] = field(default_factory=lambda: deque(maxlen=32))
    """The sounds that the display has yet to play."""
    loops: dict[str, float] = field(default_factory=dict)
    """What should be looping now: the id of each sound, with a volume from 0 to 1."""
    waits: list[Wait] = field(default_factory=list)
    """The background work that the next tick waits for."""
    listeners: list[Listener] = field(default_factory=list)
    """Those who hear every event."""
    _wishes: Wish = NO_WISH
    _services: dict[str, Any] = field(default_factory=dict)
    _heard: int = 0  # How many events the listeners have been told.
    _lang_match: tuple[str, str] = ("", "")  # The language that was asked for, and the one that the last load had.

    @property
    def _wanted_lang(self) -> str:
        """What was asked for holds until another language is chosen, since a mod that has it may yet be switched on."""
        asked, found = self._lang_match
        return asked if self.lang == found else self.lang

    _signal: int = 0  # The one that has told the game to end.
    _muted: bool = False

    def notify(self, text: str, *, warning: bool = False) -> None:
        """Show a short message. A warning also reaches the terminal."""
        if self._muted:
            return
        text = one_line(text) if warning else clean_text(text)
        self.notices = deque((notice for notice in self.notices if notice.text != text), self.notices.maxlen)
        self.notices.append(Notice(text, warning))
        log.log(logging.WARNING if warning else logging.INFO, "%s", text)

    def play(self, sound: str) -> None:
        """Play a record of the kind `sounds` once."""
        self.sounds.append(str(sound))

    def wait_for(self, work: Future[Any], label: str, usual_seconds: float = 3.0) -> None:
        """Hold the next tick until background work is done. The window stays alive, and shows `label` and a bar."""
        if not work.done():
            self.waits.append(Wait(work, label, usual_seconds))

    def wish(self, wish: Wish) -> None:
        """Ask the session for something, after this tick."""
        self._wishes |= wish

    def save_soon(self) -> None:
        """Save the profile, if there is one, after this tick."""
        self.wish(Wish.SAVE)

    def service(self, sort: type[T]) -> T:
        """The one object of that class in this session, made on first use. It suits what animations remember."""
        found = self.find(sort)
        if found is None:
            self.provide(sort, found := sort())
        return found

    def find(self, sort: type[T]) -> T | None:
        """The same, or None if nobody has provided one."""
        found = self._services.get(f"{sort.__module__}.{sort.__name__}")
        return found if isinstance(found, sort) else None  # A reload may have replaced the class.

    def provide(self, sort: type[T], service: T | None) -> None:
        """Offer an object to `find`, or with None withdraw it."""
        self._services[f"{sort.__module__}.{sort.__name__}"] = service

    @contextmanager
    def muted(self) -> Iterator[None]:
        """For ticks that are played a second time: nobody hears them, and they wish for nothing."""
        quiet = {"sounds": deque[str](maxlen=1), "listeners": [], "_wishes": NO_WISH, "_muted": True}
        before = {name: getattr(self, name) for name in (*quiet, "_heard", "devices", "question")}
        vars(self).update(quiet, devices=replace(self.devices))
        try:
            yield
        finally:
            vars(self).update(before)

    def _finish_waits(self) -> None:
        """If the work failed, its plugin finds out by asking for the result."""
        while self.waits and not self._signal:
            if wait([self.waits[-1].work], timeout=0.1).done:
                self.waits.pop()

    def _take_back_events(self, heard: int) -> None:
        """All but the first so many have been undone."""
        for listener in self.listeners if self._heard > heard else ():
            listener.forget(self._heard - heard)
        self._heard = min(self._heard, heard)
