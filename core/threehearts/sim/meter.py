"""Counts and times calls to plugins' code."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple


class Cost(NamedTuple):
    """What one hook of one mod has cost."""

    calls: int = 0
    """How often it was called."""
    seconds: float = 0.0
    """Its time in all, without the hooks that it set off, which count for their own mods."""
    longest: float = 0.0
    """The seconds of its slowest call."""


class Meter:
    """Counts and times the calls to plugins' code."""

    def __init__(self) -> None:
        self._costs: dict[tuple[str, str], Cost] = {}
        self._nested = 0.0

    def timed(self, mod: str, hook: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function, with its calls counted for that mod and hook."""

        def call(*args: Any) -> Any:
            outer, self._nested, began = self._nested, 0.0, time.perf_counter()
            try:
                return function(*args)
            finally:
                whole = time.perf_counter() - began
                own, self._nested = whole - self._nested, outer + whole
                calls, seconds, longest = self._costs.get((mod, hook)) or Cost()
                self._costs[mod, hook] = Cost(calls + 1, seconds + own, max(longest, own))

        return call

    def take(self) -> dict[tuple[str, str], Cost]:
        """The cost of each mod's each hook since the last time."""
        costs, self._costs = self._costs, {}
        return costs
