"""A thing in the world. Plugins hang their own data on it with `game.component`."""

import math
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from threehearts.sim.state import Parts
from threehearts.units import round_half_up

MOST_HP = 2**63
_store = object.__setattr__
_make = tuple.__new__  # Half the cost of calling a named tuple.


class Point(NamedTuple):
    """A place in the world, in pixels."""

    x: float
    """It grows to the right."""
    y: float
    """It grows downwards."""


def finite(value: object, name: str) -> float:
    """Raise at the assignment, so that the fault falls on the mod that made it."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        raise TypeError(f"{name} must be a finite number, not {value!r}")
    return float(value)


class Entity:
    """A thing in the scene. `game.spawn` makes one, and `game.component` keeps a plugin's own data on it."""

    __slots__ = ("_hp", "_max_hp", "_parts", "id", "uid", "x", "y")
    uid: int
    """Its key in `game.entities`. No other entity of the game ever has it."""
    id: str
    """What it is: usually the id of a record, or "player"."""
    x: float
    """Its place in the world, in pixels to the right."""
    y: float
    """Its place in the world, in pixels downwards."""

    def __init__(self, uid: int, id: str, x: float, y: float, hp: int, max_hp: int, parts: Parts) -> None:
        self.uid, self.id, self._parts = uid, id, parts
        self.position = (x, y)
        self.hp, self.max_hp = hp, max_hp

    def _set(self, name: str, value: Any) -> None:
        if name in ("x", "y"):
            if type(value) is not float or value - value:
                value = finite(float(value) if isinstance(value, Real) else value, name)
        elif name in ("uid", "id") and not isinstance(value, int if name == "uid" else str):
            raise TypeError(f"an entity's {name} cannot be {value!r}")
        _store(self, name, value)

    if not TYPE_CHECKING:  # Or mypy would let any name be set.
        __setattr__ = _set

    @property
    def hp(self) -> int:
        """Its hit points. A fraction rounds half up, and less than 0 is 0."""
        return self._hp

    @hp.setter
    def hp(self, value: float) -> None:
        self._hp = min(max(0, round_half_up(finite(value, "hp"))), MOST_HP)

    @property
    def max_hp(self) -> int:
        """The hit points that it has when whole."""
        return self._max_hp

    @max_hp.setter
    def max_hp(self, value: float) -> None:
        self._max_hp = min(max(1, round_half_up(finite(value, "max_hp"))), MOST_HP)

    @property
    def position(self) -> Point:
        """Its `x` and `y` together. It can be set."""
        return _make(Point, (self.x, self.y))

    @position.setter
    def position(self, value: tuple[float, float]) -> None:
        self.x, self.y = value

    def __repr__(self) -> str:
        return f"<{self.id} #{self.uid}>"
