"""A live list of the rules, with how often and how lately each has fired."""

from collections import Counter, deque
from itertools import islice
from typing import Any, NamedTuple

from threehearts import TICKS_PER_SECOND, Event, Frame, Game, Session
from threehearts_art import Zoom
from threehearts_devtools.overlays import EarlyFirings
from threehearts_devtools.style import SMALL, TEAL
from threehearts_ui import Rect, box, fitted, theme

_TOP, _WIDTH, _ROW, _MOST_RULES, _MOST_LATEST = 50, 250, 9, 16, 6
_REMEMBERED = 5000  # events. A rewind or an undone fault takes the latest back.
_GLOW_TICKS = 30


class Firing(NamedTuple):
    tick: int
    chain: tuple[str, ...]  # It ends with the rule that fired.
    before: int | None  # When that rule had last fired.


class Firings:
    """It hears `on_rule` by name, since a game need not have the rules plugin."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.is_on = False
        self.counts: Counter[str] = Counter()
        self._heard: deque[Firing] = deque(maxlen=_REMEMBERED)  # With an empty chain for every other event.
        self._last: dict[str, int | None] = {}
        self._scroll = self._now = 0
        for game, tick, event in session.shell.service(EarlyFirings).heard:
            if game is session.game:  # The title screen has a game of its own.
                self.hear(tick, event)
        session.shell.provide(EarlyFirings, EarlyFirings(is_open=False))
        session.shell.listeners.append(self)

    def hear(self, tick: int, event: Event) -> None:
        self.follow_time(tick)
        if event.hook != "on_rule":
            self._heard.append(Firing(tick, (), None))
            return
        rule, chain = (event.as_record()[name] for name in ("rule", "chain"))
        self._heard.append(Firing(tick, (*chain, rule), self._last.get(rule)))
        self.counts[rule] += 1
        self._last[rule] = tick

    def forget(self, count: int) -> None:
        for _, chain, before in [self._heard.pop() for _ in range(min(count, len(self._heard)))]:
            if chain:
                self.counts[chain[-1]] -= 1
                self._last[chain[-1]] = before

    def follow_time(self, tick: int) -> None:
        """After a rewind, drop what has not happened yet."""
        while tick < self._now and self._heard and self._heard[-1].tick >= tick:
            self.forget(1)
        self._now = tick

    @property
    def area(self) -> Rect:
        rows = max(1, min(_MOST_RULES, len(self._rules()))) + _MOST_LATEST
        return Rect(Zoom(self._session.game.about.view).width - _WIDTH - 6, _TOP, _WIDTH, 53 + rows * _ROW)

    def scroll(self, rows: int) -> None:
        self._scroll = max(0, self._scroll + rows)

    def _rules(self) -> list[Any]:
        """Those of mods come first, since they are the ones being written."""
        game = self._session.game
        own = {mod.id for mod in game.shell.load.mods if mod.origin == "builtin"}
        return sorted(game.content.get("rules:rules", {}).values(), key=lambda rule: rule.id.partition(":")[0] in own)

    def draw(self, game: Game, frame: Frame) -> None:
        rules, area = self._rules(), self.area
        x, right = area.left + 8, area.left + _WIDTH - 9
        box(frame, *area, ornate=True)
        frame.text(game.text("devtools.rules"), x, _TOP + 6, 9, theme.ACCENT, bold=True)
        frame.text(game.text("devtools.loaded", count=len(rules)), right, _TOP + 8, SMALL, theme.TEXT, align="right")
        columns = (right - 62, right - 34, right)
        for name, column in zip(("hook", "fired", "ago"), columns, strict=True):
            frame.text(game.text(f"devtools.column.{name}"), column, _TOP + 19, 6, theme.MUTED, align="right")
        frame.rect(x, _TOP + 29, right - x, 1, theme.TRIM)
        self._scroll = max(0, min(self._scroll, len(rules) - _MOST_RULES))
        for index, rule in enumerate(rules[self._scroll : self._scroll + _MOST_RULES]):
            y, last = _TOP + 32 + index * _ROW, self._last.get(rule.id)
            since = None if last is None else game.tick - last
            if since is not None and since < _GLOW_TICKS:
                frame.rect(x - 2, y, right - x + 3, _ROW, TEAL, 0.45 * (1 - since / _GLOW_TICKS))
            color = theme.TEXT if self.counts[rule.id] else theme.MUTED
            frame.text(fitted(rule.id, SMALL, 108, keep_end=True), x, y, SMALL, color)
            ago = "–" if since is None else f"{since / TICKS_PER_SECOND:.1f}"
            for value, column in zip(
                (fitted(rule.on, SMALL, 60), str(self.counts[rule.id]), ago), columns, strict=True
            ):
                frame.text(value, column, y, SMALL, color, align="right")
        if len(rules) > _MOST_RULES:
            share = _MOST_RULES * _ROW / len(rules)
            frame.rect(right + 3, _TOP + 32 + self._scroll * share, 2, max(3, _MOST_RULES * share), theme.EDGE)
        top = area.bottom - 6 - _MOST_LATEST * _ROW
        frame.text(game.text("devtools.latest_firings"), x, top - 12, 6, theme.MUTED)
        frame.rect(x, top - 3, right - x, 1, theme.TRIM)
        latest = islice((one for one in reversed(self._heard) if one.chain), _MOST_LATEST)
        for index, (tick, chain, _) in enumerate(latest):
            frame.text(str(tick), x + 28, top + index * _ROW, SMALL, theme.MUTED, align="right")
            text = fitted(" > ".join(chain), SMALL, right - x - 34, keep_end=True)
            frame.text(text, x + 34, top + index * _ROW, SMALL, theme.TEXT)
