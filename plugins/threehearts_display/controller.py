"""Turns presses and stick positions, from whichever device, into one input record a tick."""

import math

from threehearts import FULL_TILT, Button, Game, Input, Wish
from threehearts_art import Zoom
from threehearts_display.bindings import (
    FULLSCREEN_KEY,
    PAD_SLOT,
    Effect,
    Table,
    effect_of,
    for_menus,
    is_in_menu,
    is_mouse,
    is_pad,
    own_bindings,
    publish,
    table_of,
)
from threehearts_display.options import DisplayOptions

Stick = tuple[float, float]  # -1 to 1, with y down

_FULL_AT = 0.92  # Few sticks reach 1 in every direction.
_AIM_NEAR, _AIM_FAR = 24, 104  # From the player, in units of the page.
_TILT_STEP = 5  # A resting thumb trembles, and each new value is a line in a recording.


class Controller:
    def __init__(self) -> None:
        self.mouse: tuple[int, int] | None = None  # in view pixels
        self.aim_from: tuple[float, float] | None = None  # With None, the middle of the view.
        self.left_stick: Stick = (0, 0)
        self.right_stick: Stick = (0, 0)
        self.family = "xbox"
        self.typed = ""
        self.suspend = False
        self.wants_fullscreen_toggle = False
        self._held: set[str] = set()
        self._presses: list[str] = []  # A tap shorter than a tick must still count, and two taps must count twice.
        # A key keeps the meaning it had when it went down, so the button that closes a menu does nothing behind it.
        self._down: dict[str, Effect] = {}
        self._pointing = self._on_pad = False
        self._buttons = self._latched = 0
        self._published: object = None

    def press(self, key: str) -> None:
        if key in self._held:
            return
        self._held.add(key)
        self._on_pad = is_pad(key)
        self._pointing = (self._pointing and not self._on_pad) or key.startswith("mouse")
        if key == FULLSCREEN_KEY:
            self.wants_fullscreen_toggle = True
        else:
            self._presses.append(key)

    def release(self, key: str) -> None:
        self._held.discard(key)

    def point(self) -> None:
        """The mouse has plainly moved."""
        self._pointing, self._on_pad = True, False

    @property
    def pointing(self) -> bool:
        return self._pointing

    def lose_focus(self) -> None:
        """The key releases will go to another window."""
        self._held.clear()
        self._latched, self.suspend = 0, True

    def lose_pad(self) -> None:
        self.suspend |= self._on_pad
        self._on_pad = False

    def take(self, game: Game) -> Input:
        controls = game.shell.devices
        if controls.wants_reset:
            controls.wants_reset = False
            _store(game, {})
        options = game.settings(DisplayOptions)
        move, aim = (_past(stick, options.dead_zone / 100) for stick in (self.left_stick, self.right_stick))
        if math.hypot(*move) + math.hypot(*aim) > 0.2:
            self._on_pad, self._pointing = True, False
        if controls.listening:
            self._listen(game, *controls.listening)
            self.typed, self.suspend = "", False
            self._publish(game)
            return Input(pointer=game.input.pointer)
        table = self._publish(game)
        effects = self._effects(game, table, in_menu=is_in_menu(game))
        buttons = 0
        for effect in effects:
            buttons |= effect.buttons
        moves = {move for effect in effects for move in effect.moves}
        x, y = (
            (sum(move[axis] for move in moves) * FULL_TILT for axis in (0, 1))
            if moves
            else _tilt(move, is_in_menu(game))
        )
        buttons = self._toggle(buttons, controls.toggled) | Button.SUSPEND.value * self.suspend
        typed, self.typed, self.suspend = self.typed, "", False
        pointer = self.mouse if self._pointing else None if is_in_menu(game) else self._aimed_at(aim, game.about.view)
        return Input(x, y, buttons, pointer, typed)

    def _effects(self, game: Game, table: Table, *, in_menu: bool) -> list[Effect]:
        down = {key: effect for key, effect in self._down.items() if key in self._held and key not in self._presses}
        # Presses that piled up in a slow frame reach a menu one at a time, in their order.
        for key in dict.fromkeys(self._presses[: 1 if in_menu else None]):
            if key not in self._down:  # Otherwise this tick shows the release, and the next the new press.
                self._presses.remove(key)
                down[key] = effect_of(key, for_menus(game, table) if in_menu else table, in_menu=in_menu)
                aims = any(down[key].buttons & one.bit for one in game.controls.values() if one.aims)
                if aims and not is_mouse(key):  # Both hands are on the keys.
                    self._pointing = False
        self._down = down
        return list(down.values())

    def _toggle(self, buttons: int, toggled: int) -> int:
        pressed, self._buttons = buttons & ~self._buttons, buttons
        self._latched = (self._latched ^ pressed) & toggled
        return buttons & ~toggled | self._latched

    def _aimed_at(self, aim: Stick, view: tuple[int, int]) -> tuple[int, int] | None:
        if not (tilt := math.hypot(*aim)):
            return None
        reach = (_AIM_NEAR + (_AIM_FAR - _AIM_NEAR) * tilt) / tilt * Zoom(view).factor
        x, y = self.aim_from or (view[0] / 2, view[1] / 2)
        return round(x + aim[0] * reach), round(y + aim[1] * reach)

    def _listen(self, game: Game, action: str, slot: int) -> None:
        """Bind the next press. Esc, Start or a press on the other device leaves the binding as it is."""
        self._down.clear()
        if not self._presses:
            return
        key, self._presses = self._presses[0], []
        game.shell.devices.listening = None
        clears = key in ("delete", "backspace")
        if clears or (is_pad(key) == (slot == PAD_SLOT) and key not in ("escape", "pad:start")):
            rebound = own_bindings(game)
            keys = list(rebound.get(action, (None, None, None)))
            keys[slot] = "" if clears else key
            _store(game, {**rebound, action: keys})
            game.shell.play("ui:confirm")

    def _publish(self, game: Game) -> Table:
        options = game.settings(DisplayOptions)
        now = (game, options, is_in_menu(game), self._on_pad, self._pointing, self.family)
        if now != self._published:
            self._published, self._table = now, table_of(game)
            game.shell.devices.on_pad = self._on_pad
            publish(game, self._table, self.family, pointing=self._pointing)
        return self._table


def _store(game: Game, rebound: object) -> None:
    game.shell.settings.change("display", DisplayOptions, "rebound", rebound)
    game.shell.wish(Wish.STORE_SETTINGS)


def _past(stick: Stick, dead_zone: float) -> Stick:
    """A round dead zone, beyond which the tilt grows from nothing."""
    length = math.hypot(*stick)
    if not dead_zone < length < math.inf:
        return 0, 0
    share = min(1, (length - dead_zone) / (_FULL_AT - dead_zone)) / length
    return stick[0] * share, stick[1] * share


def _tilt(stick: Stick, in_menu: bool) -> tuple[int, int]:
    x, y = (round(axis * FULL_TILT / _TILT_STEP) * _TILT_STEP for axis in stick)
    # A slanted push must not move the cursor and change a setting at once.
    return (x, y) if not in_menu else (x, 0) if abs(x) > abs(y) else (0, y)
