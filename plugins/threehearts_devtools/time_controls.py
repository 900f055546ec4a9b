"""Pause, single step, speed, rewind and loop."""

import time
from collections.abc import Callable

from threehearts import TICKS_PER_SECOND, Input, Profiles, Session
from threehearts_devtools.timeline import Timeline

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
_HOLD_SECONDS = 0.3  # A held key steps once, waits this long, and then runs faster and faster.
_GAIN, _FASTEST = 2.5, 8  # times the speed of play: gained each second, and the most


class Transport:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.timeline = Timeline(session)
        self.paused = False
        self.speed = 1.0
        self.wanted: int | None = None  # A moment to go to. However many ticks ask, there is one seek a frame.
        self._steps = 0
        self._direction = 0
        self._held_since = self._moved_at = self._scrubbed = 0.0
        self._owed = 0.0
        self._reloads = session.live.loads

    @property
    def is_in_use(self) -> bool:
        timeline = self.timeline
        return self.paused or self.speed != 1 or timeline.loop is not None or timeline.mark is not None

    def hold(self, direction: int) -> None:
        """Start to scrub back (-1) or on (1), or stop (0)."""
        self._direction, self._scrubbed = direction, 0.0
        self._held_since = self._moved_at = time.monotonic() + _HOLD_SECONDS
        self.move(direction)

    def move(self, ticks: int) -> None:
        if ticks < 0:
            self.go_to((self.timeline.now if self.wanted is None else self.wanted) + ticks)
        elif ticks:
            self.paused, self._steps = True, self._steps + ticks

    def go_to(self, tick: int) -> None:
        self.paused, self.wanted, self._steps = True, tick, 0

    def shift_speed(self, way: int) -> None:
        nearest = min(range(len(SPEEDS)), key=lambda index: abs(SPEEDS[index] - self.speed))
        self.speed = SPEEDS[min(max(0, nearest + way), len(SPEEDS) - 1)]

    def mark(self) -> None:
        """Mark one end of a stretch, then the other, and then let the loop go."""
        self.settle()
        timeline = self.timeline
        if timeline.loop or timeline.mark == timeline.now:
            self.stop_loop()
        elif timeline.mark is None:
            timeline.mark = timeline.now
        else:
            self.loop(timeline.mark, timeline.now)

    def loop(self, one: int, other: int) -> None:
        self.timeline.start_loop(one, other)
        self.paused = False

    def stop_loop(self) -> None:
        """Pause, since the hands that were editing are not on the controls."""
        self.paused |= self.timeline.loop is not None
        self.timeline.stop_loop()

    def settle(self) -> None:
        timeline, session = self.timeline, self._session
        if session.live.loads != self._reloads:
            self._reloads = session.live.loads
            if timeline.loop:  # Show the edit at once: from the top, or at this very moment by the new rules.
                self.wanted = timeline.now if self.paused and self.wanted is None else self.wanted
                timeline.seek(timeline.loop[0])
        if self.wanted is not None and not session.shell.find(Profiles):
            timeline.seek(self.wanted)
        self.wanted = None

    def advance(self, take: Callable[[], Input], *, typing: bool) -> None:
        """A sixtieth of a second. Live play waits for one who is typing, and a loop does not."""
        session, timeline = self._session, self.timeline
        if session.shell.find(Profiles):
            self.paused, self._steps = False, 0
            session.advance(take())
            return
        if self._direction:
            self._scrub(time.monotonic())
        waiting = self.paused or (typing and not timeline.loop)
        due, self._owed = divmod(self._owed + (0 if waiting else self.speed), 1)
        stepping, self._steps = self._steps, 0
        live = False
        for _ in range(stepping + int(due)):
            if session.shell.find(Profiles) or not (session.running and session.ready):
                break
            if not ((stepping or timeline.loop) and timeline.forward()):
                session.advance(take())
                live = True
        if not live:
            if waiting or timeline.loop or not session.ready:
                take()  # Presses must not pile up for later.
            for notice in session.shell.notices:
                notice.age += 1

    def _scrub(self, now: float) -> None:
        """By the clock, since a seek can take many frames. Forwards, a slow frame must not ask for a slower one."""
        if now > self._moved_at:
            pace = min(_FASTEST, 0.5 + (now - self._held_since) * _GAIN)
            ticks, self._scrubbed = divmod(self._scrubbed + (now - self._moved_at) * TICKS_PER_SECOND * pace, 1)
            self._moved_at = now
            self.move(-int(ticks) if self._direction < 0 else min(int(ticks), 2 * _FASTEST))
