"""Loading as a pure build: from the mods on disk to everything that a game needs, with no effect on a running one."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any

from threehearts import hangs
from threehearts.content.dependence import ValueOf
from threehearts.content.library import ContentBuild, build_content, builds_on
from threehearts.content.schema import Record, Verb
from threehearts.content.settings import AnySetting
from threehearts.content.wordings import Wording
from threehearts.loading import games
from threehearts.loading.discover import Selection, discover, provider_of
from threehearts.loading.given import Values
from threehearts.loading.heap import loading
from threehearts.loading.imports import undeclared_imports
from threehearts.loading.order import resolve
from threehearts.loading.registry import Registry
from threehearts.loading.text_checks import text_problems
from threehearts.loading.texts import Survey, Texts
from threehearts.mods.code import MOD_ERRORS, import_plugin, package_of_module, problem_at_error
from threehearts.mods.mod import Mod
from threehearts.mods.unread import unread_files
from threehearts.problems import Problem
from threehearts.sim.controls import Bits
from threehearts.sim.rules import Rules
from threehearts.sim.settings import Settings

_MOST_TRIALS = 32  # Each is a whole build of the content.


class Build:
    """One load of a game and its mods."""

    def __init__(self, mods: list[Mod], registry: Registry, built: ContentBuild) -> None:
        game = games.game_among(mods)
        self._registry, self._locale, self._built = registry, built.locale, built
        self._chosen = {id: value for read in built.dependence.read.values() for id, value in read.items()}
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
            settings=built.settings,
        )
        self.mods = mods
        """Every mod of the game, loaded or not, in load order."""
        self.game = game
        """The one among them that is the game."""
        self.versions = self._rules.versions
        """The version of each loaded mod, by id, in load order."""
        self.content = built.content
        """Every record."""
        self.settings = list(built.settings)
        """The id of every setting, whether a record or a plugin's model declares it."""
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
        """Warnings about a mod's translations: those that cannot be chosen, translate nothing or cannot be shown."""
        return text_problems(mod, self._locale, self._texts())

    def texts(self, lang: str, more: Iterable[Wording] = ()) -> Survey:
        """Every text, with what a language has for it, whichever one is in use. `more` are preferred to the mods'."""
        return self._texts().survey(lang, more)

    def wordings_of(self, mod: Mod) -> set[Wording]:
        """Every text that a mod has written for players, in every language."""
        texts = self._texts().with_choices(self._locale)
        found = [one for text, choices in texts for one in (text.original, *choices.offers)]
        found += [one for named in self._locale.wordings.values() for one in named]
        return {one for one in found if one.mod == mod.id and not one.obsolete}

    def problems_with_other_settings(self, mod: Mod) -> list[Problem]:
        """Those of a mod that show only when a setting switches a patch on or off, or is at an end of its range."""
        trials: dict[str, dict[str, Any]] = {}
        for trial in self._built.dependence.trials(mod.id):
            if changed := [
                f"{id}={json.dumps(value, default=str)}" for id, value in trial.items() if value != self._chosen[id]
            ]:
                trials[" and ".join(changed)] = self._chosen | trial
        active, found = [one for one in self.mods if one.loaded], []
        seen = {replace(one, message="") for one in mod.problems}
        for shown, values in list(trials.items())[:_MOST_TRIALS]:
            make = partial(_content, self._registry, self._locale.lang, partial(_value_among, values))
            traced = _trace_to_patchers(active, built := make(active), make)
            for one in (traced.get(one, one) for one in built.problems):
                if one.mod == mod.id and replace(one, message="") not in seen:
                    seen.add(replace(one, message=""))
                    found.append(replace(one, message=f"with {shown}: {one.message}"))
        return found

    def _texts(self) -> Texts:
        return Texts(self.mods, self._registry, self._built)

    def _is_outdated(self, settings: Settings) -> bool:
        """Whether a setting has changed since patches read it."""
        return any(settings._value(id, self._rules.settings[id]) != value for id, value in self._chosen.items())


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
        self.hooks = list(self._registry.host.specs.values())
        """The specification of each hook."""

    def owner_of(self, thing: Any) -> str:
        """The id of the plugin that defines a class or a function."""
        package = package_of_module(thing.__module__)
        return self._registry.host.guards.owners.get(package, package)


def load(selection: Selection, settings: Settings, lang: str) -> Build:
    """Find a game's mods and build them. A mod with an error is skipped, and its `problems` say why."""
    with loading():
        built = build(discover(selection, settings), settings.preferred_order, lang, settings)
    for mod in built.mods:
        # Code may yet read any file, so only `mod check` asks about a mod that has some.
        if mod.loaded and mod.files and not (mod.has_code or mod.is_the_game):
            mod.problems += unread_files(mod)
    return built


def build(mods: list[Mod], preferred_order: list[str], lang: str, settings: Settings | None = None) -> Build:
    """Try these mods together; skip those with errors, and whatever requires them; try again.

    Patches read the values of `settings`, or else the defaults.
    """
    values = Values(settings or Settings())
    while True:
        mods = resolve(mods, preferred_order)
        active = [mod for mod in mods if mod.loaded]
        registry, built, problems = _attempt(active, lang, values.of)
        broken = _first_causes(active, problems)
        if values.carry(built) or values.doubt(broken, problems, built):
            continue
        by_id = {mod.id: mod for mod in broken or active}
        for problem in problems:
            if problem.mod in by_id:
                by_id[problem.mod].problems.append(problem)
        if not broken:
            values.settle(mods, built.settings)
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
    registry.kinds.provider_of = provider_of
    registry.add_modules(modules)
    return registry


@hangs.limited(hangs.IMPORT_FACTOR)
def _import_in_time(mod: Mod, earlier: dict[str, ModuleType]) -> ModuleType:
    return import_plugin(mod, earlier)


def _value_among(values: dict[str, Any], id: str, setting: AnySetting) -> Any:
    return values.get(id, setting.default)


def _content(registry: Registry, lang: str, value_of: ValueOf, mods: list[Mod]) -> ContentBuild:
    return build_content(mods, registry.kinds, registry.verbs, lang, registry.settings_pages, value_of)


def _attempt(mods: list[Mod], lang: str, value_of: ValueOf) -> tuple[Registry, ContentBuild, list[Problem]]:
    """Every stage runs whatever the earlier ones found, so that one run shows all of a mod's problems."""
    problems = list(undeclared_imports(mods))
    registry = _load_code(mods, problems)
    failed = {one.mod for one in problems if one.severity == "error"}
    # Code that cannot be imported has declared none of its kinds, so their being unknown is only an echo.
    unimported = {mod.id for mod in mods if mod.id in failed and b"add_kinds" in b"".join(mod.sources.values())}
    make = partial(_content, registry, lang, value_of)
    built = make(mods)
    registry.add_content(built.content)
    # A broken record or plugin takes its scenes along, and the next attempt is without it.
    if all(problem.severity == "warning" for problem in (*problems, *registry.problems, *built.problems)):
        registry.add_problems(built.content, games.start_of(games.game_among(mods)))
        problems += games.problems(mods, built, registry.makers)
    traced = _trace_to_patchers(mods, built, make)
    of_data = (one for one in built.problems if one.code != "unknown-kind" or one.mod not in unimported)
    return registry, built, [*problems, *registry.problems, *(traced.get(found, found) for found in of_data)]


def _trace_to_patchers(
    mods: list[Mod], built: ContentBuild, make: Callable[[list[Mod]], ContentBuild]
) -> dict[Problem, Problem]:
    """A patch can break a record at a field that it never wrote. Leave patchers out, last first, until it is whole."""
    traced: dict[Problem, Problem] = {}

    def trace(patcher: str, suspects: list[Problem], others: list[Mod]) -> None:
        # Not by the message, in which an index may have shifted.
        before = {replace(problem, message="") for problem in make(others).problems} if suspects else set()
        for problem in (problem for problem in suspects if replace(problem, message="") not in before):
            message = f"a patch of this mod breaks {problem.mod}/{problem.file}:{problem.line}: {problem.message}"
            traced[problem] = replace(built.patches[patcher], message=message)

    ids = [mod.id for mod in mods]
    for index in range(len(mods) - 1, 0, -1) if built.indirect else ():
        if ids[index] in built.patches:
            trace(
                ids[index],
                [one for one in built.indirect if one not in traced and one.mod in ids[:index]],
                mods[:index],
            )
    for id in (id for id in reversed(ids) if id in built.selecting and built.indirect):  # These reach later mods too.
        named = builds_on(mods)
        others = [mod for mod in mods if mod.id != id and id not in named[mod.id]]
        later = {mod.id for mod in others}.intersection(ids[ids.index(id) :])
        trace(id, [one for one in built.indirect if one not in traced and one.mod in later], others)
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
