"""Hands keys, clicks and ticks to each tool. Nothing here is the game's state."""

import time
from collections.abc import Callable
from typing import Literal

from threehearts import Frame, Input, Layer, Profiles, Session
from threehearts_art import Zoom
from threehearts_devtools import timebar
from threehearts_devtools.console_view import ConsoleView
from threehearts_devtools.hook_costs import Costs
from threehearts_devtools.inspector import Inspector
from threehearts_devtools.overlays import Drawing
from threehearts_devtools.rule_firings import Firings
from threehearts_devtools.style import inside
from threehearts_devtools.time_controls import Transport
from threehearts_devtools.tool_commands import own_commands
from threehearts_ui import Rect

_OVERLAY_KEYS = {"f2": "hitboxes", "f3": "decisions", "f4": "chunks"}
_SCRUB_KEYS = {"f9": -1, "f10": 1}
_WHEEL = {"wheel_up": -3, "wheel_down": 3}
_REPEATING = ("arrow_left", "arrow_right", "arrow_up", "arrow_down", "delete", "page_up", "page_down")
_FULLSCREEN_KEY = "f11"


class Workbench:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.drawing = Drawing(lambda: session.build.overlays)
        session.shell.provide(Drawing, self.drawing)
        self.transport, self.inspector, self.costs = Transport(session), Inspector(), Costs(session)
        self.firings = Firings(session)
        self.console = ConsoleView(session, own_commands(session, self.transport, self))
        self._pointer: tuple[int, int] | None = None
        self._down: set[str] = set()  # The keys that the tools took, and that are still held.
        self._dragging = False
        self._bar_is_high = False
        session.shell.notify(session.game.text("devtools.welcome"))
        self.console.say(session.game.text("devtools.greeting"))

    def switch_overlay(self, name: str, on: bool | None = None) -> None:
        shown = self.drawing.switched_on
        (shown.add if (name not in shown if on is None else on) else shown.discard)(name)

    def switch_list(self, name: Literal["hooks", "rules"]) -> bool:
        """The two share a place on the screen. Returns whether it is shown now."""
        shown = not (self.costs.is_on if name == "hooks" else self.firings.is_on)
        self.costs.switch(shown and name == "hooks")
        self.firings.is_on = shown and name == "rules"
        return shown

    def press(self, key: str) -> bool:
        if self.session.shell.devices.listening or key == _FULLSCREEN_KEY:
            return False
        if key in self._down and not (self.console.is_open and key in _REPEATING):
            return True
        taken = self._use(key)
        if taken and key not in _WHEEL:
            self._down.add(key)
        return taken

    def release(self, key: str) -> None:
        self._down.discard(key)
        if key in _SCRUB_KEYS:
            self.transport.hold(0)
        self._dragging &= key != "mouse1"

    def lose_focus(self) -> None:
        for key in list(self._down):
            self.release(key)

    def type(self, character: str) -> bool:
        if "`" in self._down:  # Whatever the key under Esc types on this layout.
            return True
        if self.console.is_open:
            self.console.type(character)
        return self.console.is_open

    def poll(self, pointer: tuple[int, int] | None) -> None:
        self._pointer = pointer
        if self._dragging and (on_page := self._on_page):
            self.transport.go_to(timebar.moment_at(self.transport, self._bar, on_page[0]))
        self.transport.settle()
        self.firings.follow_time(self.session.game.tick)
        self.costs.refresh(time.monotonic())

    def advance(self, take: Callable[[], Input]) -> None:
        self.transport.advance(take, typing=self.console.is_open)

    def draw(self, frame: Frame) -> None:
        game = self.session.game
        if self.console.is_open or not self._shows_time():
            self._bar_is_high = False
        elif game.paused and not self._dragging:
            self._bar_is_high = True  # Clear of a dialogue box. It stays, so that it does not jump about in a loop.
        with Zoom.page(frame) as page:
            if self._shows_time():
                timebar.draw_timebar(game, page, self.transport, self._bar)
            if self.console.is_open:
                self.console.draw(page, self._legend(), blink=time.monotonic() % 1 < 0.6)
                return
        items = frame.layers[Layer.SCREEN]
        first = self.drawing.first_message or len(items)
        messages, items[first:] = items[first:], []
        if listed := self._list:
            with Zoom.page(frame) as page:
                listed.draw(game, page)
        if self.inspector.is_on:
            self.inspector.draw(game, frame)
        items += messages

    @property
    def _list(self) -> Costs | Firings | None:
        return self.costs if self.costs.is_on else self.firings if self.firings.is_on else None

    @property
    def _on_page(self) -> tuple[int, int] | None:
        return Zoom(self.session.game.about.view).to_page(self._pointer)

    @property
    def _bar(self) -> Rect:
        return timebar.area(Zoom(self.session.game.about.view), high=self._bar_is_high)

    def _shows_time(self) -> bool:
        return self.transport.is_in_use and not self.session.shell.find(Profiles)

    def _use(self, key: str) -> bool:
        console, inspector, transport = self.console, self.inspector, self.transport
        if key in ("f1", "`") or (key == "escape" and console.is_open):
            console.is_open = not console.is_open
        elif key in _OVERLAY_KEYS:
            self.switch_overlay(_OVERLAY_KEYS[key])
        elif key == "f5" or (key == "escape" and inspector.is_on):
            inspector.is_on, inspector.subject, console.is_open = not inspector.is_on, None, False
        elif key in ("f6", "f12"):
            self.switch_list("hooks" if key == "f6" else "rules")
            console.is_open = False
        elif key == "f7":
            transport.paused = not transport.paused
        elif key == "f8" and not self.session.shell.find(Profiles):
            transport.mark()
        elif key in _SCRUB_KEYS:
            transport.hold(_SCRUB_KEYS[key])
        elif key == "mouse1" and self._shows_time() and inside(self._bar, self._on_page):
            left, top, width, height = timebar.track(self._bar)
            self._dragging = inside(Rect(left - 4, top - 4, width + 8, height + 8), self._on_page)
            self.poll(self._pointer)
        elif console.is_open:
            console.press(key, shift=not self._down.isdisjoint(("lshift", "rshift")))
        elif key in ("page_up", "page_down"):
            transport.shift_speed(1 if key == "page_up" else -1)
        elif key in _WHEEL and self._list and inside(self._list.area, self._on_page):
            self._list.scroll(_WHEEL[key])
        elif key in _WHEEL and inspector.is_on and inspector.subject:
            inspector.scroll(_WHEEL[key])
        elif key == "mouse1" and inspector.is_on and self._pointer:
            inspector.click(self.session.game, self._pointer, may_move=not self._list)
        else:
            return False
        return True

    def _legend(self) -> list[tuple[str, str, bool]]:
        game, transport = self.session.game, self.transport
        keys = [
            *((key.upper(), name, name in self.drawing.switched_on) for key, name in _OVERLAY_KEYS.items()),
            ("F5", "inspect", self.inspector.is_on),
            ("F6", "hooks", self.costs.is_on),
            ("F7", "pause", transport.paused),
            ("F8", "loop", transport.timeline.loop is not None),
            ("F9", "back", False),
            ("F10", "step", False),
            ("F12", "rules", self.firings.is_on),
        ]
        return [(key, game.text(f"devtools.key.{name}"), lit) for key, name, lit in keys]
