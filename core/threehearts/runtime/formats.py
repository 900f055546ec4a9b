"""The format of saves and recordings, and the steps up from each earlier one."""

from collections.abc import Callable
from typing import Any

from threehearts.problems import Refusal
from threehearts.sim.snapshot import Snapshot

FORMAT = 2


def _seat_the_player(state: dict[str, Any]) -> dict[str, Any]:
    """Format 1 has one input. The buttons that were down then are let go, since their bits were fixed."""
    x, y, _, pointer, typed = state.get("input") or (0, 0, 0, None, "")
    return {**state, "players": [{"move": (x, y), "pointer": pointer, "typed": typed}]}


# UPGRADES[n] turns the state of format n into that of format n + 1.
UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: _seat_the_player}


def upgraded(state: Any, format: object, what: str) -> Snapshot:
    """Stored state of any format up to ours. Raises `ValueError` if it is damaged."""
    if type(format) is not int or format < 1:
        raise ValueError("it has no format number")
    if format > FORMAT:
        raise Refusal(f"{what} is from a newer version (format {format}), and was left untouched. Update the game.")
    try:
        for version in range(format, FORMAT):
            state = UPGRADES[version](state)
    except (AttributeError, TypeError) as error:
        raise ValueError("it is not the state of a game") from error
    return Snapshot.model_validate(state)
