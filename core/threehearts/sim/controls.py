"""The `controls` kind: what a player can press, and with which keys."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from threehearts.content.flaws import Flaw
from threehearts.content.records import Content
from threehearts.content.schema import Record, Ref, Text
from threehearts.problems import suggest
from threehearts.sim.inputs import DIRECTIONS, FIXED, Button, buttons_named

KEYS = (
    *"abcdefghijklmnopqrstuvwxyz0123456789`-=[]\\;',./",
    *("space", "enter", "tab", "backspace", "insert", "delete", "home", "end", "page_up", "page_down", "caps_lock"),
    *(f"arrow_{way.lower()}" for way in DIRECTIONS),
    *(side + key for side in "lr" for key in ("shift", "control", "alt", "meta")),
    *(f"f{number}" for number in range(1, 13) if number != 11),
    *(f"mouse{number}" for number in range(1, 6)),
)
_EVERYDAY = {way.lower(): f"arrow_{way.lower()}" for way in DIRECTIONS} | {
    "shift": "lshift",
    "ctrl": "lcontrol",
    "control": "lcontrol",
    "alt": "lalt",
    "return": "enter",
    " ": "space",
}
PadButton = Literal[
    "face_a", "face_b", "face_x", "face_y", "lshoulder", "rshoulder", "ltrigger", "rtrigger", "lstick", "rstick",
    "back", "dpad_up", "dpad_down", "dpad_left", "dpad_right",
]  # fmt: skip


def _key(text: str) -> str:
    key = _EVERYDAY.get(text.lower(), text.lower())
    if key in ("escape", "esc", "f11"):
        raise ValueError(f'"{text}" is taken: Esc pauses, and F11 fills the screen. Choose another key.')
    if key not in KEYS:
        raise ValueError(f'there is no key "{text}". {suggest(key, [name for name in KEYS if name[1:]])}')
    return key


def _button(name: str) -> str:
    if not re.fullmatch("[A-Z][A-Z0-9_]*", name) or name in FIXED[1:]:
        raise ValueError(f'"{name}" cannot name a button. Write capitals, like "JUMP", and none of {", ".join(FIXED)}.')
    return name


Keys = Annotated[tuple[Annotated[str, AfterValidator(_key)], ...], Field(max_length=2)]


class Control(Record):
    """Something to press. The player can rebind it, and `game.pressed` and `game.held` take its id."""

    total_limit = (256, "controls")

    name: Text
    """What the controls page calls it."""
    keys: Keys = ()
    """Up to two, by their place on a US keyboard: "g", "space", "lshift", "arrow_up", "mouse1"."""
    pad: PadButton | None = None
    """Its gamepad button. `face_a` is the lower of the four, and `face_y` the upper."""
    where: tuple[Annotated[str, Ref(follows="scenes")], ...] = ()
    """The scenes in which it applies. A plugin's id stands for all that its code makes. With none, it is everywhere."""
    button: Annotated[str, AfterValidator(_button)] | None = None
    """A name in capitals, under which code can also reach it as `Button.NAME`."""
    keys_with_arrows: Keys | None = None
    """Its keys in the layout that moves on the arrows, if they differ."""
    pad_in_menus: PadButton | None = None
    """Its gamepad button while a panel is open, if its usual one is `face_a`, `face_b` or on the D-pad."""
    shares_with: tuple[Annotated[str, Ref("controls")], ...] = ()
    """Controls that no place answers to together with this one, so a shared key is no clash."""
    aims: bool = False
    """Pressing it on the keyboard stops the mouse from aiming, until the mouse moves again."""
    toggles: bool = False
    """The Toggle assist always latches it in play. Others are latched only while the rules ask `game.held`."""

    @property
    def bit(self) -> Button:
        """Its bit in `Input.buttons`."""
        return Button.named(self.button or self.id)

    def check(self, content: Content) -> Iterator[Flaw]:
        first = next(one for one in content.of(Control).values() if one.button == self.button)
        if self.button and first is not self:
            yield Flaw("button", f'"{first.id}" is already Button.{self.button}. Choose another name.')


def scenes_meant(place: str, makers: Mapping[str, str]) -> set[str]:
    """For one entry of `where`. `makers` gives each scene's plugin. A plugin's id has been given an owner too."""
    name = place.partition(":")[2]
    return (
        {place} if place in makers else {scene for scene in makers if name in (makers[scene], scene.partition(":")[0])}
    )


class Bits(dict[int | str, int]):
    """Which bits the controls of one load have, and where they apply. A `Button` or a control's id is the key."""

    def __init__(self, controls: Mapping[str, Any], makers: Mapping[str, str]) -> None:
        self._controls: Mapping[str, Control] = controls
        self._scenes = {
            id: set().union(*(scenes_meant(place, makers) for place in control.where))
            for id, control in self._controls.items()
            if control.where
        }
        self.by_id = {id: control.bit for id, control in self._controls.items()}
        self.known = int(buttons_named([*FIXED, *(bit.name for bit in self.by_id.values())]))
        self._masks: dict[str, int] = {}

    def __missing__(self, control: int | str) -> int:
        """Raises `KeyError` for a control that nothing declares."""
        if isinstance(control, str):
            with suppress(KeyError):
                return self.setdefault(control, int(self._controls[control].bit))
            raise KeyError(f'there is no control "{control}". {suggest(control, self.by_id)}')
        if control & ~self.known:
            unknown = Button(control & ~self.known)
            names = [*FIXED, *(one.button for one in self._controls.values() if one.button)]
            raise KeyError(f"no control is Button.{unknown.name}. {suggest(unknown.name, names)}")
        return self.setdefault(control, int(control))

    def in_scene(self, scene: str) -> int:
        """The bits of the controls that apply there."""
        if scene not in self._masks:
            elsewhere = {self.by_id[id] for id, scenes in self._scenes.items() if scene not in scenes}
            self._masks[scene] = self.known & ~sum(elsewhere)
        return self._masks[scene]

    def meet(self, one: Control, other: Control) -> bool:
        """Whether one key for both would be a clash."""
        if one is other or one.id in other.shares_with or other.id in one.shares_with:
            return False
        limits = [self._scenes[control.id] for control in (one, other) if control.where]
        return not limits or bool(set.intersection(*limits))
