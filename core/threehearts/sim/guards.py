"""Every call to a plugin's code goes through a guard, which notices a fault and can leave the call out."""

import functools
import traceback
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from threehearts import hangs
from threehearts.content.schema import Verb
from threehearts.mods.code import package_of_module
from threehearts.paths import CORE
from threehearts.problems import describe, one_line
from threehearts.sim.meter import Meter
from threehearts.sim.state import Spoilt, tidy

Function = Callable[..., Any]


class Call(NamedTuple):
    """What can be switched off."""

    mod: str
    hook: str
    use: str = ""  # A built-in word or action goes off only for the data that it failed on. The story needs the rest.


@dataclass(frozen=True)
class Fault:
    """A plugin's code raised, hung, or left a value that cannot be saved."""

    mod: str
    """Whose fault it is."""
    hook: str
    """The hook, or the function of a scene, panel or word, that it happened in."""
    message: str
    """What happened, on one line."""
    trace: str = field(default="", compare=False)
    """Its traceback, without the core's frames."""
    elusive: bool = field(default=False, compare=False)
    """Playing the same input may not meet it again: it was a hang, or happened in drawing."""

    def __str__(self) -> str:
        return self._told_in("")

    def _told_in(self, game: str) -> str:
        """As a player of the game with that id reads it."""
        return f'{"The game" if self.mod == game else "Mod"} "{self.mod}" failed in {self.hook}: {self.message}'


class Incident(NamedTuple):
    """A fault as it first showed. Its cause may yet prove to be another mod's."""

    call: Call
    fault: Fault
    while_reading: bool = False


class Torn(BaseException):
    """Cuts a move short at its first fault."""


class Guards:
    def __init__(self, owners: Mapping[str, str], built_in: Collection[str]) -> None:
        self.owners = owners  # package -> plugin id
        self.built_in = built_in
        self.off: dict[Call, Fault] = {}  # Replaced whole, never changed, so that a moment of the past can hold it.
        self.hidden: set[Call] = set()  # Off only outside the rules: a picture's fault must not change the game.
        self.incidents: list[Incident] = []  # Not yet looked into.
        self.news: list[Fault] = []  # Confirmed, and not yet told.
        self.moving = False  # The rules are changing the game, in a move that can be undone.
        self.reading = False
        self.touched: tuple[()] | dict[int, object] | None = None  # The state that a mod's running call has asked for.
        self._meter: Meter | None = None
        self._audit: Callable[[Call, Function], Function] | None = None
        self._switches: list[Callable[[], None]] = []
        self._plain_words: set[type] = set()  # Built-in ones, while nothing is off.

    def guard(self, mod: str, hook: str, function: Function) -> Function:
        """`function`, made safe to call. It answers None when it faults or is off."""
        key, call = Call(mod, hook), function

        @hangs.limited()
        def of_the_game(*args: Any) -> Any:
            try:
                return call(*args)
            except BaseException as error:
                self._failed(key, error)

        @hangs.limited()
        def of_a_mod(*args: Any) -> Any:
            outer, self.touched = self.touched, ()
            try:
                answer = call(*args)
                if self.touched:
                    tidy(self.touched.values())
                return answer
            except BaseException as error:
                self._failed(key, error)
            finally:
                self.touched = outer

        def switch() -> None:
            nonlocal call
            call = self._dressed(key, function, metered=True)

        switch()
        self._switches.append(switch)
        return functools.wraps(function)(of_the_game if mod in self.built_in else of_a_mod)

    @hangs.limited()
    def call(self, function: Function, *args: Any) -> Any:
        """Guard one call of a word's method, or of any other function that a plugin hands round."""
        if type(getattr(function, "__self__", None)) in self._plain_words:  # A crowd makes thousands of these a tick.
            try:
                return function(*args)
            except BaseException as error:
                return self._failed(self._key_of(function, exact=True), error)
        outer, key = self.touched, self._key_of(function, exact=bool(self._audit))
        if key.mod not in self.built_in:
            self.touched = ()
        try:
            answer = self._dressed(key, function, metered=False)(*args)
            if key.mod not in self.built_in and self.touched:
                tidy(self.touched.values())
            return answer
        except BaseException as error:
            self._failed(self._key_of(function, exact=True), error)
        finally:
            if key.mod not in self.built_in:
                self.touched = outer

    def touch(self, part: object) -> None:
        self.touched = self.touched or {}
        self.touched[id(part)] = part

    def is_off(self, hook: str) -> bool:
        return any(call.hook == hook for call in self.off)

    def excuse(self, call: Call) -> str:
        """Why a call gave no answer."""
        fault = self.off.get(call) or next((one.fault for one in self.incidents if one.call == call), None)
        return str(fault) if fault else f'Mod "{call.mod}" failed in {call.hook}, which is off until the next reload.'

    def set_off(self, off: dict[Call, Fault]) -> None:
        if off is not self.off:
            self.off = off
            self._switch()

    def set_hidden(self, hidden: set[Call]) -> None:
        self.hidden = hidden
        self._switch()

    def measure(self, meter: Meter | None) -> None:
        """Time every guarded call, or with None stop."""
        if meter is not self._meter:
            self._meter = meter
            self._switch()

    def audit(self, around: Callable[[Call, Function], Function] | None) -> None:
        """Put something round every guarded call, or with None stop."""
        self._audit = around
        self._switch()

    def fault_of(self, call: Call, error: BaseException) -> Fault:
        """Built-in code may have called a mod's with no guard between, so the traceback has its say on the name."""
        frames = [(frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if self._mod_of(frame)]
        mods = [(frame, line) for frame, line in frames if self._mod_of(frame) not in self.built_in]
        mod = self._mod_of(mods[-1][0]) if mods and call.mod in self.built_in else call.mod
        message = str(error) if isinstance(error, Spoilt | hangs.Hung) else describe(error)
        if isinstance(error, hangs.Hung) and frames:
            frame, line = ([one for one in frames if self._mod_of(one[0]) == mod] or frames)[-1]
            message += f", and was stopped in {Path(frame.f_code.co_filename).name}, line {line}"
        return Fault(mod, call.hook, one_line(message), _trace_of(error), isinstance(error, hangs.Hung))

    def _mod_of(self, frame: FrameType) -> str:
        mod = self.owners.get(package_of_module(str(frame.f_globals.get("__name__"))), "")
        return "" if mod == "core" else mod

    def _switch(self) -> None:
        """The functions are swapped, so that a call pays for nothing that is not in use."""
        self._plain_words.clear()
        for switch in self._switches:
            switch()

    def _dressed(self, key: Call, function: Function, *, metered: bool) -> Function:
        if key in self.off:
            return _nothing
        dressed = self._meter.timed(key.mod, key.hook, function) if self._meter and metered else function
        dressed = self._audit(key, dressed) if self._audit else dressed
        return (lambda *args: dressed(*args) if self.moving else None) if key in self.hidden else dressed

    def _key_of(self, function: Any, *, exact: bool) -> Call:
        """Writing a word out is slow, so without `exact` that waits until one of its sort has failed."""
        given: tuple[object, ...] = ()
        while isinstance(function, functools.partial):
            function, given = function.func, (*function.args, *given)
        owner, name = getattr(function, "__self__", None), getattr(function, "__name__", "callback")
        module = getattr(function, "__module__", None) if owner is None else type(owner).__module__
        mod = self.owners.get(package_of_module(module or ""), "core")
        hook = getattr(function, "__qualname__", name) if owner is None else f"{type(owner).__name__}.{name}"
        if mod not in self.built_in:
            return Call(mod, hook)
        if not (exact or any(call.hook == hook for call in (*self.off, *self.hidden))):
            if isinstance(owner, Verb) and not (self.off or self.hidden):
                self._plain_words.add(type(owner))
            return Call(mod, hook)
        names = [getattr(one, "id", one) for one in given]
        return Call(mod, hook, repr(owner if isinstance(owner, Verb) else [one for one in names if type(one) is str]))

    def _failed(self, key: Call, error: BaseException) -> None:
        # `sys.exit()` in a mod is that mod's fault. Ctrl+C is the player's wish.
        if isinstance(error, Torn | KeyboardInterrupt) or (isinstance(error, hangs.Hung) and not error.has_arrived):
            raise error
        self.incidents.append(Incident(key, self.fault_of(key, error), self.reading))
        if self.moving:
            raise Torn
        self.set_hidden(self.hidden | {key})


def _nothing(*args: Any) -> None:
    return None


def _trace_of(error: BaseException) -> str:
    """The traceback without the core's frames, which tell a modder nothing."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith("<frozen") and not _is_core(frame.filename)
    ]
    return "".join(
        f'  File "{one_line(frame.filename)}", line {frame.lineno}, in {frame.name}\n    {one_line(frame.line or "")}\n'
        for frame in frames[-20:]
    )


def _is_core(filename: str) -> bool:
    return filename.startswith(str(CORE / "_")[:-1]) and "_bundled" not in filename
