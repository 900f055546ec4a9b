"""Turns the keyboard and mouse into one input record a tick."""

from collections.abc import Callable
from typing import Any

from panda3d.core import ButtonEvent

from threehearts import FULL_TILT, Button, Input
from threehearts_display.bindings import FULLSCREEN_KEY, KEYS_THAT_AIM, Bindings

_AIMING_MOTION = 3  # window pixels; less is a nudged desk


class Devices:
    def __init__(self, window: Any, to_view: Callable[[float, float], tuple[int, int]]) -> None:
        self._window, self._to_view = window, to_view
        self._held: set[str] = set()
        self._presses: list[str] = []  # A tap shorter than a tick must still count, and two taps must count twice.
        self._reported: set[str] = set()
        self._typed = ""
        self._mouse: tuple[float, float] | None = None
        self._pointing = False
        self.suspend = False
        self.wants_fullscreen_toggle = False

    def poll(self) -> None:
        device = self._window.get_input_device(0)
        for event in device.get_button_events().events if device.has_button_event() else ():
            if event.type == ButtonEvent.T_keystroke:
                self._typed += chr(event.keycode)
                continue
            name = event.button.name
            down, up = (
                (ButtonEvent.T_down, ButtonEvent.T_up)
                if name.startswith(("mouse", "wheel"))
                else (ButtonEvent.T_raw_down, ButtonEvent.T_raw_up)
            )
            if event.type == down and name not in self._held:
                self._press(name)
            elif event.type == up:
                self._held.discard(name)
        pointer = self._window.get_pointer(0)
        if pointer.in_window:
            x, y = self._mouse or (pointer.x, pointer.y)
            self._pointing |= abs(pointer.x - x) + abs(pointer.y - y) > _AIMING_MOTION
            if self._pointing or self._mouse is None:
                self._mouse = (pointer.x, pointer.y)

    def _press(self, name: str) -> None:
        self._held.add(name)
        self._presses.append(name)
        if name == FULLSCREEN_KEY:
            self.wants_fullscreen_toggle = True
        elif name.startswith("mouse") or name in KEYS_THAT_AIM:
            self._pointing = name.startswith("mouse")

    def lose_focus(self) -> None:
        """The key releases will go to another window."""
        self._held.clear()
        self.suspend = True

    def take(self, bindings: Bindings) -> Input:
        down = self._held.difference(self._presses)
        for name in dict.fromkeys(self._presses):
            if name not in self._reported:  # Otherwise this tick shows the release, and the next the new press.
                self._presses.remove(name)
                down.add(name)
        self._reported = down
        moves = {bindings.moves[name] for name in down if name in bindings.moves}
        buttons = Button.SUSPEND.value if self.suspend else 0
        for name in down.intersection(bindings.buttons):
            buttons |= bindings.buttons[name].value
        pointer = self._to_view(*self._mouse) if self._pointing and self._mouse else None
        typed, self._typed, self.suspend = self._typed, "", False
        return Input(
            sum(x for x, _ in moves) * FULL_TILT, sum(y for _, y in moves) * FULL_TILT, buttons, pointer, typed
        )
