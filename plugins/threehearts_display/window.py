"""The window, and the loop that feeds it ticks at 60 a second."""

import copy
import os
import sys
import time
from contextlib import suppress
from typing import Any

from panda3d.core import Filename, WindowProperties

from threehearts import (
    TICKS_PER_SECOND,
    Button,
    Frame,
    Game,
    Layer,
    Refusal,
    Session,
    Tools,
    Wish,
)
from threehearts.tooling import program_name
from threehearts_art import INK, WHITE
from threehearts_display.audio import Audio
from threehearts_display.controller import Controller
from threehearts_display.crash_screen import crash_screen
from threehearts_display.curtain import Curtain
from threehearts_display.devices import Devices
from threehearts_display.gamepads import Gamepads
from threehearts_display.graphics import open_output
from threehearts_display.icon import icon_file, set_x11_icon
from threehearts_display.options import DisplayOptions
from threehearts_display.renderer import Renderer
from threehearts_display.resizing import Sizing
from threehearts_display.sizes import usual_size

TICK = 1 / TICKS_PER_SECOND
# After a stall the game slows down, and does not race ahead unseen.
MOST_TICKS_A_FRAME = 4
# A frame that comes a hair early still gets its tick, or a 60 Hz screen would see none and then two.
_EARLY = 0.002
_CHEST_HEIGHT = 8


def run(session: Session) -> None:
    properties = WindowProperties(size=usual_size(session.game.about.view), title=_title(session.game))
    if icon := icon_file(session.game):
        properties.set_icon_filename(Filename.from_os_specific(str(icon)))
    # Without DISPLAY, Panda3D would try ":0", which may be somebody else's screen.
    has_screen = sys.platform != "linux" or os.environ.get("DISPLAY")
    window: Any = open_output(properties, window=True) if has_screen else None
    if window is None:
        raise Refusal(
            "There is no display to open a window on, or it has no OpenGL. "
            f'To run the game without one, use "{program_name()} sim --bot idle"; --screenshot FILE saves a picture.'
        )
    if icon and sys.platform == "linux":
        set_x11_icon(window.get_window_handle().get_int_handle(), icon)
    audio = Audio()
    try:
        _Loop(session, window, audio).run()
    finally:
        audio.close()
        window.get_engine().remove_all_windows()


def _title(game: Game) -> str:
    return game.text(game.about.title)


class _Loop:
    def __init__(self, session: Session, window: Any, audio: Audio) -> None:
        self._session, self._window, self._audio = session, window, audio
        self._renderer = Renderer(window)
        self._controller = Controller()
        self._devices = Devices(window, self._renderer.to_view, self._controller)
        self._gamepads = Gamepads(self._controller)
        self._sizing = Sizing(window)
        self._curtain = Curtain()
        self._title = _title(session.game)
        self._focused = self._away = False

    def run(self) -> None:
        session = self._session
        if self._audio.silent:
            session.shell.notify(session.game.text("display.no_audio"))
        try:
            self._play()
        except Refusal:
            raise
        except Exception as error:
            crash = session.rescue(error)
            if session.shell.interactive:
                with suppress(Exception):  # Drawing may be what broke, and the terminal is told in any case.
                    self._show_until_dismissed(
                        crash_screen(session.game, crash.cause, str(crash.log), saved=crash.saved)
                    )
            raise crash from error

    def _play(self) -> None:
        session, due = self._session, time.perf_counter()
        while session.running and not self._window.is_closed():
            session.poll()
            session.freeze_heap()
            self._poll_devices(None if session.shell.question else session.tools)
            options = self._options()
            self._renderer.stretch = options.stretch
            self._follow_window(options)
            now = time.perf_counter()
            due = max(due, now - (MOST_TICKS_A_FRAME - 1) * TICK)
            while due <= now + _EARLY and session.running:
                if not self._curtain.is_closing(session.game, now):
                    self._tick()
                due += TICK / session.shell.devices.speed
            self._audio.update(session.game, options.volume / 100)
            frame = self._curtain.frame(session.game, now)
            self._follow_aim(session.game, frame)
            if session.tools and not session.shell.question:
                frame = copy.copy(frame)  # The curtain keeps the game's own.
                frame.layers = [list(items) for items in frame.layers]
                session.tools.draw(frame)
            self._renderer.draw(session.game, frame)
            time.sleep(max(0.0, due - _EARLY / 2 - time.perf_counter()))

    def _tick(self) -> None:
        session = self._session
        if session.tools and not session.shell.question:
            session.tools.advance(lambda: self._controller.take(session.game))
        else:
            given = self._controller.take(session.game)
            if session.ready:
                session.advance(given)

    def _show_until_dismissed(self, frame: Frame) -> None:
        game, before = self._session.game, Button.PAUSE.value
        game.shell.devices.listening = None
        self._audio.update(game, 0)
        while not (self._window.is_closed() or self._session.ending):
            self._poll_devices()
            buttons = self._controller.take(game).buttons
            if buttons & ~before & Button.PAUSE.value:
                return
            before = buttons
            self._renderer.draw(game, frame)
            time.sleep(2 * TICK)

    def _poll_devices(self, tools: Tools | None = None) -> None:
        self._devices.poll(tools)
        self._gamepads.poll(self._session.game, listen=not self._away)

    def _options(self) -> DisplayOptions:
        return self._session.shell.settings.of_plugin("display", DisplayOptions)

    def _follow_aim(self, game: Game, frame: Frame) -> None:
        """The right stick aims from where the player is drawn, and has a mark in place of the mouse's arrow."""
        x, y = game.player.x - frame.camera[0], game.player.y - frame.camera[1] - _CHEST_HEIGHT
        in_view = 0 <= x < frame.width and 0 <= y < frame.height
        self._controller.aim_from = (x, y) if in_view else None
        on_pad = game.shell.devices.on_pad
        if on_pad != self._window.get_properties().get_cursor_hidden():
            self._window.request_properties(WindowProperties(cursor_hidden=on_pad))
        if on_pad and game.input.pointer and not game.paused:
            frame.circle(*game.input.pointer, 5, INK, 0.8, Layer.SCREEN, inner=2)
            frame.circle(*game.input.pointer, 4, WHITE, 1, Layer.SCREEN, inner=3)

    def _follow_window(self, options: DisplayOptions) -> None:
        properties = self._window.get_properties()
        focused = properties.get_foreground() and not properties.get_minimized()
        if self._focused != focused:
            self._focused, self._away = focused, not focused
            if self._away:
                self._controller.lose_focus()
                if self._session.tools:
                    self._session.tools.lose_focus()
        if self._controller.wants_fullscreen_toggle:
            self._controller.wants_fullscreen_toggle = False
            self._session.shell.settings.change("display", DisplayOptions, "fullscreen", not options.fullscreen)
            self._session.shell.wish(Wish.STORE_SETTINGS)
        if (title := _title(self._session.game)) != self._title:  # The language has changed.
            self._title = title
            self._window.request_properties(WindowProperties(title=title))
        self._sizing.follow(self._options(), self._session.game.about.view)
