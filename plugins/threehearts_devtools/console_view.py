"""The console: a line to edit, with completion and history, and what was answered."""

import os
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from threehearts import Command, Frame, Refusal, Session, clean_text, user_folder, write_atomically
from threehearts_art import text_width, wrap
from threehearts_devtools.console import Console
from threehearts_devtools.style import ROW, SIZE, SMALL, legend
from threehearts_ui import Rect, box, fitted, theme

AREA = Rect(6, 4, 628, 150)
_LEFT, _WIDTH, _ROWS = 16, 608, 10
_LONGEST_LINE, _HISTORY, _SCROLLBACK, _OFFERED = 200, 200, 400, 8


class ConsoleView:
    def __init__(self, session: Session, own: Sequence[Command]) -> None:
        self._session, self._own, self._console = session, own, Console(session)
        self.is_open = False
        self.line, self._caret = "", 0
        self.output: deque[tuple[str, str]] = deque(maxlen=_SCROLLBACK)  # (row, colour)
        self.offers: list[str] = []
        self._chosen: int | None = None  # Which offer Tab has put in the line.
        self._scroll = 0
        self._path = user_folder("cache") / "console-history.txt"
        self._history: list[str] = []
        with suppress(OSError):
            stored = self._path.read_text(encoding="utf-8", errors="replace").splitlines()[-_HISTORY:]
            self._history = [clean_text(line[:_LONGEST_LINE]) for line in stored]
        self._recalled, self._draft = len(self._history), ""

    @property
    def commands(self) -> list[Command]:
        return sorted([*self._own, *self._session.build.commands], key=lambda command: command.name)

    def say(self, text: str, color: str = theme.TEXT) -> None:
        self.output.extend((row.rstrip(), color) for row in wrap(clean_text(text[:20_000]), SIZE, _WIDTH) if row)
        self._scroll = 0

    def type(self, character: str) -> None:
        before, after = self.line[: self._caret], self.line[self._caret :]
        if character == "\b":
            self._set(before[:-1], after)
        elif character.isprintable() and len(self.line) < _LONGEST_LINE:
            self._set(before + character, after)

    def press(self, key: str, *, shift: bool = False) -> None:
        carets = {"arrow_left": self._caret - 1, "arrow_right": self._caret + 1, "home": 0, "end": len(self.line)}
        scrolls = {"page_up": _ROWS - 1, "page_down": 1 - _ROWS, "wheel_up": 2, "wheel_down": -2}
        if key == "enter":
            self._enter()
        elif key == "tab":
            self._complete(-1 if shift else 1)
        elif key in ("arrow_up", "arrow_down"):
            self._recall(-1 if key == "arrow_up" else 1)
        elif key == "delete":
            self._set(self.line[: self._caret], self.line[self._caret + 1 :])
        elif key in carets:
            self._caret = min(max(0, carets[key]), len(self.line))
        elif key in scrolls:
            self._scroll = max(0, min(self._scroll + scrolls[key], len(self.output) - _ROWS))

    def _set(self, before: str, after: str = "") -> None:
        self.line, self._caret, self._chosen = before + after, len(before), None
        self.offers = self._console.complete(self.line, self._own) if self.line.strip() else []

    def _enter(self) -> None:
        line, game = self.line.strip(), self._session.game
        if not line:
            return
        self._remember(line)
        self.say(f"> {line}", theme.MUTED)
        before = (game.scene, list(game.panels))
        try:
            self.say(self._console.run(line, self._own))
        except Refusal as refusal:
            self.say(str(refusal), theme.DANGER)
        if before != (self._session.game.scene, self._session.game.panels):
            self.is_open = False  # There is something new to see.
        self._set("")

    def _remember(self, line: str) -> None:
        self._history = [*(old for old in self._history if old != line), line][-_HISTORY:]
        self._recalled = len(self._history)
        with suppress(OSError):  # It is only a convenience.
            write_atomically(self._path, "\n".join(self._history).encode())

    def _recall(self, way: int) -> None:
        if self._recalled == len(self._history):
            self._draft = self.line
        self._recalled = min(max(0, self._recalled + way), len(self._history))
        self._set([*self._history, self._draft][self._recalled])
        self.offers = []

    def _complete(self, way: int) -> None:
        """Add what all the offers share. If that is nothing, go through them."""
        if self._chosen is None:
            self.offers = self._console.complete(self.line, self._own)
        if not self.offers:
            return
        stem, space, word = self.line.rpartition(" ")
        shared = os.path.commonprefix(self.offers)  # noqa: RUF071 (they are words, not paths)
        if len(self.offers) == 1:
            self._set(f"{stem}{space}{shared} ")
        elif self._chosen is None and word in shared and shared != word:
            self._set(stem + space + shared)
        else:
            self._chosen = (min(0, way) if self._chosen is None else self._chosen + way) % len(self.offers)
            self.line = stem + space + self.offers[self._chosen]
            self._caret = len(self.line)

    def draw(self, frame: Frame, keys: list[tuple[str, str, bool]], *, blink: bool) -> None:
        (left, top, width, height), game = AREA, self._session.game
        box(frame, *AREA, ornate=True)
        frame.text(game.text("devtools.console"), _LEFT, top + 6, 9, theme.ACCENT, bold=True)
        legend(frame, keys, left + width / 2 + 24, top + 7)
        frame.rect(_LEFT, top + 23, _WIDTH, 1, theme.TRIM)
        rows = list(self.output)[: len(self.output) - self._scroll][-_ROWS:]
        for index, (text, color) in enumerate(rows, _ROWS - len(rows)):
            frame.text(text, _LEFT, top + 27 + index * ROW, SIZE, color)
        if (total := len(self.output)) > _ROWS:
            track = _ROWS * ROW
            above = (total - _ROWS - self._scroll) / total
            frame.rect(_LEFT + _WIDTH + 1, top + 27 + above * track, 2, track * _ROWS / total, theme.EDGE)
        self._draw_line(frame, top + height - 20, blink)

    def _draw_line(self, frame: Frame, y: float, blink: bool) -> None:
        game, x, size = self._session.game, _LEFT + 12, SIZE + 1
        box(frame, _LEFT - 2, y, _WIDTH + 4, 14, edge=theme.PRIMARY, fill=theme.INK)
        frame.text(">", _LEFT + 3, y + 1, size, theme.ACCENT, bold=True)
        before = fitted(self.line[: self._caret], size, _WIDTH - 40, keep_end=True)
        shown = fitted(before + self.line[self._caret :], size, _WIDTH - 16)
        frame.text(shown, x, y + 1, size)
        if blink:
            frame.rect(round(x + text_width(before, size)), y + 2, 1, 10, theme.ACCENT)
        name = next(iter(self.line.split()), "")
        hints = [f"{one.usage}  ·  {game.text(one.help)}" for one in self.commands if one.name == name]
        hint = "   |   ".join(hints) if name else game.text("devtools.console_hint")
        if (room := _WIDTH - 40 - text_width(shown, size)) > 60:
            frame.text(fitted(hint, SMALL, room), _LEFT + _WIDTH - 4, y + 2.5, SMALL, theme.MUTED, align="right")
        if self.offers:
            self._draw_offers(frame, x + text_width(shown[: shown.rfind(" ") + 1], size) - 5, y + 16)

    def _draw_offers(self, frame: Frame, x: float, y: float) -> None:
        first = max(0, (self._chosen or 0) - _OFFERED + 1)
        rows = [fitted(offer, SIZE, 240) for offer in self.offers[first : first + _OFFERED]]
        if more := len(self.offers) - first - len(rows):
            rows.append(self._session.game.text("devtools.more", count=more))
        width = max(text_width(row, SIZE) for row in rows) + 12
        x = round(min(x, _LEFT + _WIDTH - width))
        box(frame, x, y, width, len(rows) * ROW + 6)
        for index, row in enumerate(rows):
            chosen = first + index == self._chosen
            if chosen:
                frame.rect(x + 2, y + 3 + index * ROW, round(width) - 4, ROW, theme.PRIMARY)
            color = theme.ACCENT if chosen else theme.MUTED if index == _OFFERED else theme.TEXT
            frame.text(row, x + 5, y + 3 + index * ROW, SIZE, color)
