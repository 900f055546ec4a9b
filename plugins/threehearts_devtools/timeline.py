"""The recent past as moments and inputs: it is wound back, looped, or written out when a hook faults."""

from collections.abc import Callable

from threehearts import TICKS_PER_SECOND, Session
from threehearts.tooling import Inputs, Moment, Observer, Recording

REWIND_TICKS = 30 * TICKS_PER_SECOND
KEPT_TICKS = 120 * TICKS_PER_SECOND  # The lead-up to a fault, and the longest loop.


class Timeline(Observer):
    """The last two minutes of a session, from when it is made. A moment includes the commands that were run at it.

    After going back, the future can be played again until new input or a command replaces it. A recording
    holds the past that led to the present, so what was undone is not in it.
    """

    commands: dict[int, list[str]]
    """The console lines that were run after so many ticks."""
    mark: int | None
    """Where a loop will start or end."""
    loop: tuple[int, int] | None
    """The two moments between which play repeats."""
    passes: int
    """How many times the loop has begun."""

    def __init__(self, session: Session, *, rewindable: bool = True) -> None:
        """One that is not `rewindable` takes no snapshots but those of the saves."""
        self._session, self._live = session, session.live
        self._spacing = TICKS_PER_SECOND if rewindable else REWIND_TICKS
        self._replaying = False
        self.parted()
        session.live.observers.append(self)
        session.shell.provide(Timeline, self)

    @property
    def now(self) -> int:
        """The present, as `Session.ticks` counts it."""
        return self._live.ticks

    @property
    def end(self) -> int:
        """The latest moment that is known."""
        return self._moments[0].tick + len(self._inputs)

    @property
    def start(self) -> int:
        """The earliest moment to go back to."""
        marked = self.loop[0] if self.loop else self.end if self.mark is None else self.mark
        return max(self._moments[0].tick, min(self.end - REWIND_TICKS, marked, self.now))

    def inputs_at(self, tick: int) -> Inputs:
        """The inputs that led on from that moment."""
        return self._inputs[tick - self._moments[0].tick]

    def seek(self, tick: int) -> None:
        """Go, silently, as near to that moment as the timeline or the loop reaches."""
        first, last = self.loop or (self.start, self.end)
        tick = min(max(first, tick), last)
        if tick < self.now:
            self._live.begin_trial()
        with self._session.shell.muted():
            if tick < self.now:
                self._restore(tick)
            while self.now < tick:
                self._play_known()

    def forward(self) -> bool:
        """Play the next tick of the loop or of the known future. Returns whether there was one."""
        if self.loop and self.now >= self.loop[1]:
            self.passes += 1
            self.seek(self.loop[0])
        if self.now >= self.end:
            return False
        self._play_known()
        return True

    def start_loop(self, one: int, other: int) -> None:
        """Repeat the stretch between two moments. Nothing happens if there is no tick between them."""
        first, last = max(self.start, min(one, other)), min(self.end, max(one, other))
        if first < last:
            self.loop = None
            self.seek(first)
            self._keep(self._live.moment())  # Each pass starts from this very state, whatever is edited.
            self.mark, self.loop, self.passes = None, (first, last), 1

    def stop_loop(self) -> None:
        """Forget the loop and the mark."""
        self.mark = self.loop = None

    def lead_up(self) -> Callable[[], Recording]:
        """What makes a recording of the past since the last reload. That may be called on another thread."""
        moments = [one for one in self._moments if one.load == self._live.loads] or self._moments[-1:]
        first, offset = moments[0], self._moments[0].tick
        inputs = self._inputs[first.tick - offset : self.now - offset]
        commands = {at: list(lines) for at, lines in self.commands.items() if first.tick <= at <= self.now}
        recording = self._live.recording_from(first)

        def make() -> Recording:
            recording.mid_run = True
            for given in inputs:
                recording.add(given)
            for one in moments[1:]:
                if one.commands == len(commands.get(one.tick, ())):
                    recording.checkpoints[one.tick - first.tick] = one.snapshot.digest()
            for at, lines in commands.items():
                recording.commands[at - first.tick] = lines[first.commands if at == first.tick else 0 :]
            return recording

        return make

    def before_tick(self, inputs: Inputs) -> None:
        """Keep the inputs, in place of any future that was known."""
        if not self._replaying:
            self._drop_the_future()
            self._inputs.append(inputs)

    def after_tick(self) -> None:
        """Keep a moment to go back to, every so often."""
        if self.now - self._moments[-1].tick >= self._spacing:
            self._keep(self._live.moment())

    def before_command(self, line: str) -> None:
        """Keep the line, in place of any future that was known."""
        if not self._replaying:
            self._drop_the_future()
            self.commands.setdefault(self.now, []).append(line)

    def parted(self) -> None:
        """Forget the past, and start again from the present."""
        self._moments = [self._live.moment()]
        self._inputs: list[Inputs] = []  # From the first moment on.
        self.commands = {self.now: [""] * done} if (done := self._moments[0].commands) else {}
        self.mark, self.loop, self.passes = None, None, 0

    def reloaded(self) -> None:
        """Keep the moment of the reload, since the rules before it were others."""
        self._keep(self._live.moment())  # By the new rules, an older one would not lead here.

    def saved(self, moment: Moment) -> None:
        """Keep the moment of a save, whose snapshot has been taken anyway."""
        if self.now - self._moments[-1].tick >= TICKS_PER_SECOND:
            self._keep(moment)

    def _keep(self, moment: Moment) -> None:
        if self._moments[-1].tick == moment.tick:
            self._moments.pop()
        self._moments.append(moment)
        if self.now == self.end:
            self._forget_the_old()

    def _play_known(self) -> None:
        self._replaying = True
        try:
            self._live.play_again(self.inputs_at(self.now))
        finally:
            self._replaying = False
        self._run_again(self.commands.get(self.now, []))

    def _restore(self, tick: int) -> None:
        while self._moments[-1].tick > tick:
            self._moments.pop()
        moment = self._moments[-1] = self._live.go_back(self._moments[-1])
        self._run_again(self.commands.get(moment.tick, [])[moment.commands :])

    def _run_again(self, lines: list[str]) -> None:
        self._replaying = True
        try:
            for line in lines:
                with self._session.shell.muted():
                    self._session.console.run_again(line)
        finally:
            self._replaying = False

    def _drop_the_future(self) -> None:
        self.loop = None
        if self.now < self.end:
            del self._inputs[self.now - self._moments[0].tick :]
            self.commands = {at: lines for at, lines in self.commands.items() if at <= self.now}
            if self.mark is not None and self.mark > self.now:
                self.mark = None

    def _forget_the_old(self) -> None:
        """Beyond the reach of a rewind, one moment in each such span is enough."""
        if self.mark is not None and self.mark < self.end - KEPT_TICKS:
            self.mark = None
        kept, reach = self._moments[:1], self.start - self._spacing
        for moment in self._moments[1:]:
            if moment.tick <= self.end - KEPT_TICKS:
                kept = [moment]
            elif moment.tick >= reach or moment.tick - kept[-1].tick >= REWIND_TICKS:
                kept.append(moment)
        del self._inputs[: kept[0].tick - self._moments[0].tick]
        self.commands = {at: lines for at, lines in self.commands.items() if at >= kept[0].tick}
        self._moments = kept
