"""Moving a cursor by keys, stick, wheel and mouse. Any panel can use these."""

from collections.abc import Mapping

from threehearts import FULL_TILT, Button, Game, Input, ticks
from threehearts_ui.rects import Rect
from threehearts_ui.state import UiState

Areas = Mapping[int, tuple[float, float, float, float]]  # Each is a `Rect`, or the same four numbers.
_REPEAT_AFTER, _REPEAT_EVERY = ticks(0.4), ticks(0.1)


def reset_cursor(game: Game, panel: str) -> None:
    """Put a panel's cursor back on its first row."""
    game.state(UiState).cursors.pop(panel, None)


def open_menu(game: Game, panel: str) -> None:
    """Open a panel with its cursor on the first row."""
    reset_cursor(game, panel)
    game.open(panel)


def cursor_of(game: Game, panel: str | None = None) -> int:
    """The chosen row of that panel, or else of the topmost."""
    return game.state(UiState).cursors.get(panel or game.panels[-1], 0)


def direction_of(given: Input) -> tuple[int, int]:
    return int(given.move_x / (FULL_TILT * 0.5 + 1)), int(given.move_y / (FULL_TILT * 0.5 + 1))


def time_the_hold(game: Game) -> None:
    """Each tick in a panel. A direction that the player walked in with never repeats."""
    state, now = game.state(UiState), direction_of(game.input)
    if now == (0, 0):
        state.holding = None
    elif now != direction_of(game.previous_input):
        state.holding = (game.tick, game.tick)
    elif state.holding:
        state.holding = (state.holding[0], game.tick) if state.holding[1] == game.tick - 1 else None


def is_repeat(held: int) -> bool:
    """Whether a direction that has been held for so many ticks counts once more."""
    return held >= _REPEAT_AFTER and (held - _REPEAT_AFTER) % _REPEAT_EVERY == 0


def nudged(game: Game, *, repeats: bool = True) -> tuple[int, int]:
    """The direction that began on this tick, or that repeats because it is held, as -1, 0 or 1 on each axis."""
    (x, y), (was_x, was_y) = direction_of(game.input), direction_of(game.previous_input)
    first, last = game.state(UiState).holding or (0, -2)
    if repeats and last == game.tick - 1 and is_repeat(game.tick - first):
        was_x = was_y = 0
    scrolled = game.pressed(Button.SCROLL_DOWN) - game.pressed(Button.SCROLL_UP)
    return x * (x != was_x), scrolled or y * (y != was_y)


def hovered(game: Game, areas: Areas) -> int | None:
    """The key of the area that the pointer is in, if any. The areas are in view pixels."""
    pointer = game.input.pointer
    return pointer and next((row for row, area in areas.items() if Rect(*area).contains(*pointer)), None)


def pointed(game: Game, areas: Areas) -> int | None:
    """The area that the mouse has just moved onto or clicked."""
    moved = game.input.pointer != game.previous_input.pointer or game.pressed(Button.CLICK)
    return hovered(game, areas) if moved else None


def move_cursor(game: Game, count: int, step: int, areas: Areas) -> int:
    """Move the topmost panel's cursor by `step`, or to the area that the mouse has moved onto or clicked."""
    before, under = min(cursor_of(game), count - 1), pointed(game, areas)
    cursor = (before + step) % count if under is None else under
    if cursor != before:
        game.shell.play("ui:move")
    game.state(UiState).cursors[game.panels[-1]] = cursor
    return cursor


def confirmed(game: Game, areas: Areas) -> bool:
    """Whether the player pressed Interact on this tick, or clicked one of the areas."""
    return game.pressed(Button.INTERACT) or (game.pressed(Button.CLICK) and hovered(game, areas) is not None)
