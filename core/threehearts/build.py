"""Loading as a pure build: from the mods on disk to everything that a game needs, with no effect on a running one."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from types import ModuleType
from typing import Any, TypeVar

from threehearts import hangs
from threehearts.content.library import ContentBuild, build_content
from threehearts.guards import Guards
from threehearts.heap import loading
from threehearts.host import Host
from threehearts.mods.code import MOD_ERRORS, import_plugin, package_of, package_of_module, problem_at_error
from threehearts.mods.discover import Selection, discover
from threehearts.mods.mod import Mod
from threehearts.mods.order import resolve
from threehearts.problems import Problem
from threehearts.registry import Registry
from threehearts.settings import Settings

T = TypeVar("T")
_CACHE_SIZE = 256  # Some entries, such as a chapter laid out for one run, are large and never asked for again.


class Build:
    def __init__(self, mods: list[Mod], registry: Registry, built: ContentBuild) -> None:
        self.mods = mods
        self.host, self.scenes, self.panels, self.bots = registry.host, registry.scenes, registry.panels, registry.bots
        self.settings_pages, self.display = registry.settings_pages, registry.display
        self.commands, self.overlays, self.tools = registry.commands, registry.overlays, registry.tools
        self.content, self.locale = built.content, built.locale
        self.home = next((id for id, scene in reversed(self.scenes.items()) if scene.home), "")
        self.guards = self.host.guards
        self.versions = {mod.id: str(mod.manifest.version) for mod in mods if mod.loaded}
        self.fingerprint = [mod.fingerprint for mod in mods]
        self._cache: dict[Hashable, Any] = {}

    def owner_of(self, model: Any) -> str:
        try:
            return self.guards.owners[package_of_module(model.__module__)]
        except KeyError:
            raise TypeError(f"{model!r} is not a class that a loaded plugin defines") from None

    def is_broken(self, place: str) -> bool:
        """Whether a fault has switched off what makes a scene or a panel work."""
        guards = self.guards
        return bool(guards.off) and (guards.is_off(f"{place}.tick") or guards.is_off(f"{place}.enter"))

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._cache:
            if len(self._cache) >= _CACHE_SIZE:
                del self._cache[next(iter(self._cache))]
            self._cache[key] = compute()
        value: T = self._cache[key]
        return value


def load(selection: Selection, settings: Settings, lang: str) -> Build:
    with loading():
        return build(discover(selection, settings), settings.mod_order, lang)


def build(mods: list[Mod], preferred_order: list[str], lang: str) -> Build:
    """Try the mods together; skip those with errors, and whatever requires them; try again."""
    hangs.watch()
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


def _attempt(mods: list[Mod], lang: str) -> tuple[Registry, ContentBuild, list[Problem]]:
    """Every stage runs whatever the earlier ones found, so that one run shows all of a mod's problems."""
    problems: list[Problem] = []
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
    owners = {package_of(mod): mod.id for mod in mods if mod.has_code} | {"threehearts": "core"}
    built_in = {"core", *(mod.id for mod in mods if mod.origin == "builtin")}
    registry = Registry({mod.id: mod for mod in mods}, Host(Guards(owners, built_in)))
    registry.add_modules(modules)
    built = build_content(mods, registry.kinds, registry.verbs, lang)
    registry.add_content(built.content)
    # A broken record or plugin takes its scenes along, and the next attempt is without it.
    if all(problem.severity == "warning" for problem in (*problems, *registry.problems, *built.problems)):
        registry.add_problems(built.content)
    traced = _trace_to_patchers(mods, registry, built, lang)
    return registry, built, [*problems, *registry.problems, *(traced.get(found, found) for found in built.problems)]


@hangs.limited(hangs.IMPORT_FACTOR)
def _import_in_time(mod: Mod, earlier: dict[str, ModuleType]) -> ModuleType:
    return import_plugin(mod, earlier)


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
