"""The one small record that a device, a bot or a recording gives the game each tick."""

from dataclasses import dataclass, field
from enum import IntFlag, auto
from typing import NamedTuple

FULL_TILT = 100


class Button(IntFlag):
    """Recordings store these bits, so new ones go at the end."""

    ATTACK = auto()
    DASH = auto()
    SKILL_1 = auto()
    SKILL_2 = auto()
    SKILL_3 = auto()
    SKILL_4 = auto()
    ULTIMATE = auto()
    INTERACT = auto()
    PAUSE = auto()
    INVENTORY = auto()
    CLICK = auto()
    SUSPEND = auto()  # The window lost focus: pause, but never unpause.
    ITEM_1 = auto()
    ITEM_2 = auto()
    NEXT_ULTIMATE = auto()
    SCROLL_UP = auto()
    SCROLL_DOWN = auto()
    HEART = auto()
    BAG = auto()
    BACK = auto()  # Comes with PAUSE from a gamepad's back button: close a menu, but never open one.


class Input(NamedTuple):
    move_x: int = 0  # -100 (left) to 100
    move_y: int = 0  # -100 (up) to 100
    buttons: int = 0  # the `Button` bits that are held
    pointer: tuple[int, int] | None = None  # in view pixels; None while the player aims with keys
    typed: str = ""  # characters typed this tick, with "\b" for backspace


def checked_input(given: object) -> Input:
    """A bot's answer as a save can hold it, with any fractions rounded."""
    if not isinstance(given, Input):
        raise TypeError(f"a bot answers with an Input, not {given!r}")
    x, y, buttons, pointer, typed = given
    return Input(round(x), round(y), int(buttons), pointer and (round(pointer[0]), round(pointer[1])), str(typed))


DIRECTIONS = {"UP": (0, -1), "LEFT": (-1, 0), "DOWN": (0, 1), "RIGHT": (1, 0)}
# What the player can rebind: a direction, or the name of a `Button`.
ACTIONS = (
    *DIRECTIONS,
    *("INTERACT", "ATTACK", "DASH", "INVENTORY", "HEART", "BAG", "ITEM_1", "ITEM_2"),
    *("SKILL_1", "SKILL_2", "SKILL_3", "SKILL_4", "ULTIMATE", "NEXT_ULTIMATE"),
)
Slot = tuple[str, int]  # An action and one of its three bindings: two keys, then a gamepad button.


@dataclass
class Controls:
    """What the menus and the devices tell each other. The rules never read it."""

    on_pad: bool = False  # The gamepad was touched last.
    pad: str = ""  # The name of one that is plugged in.
    ways: dict[str, list[str]] = field(default_factory=dict)  # action, or "MOVE" -> each way on the device in use
    bound: dict[Slot, str] = field(default_factory=dict)  # in the player's words
    clashes: dict[Slot, str] = field(default_factory=dict)  # -> another action with the same binding
    listening: Slot | None = None  # The next press is bound here, and does not reach the game.
    wants_reset: bool = False
    asked: int = 0  # The `Button` bits that the rules have lately asked `held` about.
    toggled: int = 0  # The `Button` bits that one press holds down and the next lets go.
    speed: float = 1.0  # The share of 60 ticks a second to play at.
