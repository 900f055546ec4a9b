"""Ctrl+C, a closed terminal and a system that shuts down all end the game between two ticks."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from threehearts import hangs
from threehearts.sim.shell import Shell

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
_PATIENCE_SECONDS = 15  # Longer than a hook can hang.


@contextmanager
def leaving_on_signals(shell: Shell) -> Iterator[None]:
    """A signal only marks the session as ending. A game that has still not gone after a while is interrupted."""
    overdue = threading.Event()

    def insist() -> None:
        overdue.set()
        _thread.interrupt_main()

    timer = threading.Timer(_PATIENCE_SECONDS, insist)

    def leave(number: int, frame: FrameType | None) -> None:
        if hangs.interrupt(frame):
            return
        if overdue.is_set():
            raise KeyboardInterrupt
        if not shell._signal:
            shell._signal = number
            timer.start()

    on_main = threading.current_thread() is threading.main_thread()
    # Under nohup, a closed terminal is meant to end nothing.
    wanted = [one for one in _SIGNALS if on_main and (one.name, signal.getsignal(one)) != ("SIGHUP", signal.SIG_IGN)]
    before = {number: signal.signal(number, leave) for number in wanted}
    try:
        yield
    finally:
        timer.cancel()
        for number, handler in before.items():
            signal.signal(number, handler)
