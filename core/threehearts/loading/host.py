"""Registers plugins' hooks with pluggy, each behind its guard."""

import functools
import inspect
from collections.abc import Callable, Generator
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import pluggy

from threehearts import hooks
from threehearts.extensions import Handler
from threehearts.problems import suggest
from threehearts.sim.guards import Guards

_MARK = "threehearts_impl"


@dataclass(frozen=True)
class Implementation:
    mod: str
    hook: str
    function: Callable[..., Any]
    options: dict[str, Any]

    @property
    def turn(self) -> int:
        return -1 if self.options["tryfirst"] else 1 if self.options["trylast"] else 0


def implementations(mod: str, module: ModuleType) -> list[Implementation]:
    return [
        Implementation(mod, options["specname"] or name, function, options)
        for name, function in vars(module).items()
        if inspect.isroutine(function) and isinstance(options := getattr(function, _MARK, None), dict)
    ]


class _Proxy:
    """A plugin of one guarded function."""

    def __init__(self, hook: str, guard: Callable[..., Any]) -> None:
        setattr(self, hook, guard)

    def __dir__(self) -> list[str]:
        return list(vars(self))  # Pluggy inspects every name, which is slow for those that each object inherits.


class Host:
    def __init__(self, guards: Guards) -> None:
        self._manager = pluggy.PluginManager("threehearts")
        self._manager.add_hookspecs(hooks)
        self.hook = self._manager.hook
        self.guards = guards

    def add_specs(self, namespace: Any) -> None:
        self._manager.add_hookspecs(namespace)

    @property
    def specs(self) -> dict[str, Callable[..., Any]]:
        return {name: caller.spec.function for name, caller in vars(self.hook).items() if caller.spec}

    def implementation_of(self, mod: str, handler: Handler) -> Implementation:
        if (caller := getattr(self.hook, handler.hook, None)) is None:
            raise ValueError(f'unknown hook "{handler.hook}". {suggest(handler.hook, vars(self.hook))}')
        # Pluggy hands over the arguments that the signature names, so it borrows the specification's.
        function = functools.update_wrapper(functools.partial(handler.call), caller.spec.function)
        return Implementation(mod, handler.hook, function, getattr(hooks.hookimpl(function), _MARK))

    def complaint(self, found: Implementation) -> str | None:
        """Why an implementation fits no hook, if it does not."""
        caller = getattr(self.hook, found.hook, None)
        if caller is None:
            if found.options["optionalhook"]:
                return None
            return f'unknown hook "{found.hook}". {suggest(found.hook, vars(self.hook))}'
        for name, parameter in inspect.signature(found.function).parameters.items():
            if name not in caller.spec.argnames and parameter.default is parameter.empty:
                return f'{found.hook} has no argument "{name}". {suggest(name, caller.spec.argnames)}'
        if inspect.iscoroutinefunction(found.function):
            return f'{found.hook} cannot be async. Remove "async".'
        if _wraps(found) and not inspect.isgeneratorfunction(found.function):
            return f"{found.hook} is marked as a wrapper but has no yield. Add one, or remove the mark."
        return None

    def unmarked(self, module: ModuleType) -> list[Callable[..., Any]]:
        """Functions that are named like hooks but lack `@hookimpl`, and so would never be called."""
        return [
            function
            for name, function in vars(module).items()
            if inspect.isfunction(function)
            and not hasattr(function, _MARK)
            and hasattr(self.hook, name)
            and function.__module__ == module.__name__
        ]

    def register(self, in_load_order: list[Implementation]) -> None:
        # Pluggy calls the last registered first, and would reverse the `trylast` group: order them here.
        for number, found in enumerate(sorted(in_load_order, key=lambda found: found.turn)[::-1]):
            if hasattr(self.hook, found.hook):
                guard = self._guard_wrapper(found) if _wraps(found) else self._guard(found)
                setattr(guard, _MARK, {**found.options, "tryfirst": False, "trylast": False})
                self._manager.register(_Proxy(found.hook, guard), f"{found.mod}#{number}")

    def _guard(self, found: Implementation) -> Callable[..., Any]:
        """A specification's `check` reads each answer inside the guard, so that a wrong one is its giver's fault."""
        check = getattr(getattr(self.hook, found.hook).spec.function, "check", None)
        checked = check and functools.wraps(found.function)(lambda *args: check(found.function(*args)))
        return self.guards.guard(found.mod, found.hook, checked or found.function)

    def _guard_wrapper(self, found: Implementation) -> Callable[..., Any]:
        step = self.guards.guard(found.mod, found.hook, lambda go_on: go_on())

        @functools.wraps(found.function)
        def guarded(*args: Any) -> Generator[None, Any, Any]:
            steps = found.function(*args)
            if not step(lambda: [next(steps)]):
                return (yield)
            result = yield
            return (step(lambda: [_finish(steps, result)]) or [result])[0]

        return guarded


def _finish(steps: Generator[None, Any, Any], result: Any) -> Any:
    try:
        steps.send(result)
    except StopIteration as stop:
        return stop.value
    return result


def _wraps(found: Implementation) -> bool:
    return bool(found.options["wrapper"] or found.options["hookwrapper"])
