"""Stops a call that does not return. A thread looks at the main thread's stack, so the calls themselves pay nothing."""

import atexit
import faulthandler
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any, TextIO, TypeVar

from threehearts.collecting import uncollected

Function = TypeVar("Function", bound=Callable[..., Any])

SECONDS = 5.0
IMPORT_FACTOR, LONG_WORK_FACTOR = 4, 24  # How many times as long a mod's import, and `long_work`, may take.
_LOOKS = 20  # Looks are counted in place of time, so that a sleeping computer makes no hang.
_LOOKS_BETWEEN_TRIES, _MOST_TRIES = 4, 10
_FATAL_CPU_SECONDS = 30
# Python on Windows has no timers, and only this signal ends a sleep there.
_SIGNAL = signal.SIGINT if sys.platform == "win32" else signal.SIGVTALRM
_factors: dict[CodeType, float] = {}


class Hung(BaseException):
    """Raised inside the call. It is no `Exception`, so that a mod's `except Exception` lets it through."""

    def __init__(self, frame: FrameType) -> None:
        seconds = SECONDS * _factors[frame.f_code]
        super().__init__(f"it ran for {seconds:g} seconds without returning")
        self.frame = frame

    @property
    def has_arrived(self) -> bool:
        """Whether the function that has just caught it is the one whose call hung."""
        arrived = self.__traceback__ is not None and self.__traceback__.tb_frame is self.frame
        if arrived and sys.gettrace() is _trace_nothing:
            sys.settrace(None)
        return arrived


def limited(factor: float = 1) -> Callable[[Function], Function]:
    """Marks a function whose every call must end in time. It, or its caller, has to catch `Hung`."""

    def mark(function: Function) -> Function:
        _factors[function.__code__] = factor
        return function

    return mark


@contextmanager
def long_work() -> Iterator[None]:
    """Within it, a hook may take two minutes in place of five seconds. The window stands still meanwhile."""
    _watch.excuses += 1
    try:
        yield
    finally:
        _watch.excuses -= 1


def watch() -> None:
    """Start to watch. Python delivers signals to the main thread alone, so a game on another goes unwatched."""
    if threading.current_thread() is threading.main_thread() and not (_watch.thread and _watch.thread.is_alive()):
        signal.signal(_SIGNAL, _on_signal)
        _watch.thread = threading.Thread(target=_watch.run, name="hangs", daemon=True)
        _watch.thread.start()
        atexit.register(_watch.stop)


@contextmanager
def ending_if_stuck(end: Callable[[str], None], report: TextIO | None) -> Iterator[None]:
    """The last resort against a call that cannot be interrupted. `end` gets its stack, and must not return.

    Native code that never lets another thread run is ended by the system, and its stack goes to `report`.
    """
    _watch.end = end
    if sys.platform != "win32" and signal.getsignal(signal.SIGPROF) == signal.SIG_DFL:
        _watch.fatal_timer = True
        if report:
            faulthandler.register(signal.SIGPROF, report, chain=True)
    try:
        yield
    finally:
        _watch.end = None
        if sys.platform != "win32" and _watch.fatal_timer:
            with _watch.timers:
                _watch.fatal_timer = False
                signal.setitimer(signal.ITIMER_PROF, 0)
            faulthandler.unregister(signal.SIGPROF)


def interrupt(frame: FrameType | None) -> bool:
    """For a signal handler: raises `Hung` if a call is overdue. Returns whether the signal was the watcher's."""
    guilty, _watch.overdue = _watch.overdue, None
    stack = _stack(frame)
    if guilty is None:
        return False
    if _is_debugged(stack):
        _watch.looks, _watch.tries = {}, {}
    elif guilty in stack:
        if _watch.tries.get(guilty, 0) > 1:  # A bare `except` has swallowed it, so raise again from inside that.
            for inner in stack[: stack.index(guilty)]:
                inner.f_trace = _raiser(guilty)
            sys.settrace(_trace_nothing)
        raise Hung(guilty)
    return True


def _on_signal(number: int, frame: FrameType | None) -> None:
    if interrupt(frame):
        return
    if sys.platform == "win32":
        raise KeyboardInterrupt
    # The timer has run out, since the watcher was not let run: a regular expression does that.
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS / _LOOKS)
    if time.monotonic() - _watch.looked_at >= SECONDS and not _watch.excuses:
        _watch.overdue = next((one for one in _stack(frame) if one.f_code in _factors), None)
        _watch.looked_at = time.monotonic()
        interrupt(frame)


class _Watch:
    def __init__(self) -> None:
        self.thread: threading.Thread | None = None
        self.looks: dict[FrameType, float] = {}  # Each limited call on the stack -> how often it was the one at work.
        self.tries: dict[FrameType, int] = {}
        self.overdue: FrameType | None = None
        self.looked_at = time.monotonic()
        self.excuses = 0
        self.end: Callable[[str], None] | None = None
        self.fatal_timer = self.stopped = False
        self.timers = threading.Lock()

    def run(self) -> None:
        while not self.stopped:
            self.looked_at = time.monotonic()
            self._put_off_timers()
            time.sleep(SECONDS / _LOOKS)
            self._look()

    def stop(self) -> None:
        self.stopped = True
        self._put_off_timers()

    def _put_off_timers(self) -> None:
        if sys.platform != "win32":
            with self.timers:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0 if self.stopped else SECONDS)
                if self.fatal_timer:
                    signal.setitimer(signal.ITIMER_PROF, 0 if self.stopped else _FATAL_CPU_SECONDS)

    def _look(self) -> None:
        main = threading.main_thread().ident or 0
        stack, before = _main_stack(), self.looks
        calls = [frame for frame in stack if frame.f_code in _factors]
        looks = self.looks = {call: before.get(call, 0.0) for call in calls}
        tries = self.tries = {call: count for call, count in self.tries.items() if call in looks}
        # The short calls that a loop makes come and go. The loop is the innermost one that has stayed.
        call = next((call for call in calls if call in before), None)
        if call is None:
            return
        factor = _factors[call.f_code]
        importing = any("importlib" in frame.f_code.co_filename for frame in stack[: stack.index(call)])
        looks[call] += 1 / (LONG_WORK_FACTOR if self.excuses or (importing and factor == 1) else factor)
        if looks[call] < _LOOKS or self.stopped:
            return
        looks[call] -= _LOOKS_BETWEEN_TRIES
        tries[call] = tries.get(call, 0) + 1
        if tries[call] > _MOST_TRIES and self.end and not _is_debugged(stack):
            self.end("".join(traceback.format_stack(stack[0])))
        self.overdue = call
        if sys.platform == "win32":
            signal.raise_signal(_SIGNAL)
        else:
            signal.pthread_kill(main, _SIGNAL)


def _stack(frame: FrameType | None) -> list[FrameType]:
    """Innermost first."""
    return [one for one, _ in traceback.walk_stack(frame)] if frame else []


@uncollected()
def _main_stack() -> list[FrameType]:
    """Python 3.11 may collect as it makes a frame object. If the main thread returns meanwhile, the process crashes."""
    return _stack(sys._current_frames().get(threading.main_thread().ident or 0))


def _is_debugged(stack: list[FrameType]) -> bool:
    tracer, monitoring = sys.gettrace(), getattr(sys, "monitoring", None)
    return bool(
        (tracer not in (None, _trace_nothing) and not type(tracer).__module__.startswith("coverage"))
        or (monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID))
        or "pydevd" in sys.modules
        or any(frame.f_globals.get("__name__") == "bdb" for frame in stack)
    )


def _trace_nothing(frame: FrameType, event: str, argument: object) -> None:
    return None


def _raiser(guilty: FrameType) -> Callable[..., Any]:
    def trace(frame: FrameType, event: str, argument: object) -> Callable[..., Any]:
        if event == "line":
            raise Hung(guilty)
        return trace

    return trace


_watch = _Watch()
