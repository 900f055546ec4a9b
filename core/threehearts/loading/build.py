"""Loading as a pure build: from the mods on disk to everything that a game needs, with no effect on a running one."""

from collections.abc import Iterable
from dataclasses import replace
from types import ModuleType
from typing import Any

from threehearts import hangs
from threehearts.content.library import ContentBuild, build_content
from threehearts.content.schema import Record, Verb
from threehearts.loading import games
from threehearts.loading.discover import Selection, discover
from threehearts.loading.heap import loading
from threehearts.loading.imports import undeclared_imports
from threehearts.loading.order import resolve
from threehearts.loading.registry import Registry
from threehearts.mods.code import MOD_ERRORS, import_plugin, package_of_module, problem_at_error
from threehearts.mods.mod import Mod
from threehearts.problems import Problem
from threehearts.sim.controls import Bits
from threehearts.sim.rules import Rules
from threehearts.sim.settings import Settings


class Build:
    """One load of a game and its mods."""

    def __init__(self, mods: list[Mod], registry: Registry, built: ContentBuild) -> None:
        game = games.game_among(mods)
        self._registry, self._locale = registry, built.locale
        self._fingerprint = [mod.fingerprint for mod in mods]
        self._rules = Rules(
            about=games.table_of(game),
            content=built.content,
            locale=built.locale,
            hook=registry.host.hook,
            guards=registry.host.guards,
            scenes=registry.scenes,
            panels=registry.panels,
            home=registry.home or (start if (start := games.start_of(game)) in registry.scenes else ""),
            title=registry.title,
            versions={mod.id: str(mod.manifest.version) for mod in mods if mod.loaded},
            bits=Bits(built.content["controls"], registry.makers),
        )
        self.mods = mods
        """Every mod of the game, loaded or not, in load order."""
        self.game = game
        """The one among them that is the game."""
        self.versions = self._rules.versions
        """The version of each loaded mod, by id, in load order."""
        self.content = built.content
        """Every record."""
        self.scenes = list(registry.scenes)
        """The id of every scene."""
        self.bots = registry.bots
        """Every bot, by the name that `--bot` takes."""
        self.commands = registry.commands
        """Every command of the console."""
        self.overlays = registry.overlays
        """Every overlay."""
        self.display = registry.display
        """The display, unless no loaded plugin has one."""

    def unused_texts(self, mod: Mod) -> list[Problem]:
        """Warnings about a mod's locale files: those that cannot be chosen, and entries that translate nothing."""
        own = (mod.manifest.name, mod.manifest.description, *games.texts_of(mod))
        return [*self._locale.unchoosable(mod.id), *(() if mod.has_code else self._locale.unmatched(mod.id, own))]


class Vocabulary:
    """What some plugins' code declares, with no data read."""

    def __init__(self, mods: Iterable[Mod]) -> None:
        self.problems: list[Problem] = []
        """Why some of the code could not be imported."""
        self._registry = _load_code(list(mods), self.problems)
        self.kinds: dict[str, type[Record]] = dict(self._registry.kinds)
        """The model of each kind, by the name that `Content` lists it under."""
        self.verbs: dict[type[Verb], dict[str, type[Verb]]] = self._registry.verbs
        """For each family of words, the model of each word by its id."""
        self.hooks = [caller.spec.function for caller in vars(self._registry.host.hook).values() if caller.spec]
        """The specification of each hook."""

    def owner_of(self, thing: Any) -> str:
        """The id of the plugin that defines a class or a function."""
        package = package_of_module(thing.__module__)
        return self._registry.host.guards.owners.get(package, package)


def load(selection: Selection, settings: Settings, lang: str) -> Build:
    """Find a game's mods and build them. A mod with an error is skipped, and its `problems` say why."""
    with loading():
        return build(discover(selection, settings), settings.preferred_order, lang)


def build(mods: list[Mod], preferred_order: list[str], lang: str) -> Build:
    """Try these mods together; skip those with errors, and whatever requires them; try again."""
    while True:
        mods = resolve(mods, preferred_order)
        active = [mod for mod in mods if mod.loaded]
        registry, built, problems = _attempt(active, lang)
        broken = _first_causes(active, problems)
        by_id = {mod.id: mod for mod in broken or active}
        for problem in problems:
            if problem.mod in by_id:
                by_id[problem.mod].problems.append(problem)
        if not broken:
            return Build(mods, registry, built)
        for mod in broken:
            mod.skip_if_broken()
        for mod in mods:
            mod.reconsider()


def _load_code(mods: list[Mod], problems: list[Problem]) -> Registry:
    hangs.watch()
    modules: dict[str, ModuleType] = {}
    unimportable: set[str] = set()
    for mod in mods:
        if unimportable.intersection(mod.manifest.requires):
            unimportable.add(mod.id)
        elif mod.has_code:
            try:
                modules[mod.id] = (import_plugin if mod.origin == "builtin" else _import_in_time)(mod, modules)
            except MOD_ERRORS as error:
                problems.append(problem_at_error(mod, error, "importing"))
                unimportable.add(mod.id)
    registry = Registry({mod.id: mod for mod in mods})
    registry.add_modules(modules)
    return registry


@hangs.limited(hangs.IMPORT_FACTOR)
def _import_in_time(mod: Mod, earlier: dict[str, ModuleType]) -> ModuleType:
    return import_plugin(mod, earlier)


def _attempt(mods: list[Mod], lang: str) -> tuple[Registry, ContentBuild, list[Problem]]:
    """Every stage runs whatever the earlier ones found, so that one run shows all of a mod's problems."""
    problems = list(undeclared_imports(mods))
    registry = _load_code(mods, problems)
    failed = {one.mod for one in problems if one.severity == "error"}
    # Code that cannot be imported has declared none of its kinds, so their being unknown is only an echo.
    unimported = {mod.id for mod in mods if mod.id in failed and b"add_kinds" in b"".join(mod.sources.values())}
    built = build_content(mods, registry.kinds, registry.verbs, lang)
    registry.add_content(built.content)
    # A broken record or plugin takes its scenes along, and the next attempt is without it.
    if all(problem.severity == "warning" for problem in (*problems, *registry.problems, *built.problems)):
        registry.add_problems(built.content)
        problems += games.problems(mods, built, registry.makers)
    traced = _trace_to_patchers(mods, registry, built, lang)
    of_data = (one for one in built.problems if one.code != "unknown-kind" or one.mod not in unimported)
    return registry, built, [*problems, *registry.problems, *(traced.get(found, found) for found in of_data)]


def _trace_to_patchers(mods: list[Mod], registry: Registry, built: ContentBuild, lang: str) -> dict[Problem, Problem]:
    """A patch can break a record at a field that it never wrote. Leave patchers out, last first, until it is whole."""
    pending = list(built.indirect)
    traced: dict[Problem, Problem] = {}
    for index in range(len(mods) - 1, 0, -1):
        mod = mods[index]
        pending = [problem for problem in pending if problem.mod != mod.id]
        if pending and mod.id in built.patches:
            before = build_content(mods[:index], registry.kinds, registry.verbs, lang).problems
            for problem in [problem for problem in pending if problem not in before]:
                where = f"{problem.mod}/{problem.file}:{problem.line}"
                traced[problem] = replace(
                    built.patches[mod.id], message=f"a patch of this mod breaks {where}: {problem.message}"
                )
                pending.remove(problem)
    return traced


def _first_causes(mods: list[Mod], problems: list[Problem]) -> list[Mod]:
    """The mods with errors, less those that build on one: their errors may only be echoes."""
    with_errors = {problem.mod for problem in problems if problem.severity == "error"}
    tainted: set[str] = set()
    causes = []
    for mod in mods:
        echo = not tainted.isdisjoint((*mod.manifest.requires, *mod.manifest.optional))
        if mod.id in with_errors and not echo:
            causes.append(mod)
        if mod.id in with_errors or echo:
            tainted.add(mod.id)
    return causes
