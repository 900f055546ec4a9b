"""The values of settings that one load builds with: those of `--set`, then the player's, then the defaults."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from threehearts.content.library import ContentBuild
from threehearts.content.settings import AnySetting
from threehearts.mods.mod import Mod
from threehearts.problems import Problem, Refusal, WrongCall, suggest
from threehearts.sim.settings import Settings

_MOST_TRIED_ALONE = 8


class Values:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # For each mod that failed with them, the settings that have their default instead, and the error.
        self._doubted: dict[str, tuple[list[str], Problem]] = {}
        self._untried: dict[str, Iterator[list[str]]] = {}

    def of(self, id: str, setting: AnySetting) -> Any:
        if any(id in ids for ids, _ in self._doubted.values()):
            return setting.default
        if id in self._settings._given:
            with suppress(ValueError):  # `settle` reports it.
                return setting.fit(self._settings._given[id])
        return self._settings._value(id, setting)

    def carry(self, built: ContentBuild) -> bool:
        """A renamed setting keeps the player's value. Returns whether to try again, since a patch has read it."""
        stored, again = self._settings.plugins, False
        for former, kinds in built.content._renames.former.items():
            if id := kinds.get("settings"):
                old, new = (stored.get(one.partition(":")[0], {}).get(one.partition(":")[2]) for one in (former, id))
                if old is not None and new is None:
                    self._settings._hold(id, old)
                    again |= any(id in read for read in built.dependence.read.values())
        return again

    def doubt(self, broken: list[Mod], problems: list[Problem], built: ContentBuild) -> bool:
        """Returns whether to try again with defaults. A skipped mod would take its page of the options along."""
        again = False
        for mod in broken:
            read = built.dependence.read.get(mod.id, {})
            changed = [id for id, value in read.items() if value != built.settings[id].default]
            # Each alone, so that the player keeps the others; then all together.
            tries = [[id] for id in changed[:_MOST_TRIED_ALONE]] + [changed] * (len(changed) > 1)
            error = next(one for one in problems if one.mod == mod.id and one.severity == "error")
            if ids := next(self._untried.setdefault(mod.id, iter(tries)), None):
                self._doubted[mod.id], again = (ids, self._doubted.get(mod.id, (ids, error))[1]), True
        for mod in () if again else broken:
            self._doubted.pop(mod.id, None)
        return again

    def settle(self, mods: list[Mod], known: Mapping[str, AnySetting]) -> None:
        """Put the values that were built with in force for this run, without storing them."""
        settings, first = self._settings, not self._settings._given_checked
        by_id = {mod.id: mod for mod in mods}
        for id, text in settings._given.items():
            try:
                if id in known:
                    settings._hold(id, known[id].fit(text))
                elif (mod := by_id.get(id.partition(":")[0])) is None or mod.loaded:
                    raise ValueError(f"there is no such setting. {suggest(id, known)}")
            except ValueError as reason:
                if first:
                    raise WrongCall(f"--set {id}: {reason}") from None
        for owner, (ids, error) in self._doubted.items():
            if first and (given := [id for id in ids if id in settings._given]):
                raise Refusal(f'--set {given[0]}: the mod "{owner}" does not load with that value:', error)
            for id in known.keys() & ids:
                settings._given.pop(id, None)
                settings._hold(id, known[id].default)
            message = f"using the default of {', '.join(ids)}, since the chosen value leads to this: {error.message}"
            by_id[owner].problems.append(Problem(owner, error.file, error.line, "setting", message, "warning"))
        settings._given_checked = True
