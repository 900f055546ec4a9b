"""Asks each plugin what it adds to the game, and checks the answers."""

import argparse
import functools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from types import ModuleType
from typing import Any

from pydantic import BaseModel

from threehearts import hangs
from threehearts.content.context import snake_case
from threehearts.content.kinds import Kinds
from threehearts.content.records import Content
from threehearts.content.schema import Record, Verb
from threehearts.content.settings import Setting
from threehearts.extensions import (
    Bot,
    Command,
    Console,
    Display,
    Handler,
    Kind,
    Overlay,
    Panel,
    Scene,
    Subcommand,
    Tools,
)
from threehearts.loading.bots import CORE_BOTS
from threehearts.loading.host import Host, Implementation, implementations
from threehearts.mods.code import MOD_ERRORS, package_of, problem_at_error, problem_at_function
from threehearts.mods.mod import Mod
from threehearts.problems import Problem, Refusal
from threehearts.sim.controls import Control
from threehearts.sim.guards import Call, Guards
from threehearts.sim.rules import Place
from threehearts.sim.shell import Question, Shell


class Registry:
    def __init__(self, mods: dict[str, Mod]) -> None:
        self.mods = mods
        owners = {package_of(mod): id for id, mod in mods.items() if mod.has_code} | {"threehearts": "core"}
        self.host = Host(Guards(owners, {"core", *(id for id, mod in mods.items() if mod.origin == "builtin")}))
        self.kinds = Kinds()
        self.kinds.add("core", "controls", Control)
        self.kinds.add("core", "settings", Setting)
        self.verbs: dict[type[Verb], dict[str, type[Verb]]] = {}
        self.scenes: dict[str, Place] = {}
        self.makers: dict[str, str] = {}  # For each scene, the plugin whose code made it.
        self.panels: dict[str, Place] = {}
        self.home: str | None = None  # A scene that takes the place of the game's start.
        self.title: str | None = None  # The panel that is the title screen.
        self.bots = dict(CORE_BOTS)
        self.settings_pages: dict[str, type[BaseModel]] = {}
        self.commands: list[Command] = []
        self.subcommands: list[Subcommand] = []
        self.overlays: list[Overlay] = []
        self.display: Display | None = None
        self.tools: Callable[..., Tools] | None = None
        self.console: Callable[..., Console] | None = None
        self.questions: Callable[[Shell], Question | None] | None = None
        self.old_buttons: Sequence[str] = ()
        self.problems: list[Problem] = []
        self._found: list[Implementation] = []

    def add_modules(self, modules: dict[str, ModuleType]) -> None:
        self._found = [found for id, module in modules.items() for found in implementations(id, module)]
        self._collect("add_hooks", lambda mod, specs: self.host.add_specs(specs))
        for found in list(self._found):
            if complaint := self.host.complaint(found):
                self.problems.append(problem_at_function(self.mods[found.mod], found.function, "hook", complaint))
                self._found.remove(found)
        for id, module in modules.items():
            for function in self.host.unmarked(module):
                message = f"{function.__name__} is never called. Put @hookimpl above it."
                self.problems.append(
                    replace(problem_at_function(self.mods[id], function, "hook", message), severity="warning")
                )
        self._collect("add_kinds", self._add_kind)
        self._collect("add_verbs", self._add_verb)
        self._collect("add_panels", self._add_panel)
        self._collect("add_bots", lambda mod, bot: _put(self.bots, f"{mod}:{_expect(bot, Bot).name}", bot))
        self._collect("add_commands", self._add_command)
        self._collect("add_subcommands", self._add_subcommand)
        self._collect("add_overlays", self._add_overlay)
        self._collect("add_settings", self._add_settings, single=True)
        self._collect("add_display", lambda mod, one: setattr(self, "display", _expect(one, Display)), single=True)
        self._collect("add_tools", lambda mod, tools: setattr(self, "tools", tools), single=True)
        self._collect("add_console", lambda mod, console: setattr(self, "console", console), single=True)
        self._collect("add_questions", lambda mod, one: setattr(self, "questions", self.questions or one), single=True)
        self._collect("add_old_buttons", lambda mod, names: setattr(self, "old_buttons", names), single=True)

    def add_content(self, content: Content) -> None:
        self._collect("add_scenes", self._add_scene, content=content)
        specs, handlers = self.host.specs, []

        def add(mod: str, answer: Handler | Problem) -> None:
            if isinstance(answer, Problem):
                self.problems.append(answer)
            else:
                handlers.append(self.host.implementation_of(mod, _expect(answer, Handler)))

        self._collect("add_handlers", add, content=content, scenes=tuple(self.scenes), hooks=specs)
        self.host.register([*self._found, *handlers])

    def add_problems(self, content: Content, start: str) -> None:
        def add(mod: str, problem: Problem) -> None:
            self.problems.append(_expect(problem, Problem))

        self._collect("add_problems", add, content=content, scenes=tuple(self.scenes), start=start)

    def _collect(self, hook: str, add: Callable[[str, Any], None], single: bool = False, **arguments: Any) -> None:
        # Called one by one, and not through pluggy, because each answer belongs to its mod.
        for found in self._found:
            if found.hook == hook:
                self._ask(found, add, single, arguments)

    @hangs.limited()
    def _ask(self, found: Implementation, add: Callable[[str, Any], None], single: bool, given: dict[str, Any]) -> None:
        try:
            for thing in _answers(found, single, given):
                add(found.mod, thing)
        except MOD_ERRORS as error:
            problem = problem_at_error(self.mods[found.mod], error, found.hook)
            if problem.line == 1:
                problem = problem_at_function(self.mods[found.mod], found.function, "code", problem.message)
            self.problems.append(problem)

    def _add_kind(self, mod: str, kind: Kind) -> None:
        if not issubclass(_expect(kind, Kind).model, Record) or kind.name == "patches":
            raise TypeError('the model of a kind is a subclass of Record, and its name is not "patches"')
        self.kinds.add(mod, kind.name, kind.model)

    def _add_verb(self, mod: str, verb: type[Verb]) -> None:
        families = [base for base in verb.__mro__[1:] if Verb in base.__bases__]
        if not families:
            raise TypeError(f"{verb.__name__} must be a subclass of a family of verbs, such as Condition or Action")
        if missing := sorted(verb.__abstractmethods__):
            raise TypeError(f"{verb.__name__} needs the method {missing[0]}()")
        for family in families:
            _put(self.verbs.setdefault(family, {}), f"{mod}:{snake_case(verb.__name__)}", verb)

    def _add_panel(self, mod: str, panel: Panel) -> None:
        id = f"{mod}:{_expect(panel, Panel).name}"
        _put(self.panels, id, Place(**self._guarded(mod, id, panel, "tick", "draw")))
        self.title = id if panel.title else self.title

    def _add_scene(self, mod: str, scene: Scene) -> None:
        name = _expect(scene, Scene).name
        id = name if ":" in name else f"{mod}:{name}"  # A scene made from a record keeps the record's id.
        owner = id.partition(":")[0]
        if id in self.scenes and owner != mod and owner in self.mods:  # The records are at fault, not their plugin.
            message = f'two of its records, of different kinds, make the scene "{id}". Rename one.'
            self.problems.append(Problem(owner, "mod.toml", 1, "duplicate", message))
            return
        _put(self.scenes, id, Place(**self._guarded(mod, id, scene, "enter", "tick", "draw")))
        self.makers[id] = mod
        self.home = id if scene.home else self.home

    def _add_command(self, mod: str, command: Command) -> None:
        name, parameters = _one_word(_expect(command, Command).name), [one.name for one in command.parameters]
        if unknown := [key for key in command.choices if key not in parameters]:
            raise TypeError(f'the command "{name}" has choices for "{unknown[0]}", which its function does not take')
        hook = f"{name}.run"

        def answer(*values: Any) -> list[object]:
            try:
                given = command.run(*values)
            except Refusal as refusal:
                return [refusal]
            return [None if given is None else str(given)]

        guards = self.host.guards
        guarded = guards.guard(mod, hook, answer)

        @functools.wraps(command.run)
        def run(*values: Any) -> str | None:
            (given,) = guarded(*values) or [Refusal(guards.excuse(Call(mod, hook)))]
            if isinstance(given, Refusal):
                raise given
            return None if given is None else str(given)

        def listing(source: Callable[..., Any]) -> Callable[..., Any]:
            return self.host.guards.guard(mod, f"{name}.choices", lambda game: [str(word) for word in source(game)])

        choices = {key: one if isinstance(one, str) else listing(one) for key, one in command.choices.items()}
        self.commands.append(replace(command, run=run, choices=choices))

    def _add_subcommand(self, mod: str, command: Subcommand) -> None:
        if not re.fullmatch(r"\w[\w-]*( \w[\w-]*)?", _expect(command, Subcommand).name):
            raise ValueError(f'a subcommand is one word or two, like "mod pack", not {command.name!r}')
        if self.mods[mod].origin == "builtin":
            self.subcommands.append(command)
            return
        command.arguments(argparse.ArgumentParser())  # So that a mistake in it is found here.

        def run(call: object) -> int | None:
            try:
                return command.run(call)
            except Refusal:
                raise
            except Exception as error:
                fault = self.host.guards.fault_of(Call(mod, command.name), error)
                raise Refusal(fault, *fault.trace.splitlines()) from error

        self.subcommands.append(replace(command, run=run))

    def _add_overlay(self, mod: str, overlay: Overlay) -> None:
        name = _one_word(_expect(overlay, Overlay).name)
        self.overlays.append(replace(overlay, **self._guarded(mod, name, overlay, "draw")))

    def _add_settings(self, mod: str, model: type[BaseModel]) -> None:
        _expect(model(), BaseModel)  # Every setting needs a default.
        self.settings_pages[mod] = model

    def _guarded(self, mod: str, id: str, thing: object, *names: str) -> dict[str, Any]:
        return {name: self.host.guards.guard(mod, f"{id}.{name}", getattr(thing, name)) for name in names}


def _answers(found: Implementation, single: bool, arguments: dict[str, Any]) -> Iterator[Any]:
    code = found.function.__code__
    answer = found.function(
        **{name: arguments[name] for name in code.co_varnames[: code.co_argcount] if name in arguments}
    )
    if answer is not None and not single and not isinstance(answer, Iterable):
        raise TypeError(f"{found.hook} returns a list, even of one {type(answer).__name__}")
    if answer is not None:
        yield from [answer] if single else answer


def _expect(thing: Any, sort: type) -> Any:
    if not isinstance(thing, sort):
        raise TypeError(f"expected a {sort.__name__}, not {thing!r}")
    return thing


def _one_word(name: str) -> str:
    if name.split() != [name]:
        raise ValueError(f"a name for the console is one word, not {name!r}")
    return name


def _put(table: dict[str, Any], name: str, thing: object) -> None:
    if name in table:
        raise ValueError(f'the name "{name}" is taken')
    table[name] = thing
