"""A live list of hook calls, and of the time that each mod takes."""

import time
from typing import NamedTuple

from threehearts import TICKS_PER_SECOND, Frame, Game, Session
from threehearts_art import Zoom
from threehearts_devtools.style import SMALL, TEAL
from threehearts_ui import Rect, box, fitted, theme

_REFRESH_SECONDS = 0.5
_LINGER_SECONDS = 4  # A hook that was called once stays long enough to be read.
_TOP, _WIDTH, _ROW, _MOST_ROWS = 50, 210, 9, 24
_FRAME_MS = 1000 / TICKS_PER_SECOND


class Entry(NamedTuple):
    calls: float  # a second
    share: float  # milliseconds in each sixtieth of a second
    longest: float  # milliseconds
    seen: float


class Costs:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.is_on = False
        self.entries: dict[tuple[str, str], Entry] = {}
        self._since = 0.0
        self._scroll = 0

    @property
    def area(self) -> Rect:
        left = Zoom(self._session.game.about.view).width - _WIDTH - 6
        return Rect(left, _TOP, _WIDTH, 38 + min(_MOST_ROWS, len(self._rows())) * _ROW)

    def switch(self, on: bool) -> None:
        self.is_on, self.entries, self._since = on, {}, time.monotonic()
        self._session.live.measure(on)

    def scroll(self, rows: int) -> None:
        self._scroll = max(0, self._scroll + rows)

    def refresh(self, now: float) -> None:
        passed = now - self._since
        if passed < _REFRESH_SECONDS or not (meter := self._session.live.measure(self.is_on)):
            return
        self._since = now
        self.entries = {
            key: entry._replace(calls=0, share=0)
            for key, entry in self.entries.items()
            if now - entry.seen < _LINGER_SECONDS
        }
        for key, (calls, seconds, longest) in meter.take().items():
            self.entries[key] = Entry(calls / passed, seconds / passed * _FRAME_MS, longest * 1000, now)

    def _rows(self) -> list[tuple[str, str | None, Entry]]:
        """Each mod, dearest first, and under it its hooks. Those that have stopped come last."""
        by_mod: dict[str, list[tuple[str, Entry]]] = {}
        for (mod, hook), entry in sorted(self.entries.items(), key=lambda item: (-round(item[1].share, 1), item[0])):
            by_mod.setdefault(mod, []).append((hook.removeprefix(f"{mod}:"), entry))
        totals = {mod: sum(entry.share for _, entry in hooks) for mod, hooks in by_mod.items()}
        rows: list[tuple[str, str | None, Entry]] = []
        for mod in sorted(by_mod, key=lambda mod: (-round(totals[mod], 1), mod)):
            rows.append((mod, None, Entry(0, totals[mod], 0, 0)))
            rows += [(mod, hook, entry) for hook, entry in by_mod[mod]]
        return rows

    def draw(self, game: Game, frame: Frame) -> None:
        rows, area = self._rows(), self.area
        x, right = area.left + 8, area.left + _WIDTH - 9
        columns = (right - 66, right - 33, right)
        box(frame, *area, ornate=True)
        frame.text(game.text("devtools.hooks"), x, _TOP + 6, 9, theme.ACCENT, bold=True)
        total = game.text("devtools.of_a_frame", used=f"{sum(one.share for one in self.entries.values()):.2f}")
        frame.text(total, right, _TOP + 8, SMALL, theme.TEXT, align="right")
        for name, column in zip(("calls", "share", "longest"), columns, strict=True):
            frame.text(game.text(f"devtools.column.{name}"), column, _TOP + 19, 6, theme.MUTED, align="right")
        frame.rect(x, _TOP + 29, right - x, 1, theme.TRIM)
        self._scroll = max(0, min(self._scroll, len(rows) - _MOST_ROWS))
        for index, (mod, hook, entry) in enumerate(rows[self._scroll : self._scroll + _MOST_ROWS]):
            y = _TOP + 32 + index * _ROW
            if hook is None:
                frame.rect(x - 2, y, right - x + 3, _ROW, theme.PRIMARY)
                frame.rect(x - 2, y, round(min(1, entry.share / _FRAME_MS) * (right - x + 3)), _ROW, TEAL, 0.45)
                frame.text(fitted(mod, SMALL, 110), x, y, SMALL, theme.TEXT, bold=True)
                frame.text(f"{entry.share:.2f}", columns[1], y, SMALL, theme.TEXT, align="right", bold=True)
                continue
            color = theme.DANGER if entry.longest > _FRAME_MS / 2 else theme.TEXT if entry.calls else theme.MUTED
            frame.text(fitted(hook, SMALL, 98), x + 6, y, SMALL, color)
            values = (f"{entry.calls:.0f}", f"{entry.share:.2f}", f"{entry.longest:.2f}")
            for value, column in zip(values, columns, strict=True):
                frame.text(value, column, y, SMALL, color, align="right")
        if len(rows) > _MOST_ROWS:
            share = _MOST_ROWS * _ROW / len(rows)
            frame.rect(right + 3, _TOP + 32 + self._scroll * share, 2, _MOST_ROWS * share, theme.EDGE)
