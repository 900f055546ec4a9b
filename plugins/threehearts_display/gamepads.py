"""Reads every gamepad that is plugged in, as if they were one."""

import math
from typing import Any

from panda3d.core import InputDevice, InputDeviceManager

from threehearts import Game, clean_text
from threehearts_display.controller import Controller, Stick

_SONY = 0x054C
_TRIGGERS = {"pad:ltrigger": InputDevice.Axis.left_trigger, "pad:rtrigger": InputDevice.Axis.right_trigger}
_PULLED, _LET_GO = 0.45, 0.3  # Two marks, so that a trigger held at one of them does not chatter.


class Gamepads:
    def __init__(self, controller: Controller, manager: Any = None) -> None:
        self._controller = controller
        self._manager: Any = manager or InputDeviceManager.get_global_ptr()
        self._count = 0
        self._down: set[str] = set()

    def poll(self, game: Game, *, listen: bool = True) -> None:
        """`listen` is false while another window has the player's attention."""
        self._manager.update()
        pads = [pad for pad in self._manager.get_devices(InputDevice.DeviceClass.gamepad) if pad.connected]
        if len(pads) != self._count:
            self._announce(game, pads)
        for pad in pads:
            pad.poll()
            if pad.has_button_event():
                pad.get_button_events()  # Only the states are read, and the queue would grow.
        heard, controller = pads if listen else [], self._controller
        down = {name: pad for pad in heard for name in self._pressed_on(pad)}
        for name in sorted(down.keys() - self._down):
            controller.family = _family(down[name])
            controller.press(name)
        for name in self._down - down.keys():
            controller.release(name)
        self._down = set(down)
        controller.left_stick = _furthest(heard, InputDevice.Axis.left_x, InputDevice.Axis.left_y)
        controller.right_stick = _furthest(heard, InputDevice.Axis.right_x, InputDevice.Axis.right_y)

    def _pressed_on(self, pad: Any) -> list[str]:
        names = [f"pad:{button.handle.name}" for button in pad.buttons if button.pressed]
        for name, axis in _TRIGGERS.items():
            if pad.find_axis(axis).value > (_LET_GO if name in self._down else _PULLED):
                names.append(name)
        return [name for name in names if name != "pad:none"]

    def _announce(self, game: Game, pads: list[Any]) -> None:
        game.shell.devices.pad = clean_text(pads[-1].name) if pads else ""
        if len(pads) > self._count:
            self._controller.family = _family(pads[-1])
            game.shell.notify(game.text("display.pad_found", name=game.shell.devices.pad))
        else:
            self._controller.lose_pad()
            game.shell.notify(game.text("display.pad_lost"))
        self._count = len(pads)


def _family(pad: Any) -> str:
    return "sony" if pad.vendor_id == _SONY else "xbox"


def _furthest(pads: list[Any], across: Any, up: Any) -> Stick:
    sticks = [(pad.find_axis(across).value, -pad.find_axis(up).value) for pad in pads]
    return max(sticks, key=lambda stick: math.hypot(*stick), default=(0.0, 0.0))
