"""Writes down what is played."""

from threehearts.runtime.live import LiveGame, Moment, Observer
from threehearts.runtime.recording import CHECKPOINT_TICKS, Inputs


class Recorder(Observer):
    def __init__(self, live: LiveGame) -> None:
        self._live = live
        self.start()

    def start(self) -> None:
        """Again, from the present."""
        live = self._live
        self.recording = live.recording_from(live.moment())
        self.recording.mid_run = True
        self._off, live.ticks = live.build._rules.guards.off, 0
        live._part()

    def before_tick(self, inputs: Inputs) -> None:
        self.recording.add(inputs)

    def after_tick(self) -> None:
        live = self._live
        if (off := live.build._rules.guards.off) is not self._off:
            new = {call: fault for call, fault in off.items() if fault.elusive and call not in self._off}
            self.recording.off += live._noted(new, live.ticks - 1)
            self._off = off
        self.after_command()

    def before_command(self, line: str) -> None:
        self.recording.commands.setdefault(self._live.ticks, []).append(line)

    def after_command(self) -> None:
        if self._live.ticks and self._live.ticks % CHECKPOINT_TICKS == 0:
            self.close()

    def went_back(self, moment: Moment) -> None:
        self.recording._cut(moment.tick, moment.commands)
        self._off = self._live.build._rules.guards.off
        self.after_command()

    def close(self) -> None:
        self.recording.checkpoints[self._live.ticks] = self._live.snapshot().digest()
