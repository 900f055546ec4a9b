"""The one small record that a device, a bot or a recording gives a player each tick."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

FULL_TILT = 100
"""How far `Input.move_x` and `move_y` go each way."""
DIRECTIONS = {"UP": (0, -1), "LEFT": (-1, 0), "DOWN": (0, 1), "RIGHT": (1, 0)}
"""The name of each way to move, and its step in x and y."""
_buttons: dict[str, Button] = {}  # In the order of their bits.


class _ByName(type):
    def __getattr__(cls, name: str) -> Button:
        if not name.isupper():
            raise AttributeError(name)
        setattr(cls, name, found := Button.named(name))
        return found

    def __getitem__(cls, name: str) -> Button:
        return Button.named(name)

    def __iter__(cls) -> Iterator[Button]:
        return iter(list(_buttons.values()))


class Button(int, metaclass=_ByName):
    """A control, as one bit of `Input.buttons`. Join several with `|`.

    `Button.JUMP` is the control whose record says `"button": "JUMP"`. Every game has `INTERACT`, `PAUSE`, `CLICK`,
    `SCROLL_UP` and `SCROLL_DOWN`. It also has `SUSPEND`, which means that the window lost focus, and `BACK`, which
    comes with `PAUSE` from a gamepad's back button. `BEGIN` is held for the first tick of a new profile that is begun
    from the title screen. A name gets its bit when it is first used, so store the name.
    """

    __slots__ = ()

    @staticmethod
    def named(name: str) -> Button:
        """The button of that name."""
        if name not in _buttons:
            _buttons[name] = Button(1 << len(_buttons))
        return _buttons[name]

    @property
    def name(self) -> str:
        """Its record's `button`, or else its record's id."""
        return "|".join(names_of(self))

    @property
    def value(self) -> int:
        """Its bit, as a plain number."""
        return int(self)

    def __or__(self, other: int) -> Button:
        return Button(int(self) | int(other))

    def __contains__(self, other: int) -> bool:
        return int(self) & other == other

    def __reduce__(self) -> tuple[Any, ...]:
        return buttons_named, (names_of(self),)

    def __repr__(self) -> str:
        return f"<Button {self.name}>"


FIXED = ("INTERACT", "PAUSE", "CLICK", "SUSPEND", "SCROLL_UP", "SCROLL_DOWN", "BACK", "BEGIN")


def names_of(buttons: int) -> list[str]:
    return sorted(name for name, button in _buttons.items() if buttons & button)


def buttons_named(names: Iterable[str]) -> Button:
    return Button(sum(set(map(Button.named, names))))


class Input(NamedTuple):
    """What one player does in one tick."""

    move_x: int = 0
    """From -100 (left) to 100."""
    move_y: int = 0
    """From -100 (up) to 100."""
    buttons: int = 0
    """The `Button` bits that are held."""
    pointer: tuple[int, int] | None = None
    """Where the mouse or the right stick points, in view pixels. None while the player aims with keys."""
    typed: str = ""
    """The characters typed in this tick, with "\\b" for backspace."""


def checked_input(given: object) -> Input:
    """A bot's answer as a save can hold it, with any fractions rounded."""
    if not isinstance(given, Input):
        raise TypeError(f"a bot answers with an Input, not {given!r}")
    x, y, buttons, pointer, typed = given
    if type(x) is type(y) is type(buttons) is int and pointer is None and type(typed) is str:
        return given
    return Input(round(x), round(y), int(buttons), pointer and (round(pointer[0]), round(pointer[1])), str(typed))


class _Actions(Sequence[str]):
    def __getitem__(self, index: Any) -> Any:
        return list(dict.fromkeys([*DIRECTIONS, "INTERACT", *(name for name in _buttons if name not in FIXED)]))[index]

    def __len__(self) -> int:
        return len(self[:])


ACTIONS: Sequence[str] = _Actions()
"""The names of the directions, and of every button that has been declared and can be rebound."""
