"""Keeps the window at the size that the options ask for, and never too small to read."""

from typing import Any

from panda3d.core import WindowProperties

from threehearts_display.options import DisplayOptions
from threehearts_display.sizes import Size, least_size, size_for

_CENTRED = (-2, -2)  # Panda3D's word for it.


class Sizing:
    def __init__(self, window: Any) -> None:
        self._window = window
        self._fullscreen = False
        self._choice = ("", (0, 0))
        self._windowed: dict[str, tuple[int, ...]] = {}
        self._last_size = (0, 0)

    def follow(self, options: DisplayOptions, view: Size) -> None:
        properties, pipe = self._window.get_properties(), self._window.get_pipe()
        screen, (width, height) = (pipe.get_display_width(), pipe.get_display_height()), properties.get_size()
        least = tuple(map(max, (width, height), least_size(screen, view)))
        if (options.size, view) != self._choice:
            self._choice, self._windowed = (options.size, view), {"size": size_for(options.size, screen, view)}
            if not self._fullscreen and self._windowed["size"] != (width, height):
                self._request(**self._windowed, origin=_CENTRED)
        elif options.fullscreen != self._fullscreen:
            self._fullscreen = options.fullscreen
            if options.fullscreen:
                self._windowed = {"size": (width, height)}
                if properties.has_origin():
                    self._windowed["origin"] = tuple(properties.get_origin())
                self._request(fullscreen=True, size=screen)
            else:
                self._request(fullscreen=False, **self._windowed)
        # Panda3D has no minimum size. It is asked for once at each size, since a tiling desktop will say no.
        elif (width, height) not in (least, self._last_size) and not (self._fullscreen or properties.get_minimized()):
            self._request(size=least)
        self._last_size = (width, height)

    def _request(self, **changes: Any) -> None:
        self._window.request_properties(WindowProperties(**changes))
