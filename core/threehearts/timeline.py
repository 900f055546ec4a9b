"""The recent past as keyframes and inputs: it is wound back, looped, or written out when a hook faults."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, NamedTuple

from threehearts.carry import resume
from threehearts.game import Game
from threehearts.guards import Call, Fault
from threehearts.inputs import Input
from threehearts.recording import Recording
from threehearts.snapshot import Snapshot
from threehearts.undo import Undo
from threehearts.units import TICKS_PER_SECOND

if TYPE_CHECKING:
    from threehearts.session import Session

REWIND_TICKS = 30 * TICKS_PER_SECOND
KEPT_TICKS = 120 * TICKS_PER_SECOND  # The lead-up to a fault, and the longest loop.


class Keyframe(NamedTuple):
    tick: int
    commands: int  # How many of that tick's commands it includes.
    load: int
    snapshot: Snapshot
    off: dict[Call, Fault]


class Timeline:
    """Its ticks are the session's. A moment includes the commands that were run at it.

    After going back, the future can be played again until new input or a command replaces it. A recording
    holds the past that led to the present, so what was undone is not in it.
    """

    def __init__(self, session: Session, spacing: int) -> None:
        self._session, self._spacing = session, spacing
        self.restart()

    def restart(self) -> None:
        session = self._session
        snapshot = session.snapshot()
        self.commands: dict[int, list[str]] = {}
        self.mark: int | None = None  # Where a loop will start or end.
        self.loop: tuple[int, int] | None = None
        self.passes = 0
        self._inputs: list[Input] = []  # From the first keyframe on.
        self._keyframes = [Keyframe(session.ticks, 0, session.reloads, snapshot, session.build.guards.off)]

    @property
    def now(self) -> int:
        return self._session.ticks

    @property
    def end(self) -> int:
        return self._keyframes[0].tick + len(self._inputs)

    @property
    def start(self) -> int:
        """The earliest moment to go back to."""
        marked = self.loop[0] if self.loop else self.end if self.mark is None else self.mark
        return max(self._keyframes[0].tick, min(self.end - REWIND_TICKS, marked, self.now))

    def input_at(self, tick: int) -> Input:
        """The input that led on from that moment."""
        return self._inputs[tick - self._keyframes[0].tick]

    # Moving in time. No tick that is played again saves, or grants any other wish.

    def seek(self, tick: int) -> None:
        """Go, silently, as near to that moment as the timeline or the loop reaches."""
        first, last = self.loop or (self.start, self.end)
        tick = min(max(first, tick), last)
        if tick < self.now:
            self._session.begin_trial()
        with self._again(heard=False):
            if tick < self.now:
                self._restore(tick)
            while self.now < tick:
                self._play_known()

    def forward(self) -> bool:
        """Play the next tick of the loop or of the known future, if there is one."""
        if self.loop and self.now >= self.loop[1]:
            self.passes += 1
            self.seek(self.loop[0])
        if self.now >= self.end:
            return False
        with self._again(heard=True):
            self._play_known()
        return True

    def start_loop(self, one: int, other: int) -> None:
        """Repeat the stretch between two moments. Nothing happens if there is no tick between them."""
        first, last = max(self.start, min(one, other)), min(self.end, max(one, other))
        if first < last:
            self.loop = None
            self.seek(first)
            self.take_keyframe()  # Each pass starts from this very state, whatever is edited.
            self.mark, self.loop, self.passes = None, (first, last), 1

    def stop_loop(self) -> None:
        self.mark = self.loop = None

    # For the session.

    def add(self, given: Input) -> None:
        self._drop_the_future()
        self._inputs.append(given)

    def add_command(self, line: str) -> None:
        self._drop_the_future()
        self.commands.setdefault(self.now, []).append(line)

    def tend(self) -> None:
        if self.now - self._keyframes[-1].tick >= self._spacing:
            self.take_keyframe()

    def offer(self, snapshot: Snapshot) -> None:
        """A save's snapshot serves as a keyframe too, so that ordinary play takes none of its own."""
        if self.now - self._keyframes[-1].tick >= TICKS_PER_SECOND:
            self.take_keyframe(snapshot)

    def take_keyframe(self, snapshot: Snapshot | None = None) -> None:
        snapshot = snapshot or self._session.snapshot()
        if self._keyframes[-1].tick == self.now:
            self._keyframes.pop()
        done = len(self.commands.get(self.now, ()))
        self._keyframes.append(
            Keyframe(self.now, done, self._session.reloads, snapshot, self._session.build.guards.off)
        )
        if self.now == self.end:
            self._forget_the_old()

    def lead_up(self) -> Callable[[], Recording]:
        """What makes a recording of the past, since the last reload. It may be called on another thread."""
        keyframes = [one for one in self._keyframes if one.load == self._session.reloads] or self._keyframes[-1:]
        first, offset = keyframes[0], self._keyframes[0].tick
        inputs = self._inputs[first.tick - offset : self.now - offset]
        commands = {at: list(lines) for at, lines in self.commands.items() if first.tick <= at <= self.now}
        recording = self._session._blank_recording(first.snapshot, first.off)

        def make() -> Recording:
            recording.mid_run = True
            for given in inputs:
                recording.add(given)
            for one in keyframes[1:]:
                if one.commands == len(commands.get(one.tick, ())):
                    recording.checkpoints[one.tick - first.tick] = one.snapshot.digest()
            for at, lines in commands.items():
                recording.commands[at - first.tick] = lines[first.commands if at == first.tick else 0 :]
            return recording

        return make

    def _play_known(self) -> None:
        session = self._session
        session.shell.finish_waits()
        session._step(self.input_at(self.now))
        session._checkpoint()
        session.console.run_again(self.commands.get(self.now, ()))
        self.tend()

    def _restore(self, tick: int) -> None:
        session = self._session
        while self._keyframes[-1].tick > tick:
            self._keyframes.pop()
        keyframe = self._keyframes[-1]
        build, shell = session.build, session.shell
        shell.finish_waits()
        session.undo.settle()
        build.guards.set_off(keyframe.off if keyframe.load == session.reloads else {})
        if keyframe.load == session.reloads:
            session.undo = Undo(Game(build, shell, keyframe.snapshot), keyframe.snapshot)
        else:
            session.game = resume(build, shell, keyframe.snapshot)
            shell.finish_waits()
            fitted = session.snapshot()
            self._keyframes[-1] = keyframe._replace(load=session.reloads, snapshot=fitted, off=build.guards.off)
        session.ticks = keyframe.tick
        if session.recording:
            session.recording.cut(keyframe.tick, keyframe.commands)
            session._checkpoint()
        session.console.run_again(self.commands.get(keyframe.tick, [])[keyframe.commands :])

    @contextmanager
    def _again(self, *, heard: bool) -> Iterator[None]:
        shell = self._session.shell
        wishes, shell.wishes = shell.wishes, set()
        try:
            with nullcontext() if heard else shell.muted():
                yield
        finally:
            shell.wishes = wishes
        self._session._news.announce()

    def _drop_the_future(self) -> None:
        self.loop = None
        if self.now < self.end:
            del self._inputs[self.now - self._keyframes[0].tick :]
            self.commands = {at: lines for at, lines in self.commands.items() if at <= self.now}
            if self.mark is not None and self.mark > self.now:
                self.mark = None

    def _forget_the_old(self) -> None:
        """Beyond the reach of a rewind, one keyframe in each such span is enough."""
        if self.mark is not None and self.mark < self.end - KEPT_TICKS:
            self.mark = None
        kept, reach = self._keyframes[:1], self.start - self._spacing
        for keyframe in self._keyframes[1:]:
            if keyframe.tick <= self.end - KEPT_TICKS:
                kept = [keyframe]
            elif keyframe.tick >= reach or keyframe.tick - kept[-1].tick >= REWIND_TICKS:
                kept.append(keyframe)
        del self._inputs[: kept[0].tick - self._keyframes[0].tick]
        self.commands = {at: lines for at, lines in self.commands.items() if at >= kept[0].tick}
        self._keyframes = kept
