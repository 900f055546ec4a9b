"""What surrounds the rules: messages, sounds, settings and wishes. None of it is state, and it outlives a reload."""

from __future__ import annotations

import logging
import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Protocol

from pydantic import BaseModel

from threehearts.inputs import Controls, Input
from threehearts.problems import clean_text, one_line
from threehearts.settings import Settings

if TYPE_CHECKING:
    from threehearts.events import Event
    from threehearts.frame import Frame
    from threehearts.game import Game
    from threehearts.lobby import Lobby
    from threehearts.mods.mod import Mod
    from threehearts.waiting import Absence

log = logging.getLogger("threehearts")


@dataclass
class Notice:
    text: str
    warning: bool
    age: int = 0  # in ticks


@dataclass(frozen=True)
class Wait:
    work: Future[Any]
    label: str
    usual_seconds: float
    began: float

    @property
    def progress(self) -> float:
        """An estimate that slows down and never reaches 1, since the work itself reports none."""
        return 1 - math.exp(-2 * (time.monotonic() - self.began) / self.usual_seconds)


class Question(Protocol):
    """While one is open it has the screen and the input to itself. No hook runs, and the game stands still."""

    def answer(self, given: Input) -> None: ...

    def draw(self, frame: Frame) -> None: ...


@dataclass
class Shell:
    settings: Settings = field(default_factory=Settings)
    lang: str = "en"
    languages: dict[str, str] = field(default_factory=dict)  # Those that can be chosen: code -> name.
    interactive: bool = False  # A person is at the controls, so consent and changes to mods count.
    safe_mode_offered: bool = False  # The last start crashed, and this one has left the player's mods out.
    mods: list[Mod] = field(default_factory=list)  # Every mod found, in load order.
    settings_pages: dict[str, type[BaseModel]] = field(default_factory=dict)
    key_names: dict[str, str] = field(default_factory=dict)  # a `Button` name, or "MOVE" -> the player's key
    controls: Controls = field(default_factory=Controls)
    title_panel: str | None = None  # The panel that a plugin offers as the title screen.
    lobby: Lobby | None = None  # The profiles, while the title screen shows.
    cosmetics: dict[str, float] = field(default_factory=dict)  # What animations remember. The rules never read it.
    notices: deque[Notice] = field(default_factory=lambda: deque(maxlen=4))
    errors: list[str] = field(default_factory=list)  # Why the last edit was refused, until it is mended.
    sounds: deque[str] = field(default_factory=lambda: deque(maxlen=32))
    loops: dict[str, float] = field(default_factory=dict)  # What should be looping now: sound -> volume, 0 to 1.
    listeners: list[Callable[[Game, Event], None]] = field(default_factory=list)
    asked: set[str] = field(default_factory=set)  # Questions that were put to the player in this sitting.
    overlays: set[str] = field(default_factory=set)  # The names of those that are switched on.
    wishes: set[str] = field(default_factory=set)
    waits: list[Wait] = field(default_factory=list)
    heard: int = 0  # How many events the listeners have been told.
    forgetters: list[Callable[[int], None]] = field(default_factory=list)  # Told how many of the last were undone.
    in_a_copy: bool = False  # Something is being tried, so the profile is left alone.
    absent: list[Absence] = field(default_factory=list)  # What the save lacks, until the player agrees to go on.
    question: Question | None = None
    next_question: Callable[[Shell], Question | None] | None = None  # What a plugin offers to ask with.
    interrupted: int = 0  # The signal that has told the game to end.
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
        self.sounds.append(str(sound))

    def wait_for(self, work: Future[Any], label: str, usual_seconds: float = 3.0) -> None:
        """Hold the next tick until background work is done. The window stays alive, and shows `label` and a bar."""
        if not work.done():
            self.waits.append(Wait(work, label, usual_seconds, time.monotonic()))

    def finish_waits(self) -> None:
        """If the work failed, its plugin finds out by asking for the result."""
        while self.waits and not self.interrupted:
            if wait([self.waits[-1].work], timeout=0.1).done:
                self.waits.pop()

    @contextmanager
    def muted(self) -> Iterator[None]:
        """For ticks that are played a second time: nobody hears them, and they wish for nothing."""
        quiet = {"sounds": deque[str](maxlen=1), "listeners": [], "forgetters": [], "wishes": set(), "_muted": True}
        before = {name: getattr(self, name) for name in (*quiet, "heard", "controls", "question")}
        vars(self).update(quiet, controls=replace(self.controls))
        try:
            yield
        finally:
            vars(self).update(before)

    def take_back_events(self, heard: int) -> None:
        """All but the first so many have been undone."""
        for forget in self.forgetters if self.heard > heard else ():
            forget(self.heard - heard)
        self.heard = min(self.heard, heard)

    def save_soon(self) -> None:
        """Save the profile, if there is one, after this tick."""
        self.wishes.add("save")

    def apply_settings(self, *, reload: bool = False) -> None:
        """Store `settings` after this tick, and with `reload` load the game again under them."""
        self.wishes.update(("settings", "reload") if reload else ("settings",))

    def reload_soon(self) -> None:
        self.wishes.add("reload")

    def leave_safe_mode(self) -> None:
        self.wishes.update(("all_mods", "reload"))

    def go_on_without(self) -> None:
        """The player agrees to play the save without what is `absent`."""
        self.wishes.add("go_on")

    def show_title(self) -> None:
        """Save, and set the game aside for the title screen. Only a person's wish counts."""
        self.wishes.add("title")

    def leave_title(self) -> None:
        self.wishes.add("play")

    def quit(self) -> None:
        self.wishes.add("quit")
