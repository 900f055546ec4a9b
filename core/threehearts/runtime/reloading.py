"""Builds the game anew beside the running one, and swaps. If anything is wrong, the running one stays."""

from __future__ import annotations

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from threehearts.loading.build import Build
from threehearts.loading.discover import Selection
from threehearts.loading.heap import Freezer
from threehearts.mods.code import tentatively
from threehearts.mods.mod import Mod
from threehearts.paths import CORE, bundled, user_folder
from threehearts.problems import Refusal
from threehearts.runtime.live import LiveGame
from threehearts.sim.settings import Settings

if TYPE_CHECKING:
    from threehearts.runtime.watch import Watcher

log = logging.getLogger("threehearts")


class Reloader:
    def __init__(self, live: LiveGame, load: Callable[[], Build]) -> None:
        self._live, self._shell, self._load = live, live._shell, load
        self._watcher: Watcher | None = None
        self.freezer = Freezer()

    def load(self) -> Build:
        build = self._load()
        for warning in self._warnings(build) if build.game is None or build.game.status != "failed" else ():
            self._live._warn_once(warning)
        return build

    def _warnings(self, build: Build) -> list[str]:
        return skip_warnings(build, self._shell.settings)

    def watch(self, selection: Selection, since: float) -> None:
        from threehearts.runtime.watch import Watcher  # Only --dev needs watchdog.

        user_folder("mods").mkdir(parents=True, exist_ok=True)
        self._watcher = Watcher([CORE, *_mod_folders(self._live.build, selection)])
        self._watcher.catch_up(since)

    def stop(self) -> None:
        if self._watcher:
            self._watcher.stop()

    def has_edits(self, selection: Selection) -> bool:
        """Whether a mod's files have changed since the last call."""
        if not (self._watcher and (changed := self._watcher.settled())):
            return False
        core = [path for path in changed if path.is_relative_to(CORE) and "_bundled" not in path.parts]
        if core:
            self._shell.notify(self._live.game.text("core.restart_needed", file=core[0].name), warning=True)
        folders = _mod_folders(self._live.build, selection)
        return any(path not in core and _belongs_to_a_mod(path, folders) for path in changed)

    def reload(self, *, edited: bool, by_choice: bool, for_settings: bool = False) -> bool:
        """Returns whether the game now runs on a new build. `shell.load.errors` says why one was refused."""
        live, report, held = self._live, self._shell.load, self._live._saving.held
        snapshot, mods, scene = held or (live.snapshot(), live.build.versions, None)
        try:
            with self.freezer.reloading(), tentatively():
                build = self._load()
                report.mods = build.mods  # Even if refused: the mod screen shows errors and asks for consent.
                if edited and build._fingerprint == live.build._fingerprint and not report.errors:
                    return False
                # Under --dev, a change of language must not drop a mod whose last edit is broken either.
                if (edited or self._watcher) and (errors := _broken_by_edit(live.build, build)):
                    raise Refusal(*errors)
                if for_settings and (errors := _broken_by_edit(live.build, build) + _refused_values(build)):
                    raise Refusal(*errors)
                if report.absent:
                    self._shell.notices.clear()  # They told of what was lacking.
                for warning in self._warnings(build):
                    live._warn_once(warning)
                previous = None if held else live.game
                live._install(build, snapshot, mods, scene, previous=previous, by_choice=by_choice and not held)
        except Refusal as refusal:
            errors = str(refusal).split("\n")
            if errors != report.errors:
                log.error("The change was not applied:", extra={"lines": errors})
            report.errors = errors
            return False
        live.loads += 1
        failed = [mod for mod in build.mods if mod.status == "failed" and edited]
        report.errors = [str(error) for mod in failed for error in mod.errors]
        if edited:
            self._shell.notify(live.game.text("core.reloaded"))
            log.info("Reloaded at tick %d.", live.game.tick, extra={"show": True})
        return True


def skip_warnings(build: Build, settings: Settings | None = None) -> list[str]:
    skipped = [mod for mod in build.mods if mod.status in ("failed", "untrusted")]
    twice = [one for mod in build.mods if mod.loaded for one in mod.problems if one.code == "found-twice"]
    copies = [one for mod in build.mods if mod.loaded for one in mod.problems if one.code == "copy"]
    absent = [id for id in (settings._given if settings else ()) if id.partition(":")[0] not in build.versions]
    return [
        *(f'Mod "{mod.id}" is skipped: {mod.reason}' for mod in skipped),
        *(f'Mod "{problem.mod}" is {problem.message}' for problem in twice),
        *_refused_values(build),
        *(f"--set {id} has no effect, since its mod is not loaded." for id in absent),
        *map(str, copies),
    ]


def _refused_values(build: Build) -> list[str]:
    return [str(one) for mod in build.mods for one in mod.problems if one.code == "setting"]


def _mod_folders(build: Build, selection: Selection) -> list[Path]:
    own = [mod for mod in build.mods if mod.module or mod.is_part_of_game]
    places = [place for mod in own for place in (mod.place, mod.code_folder) if place]
    return [place for place in (*places, bundled("mods"), user_folder("mods"), *selection.folders) if place.exists()]


def _belongs_to_a_mod(path: Path, folders: list[Path]) -> bool:
    written_by_the_game = any(path.is_relative_to(user_folder(name)) for name in ("saves", "logs"))
    if path.suffix.lower() in (".log", ".jsonl") or written_by_the_game:
        return False
    return any(path.is_relative_to(folder.resolve()) for folder in folders)


def _broken_by_edit(old: Build, new: Build) -> list[str]:
    """The errors of mods that were running. One that only lost a mod that it requires goes along with that mod."""
    running = [mod for mod in old.mods if mod.loaded]
    # A broken manifest hides the mod's id, so its place counts too.
    known: dict[object, Mod] = {key: mod for mod in running for key in (mod.id, mod.place)}
    errors = []
    for mod in new.mods:
        was = known.get(mod.id) or known.get(mod.place)
        if was and mod.status == "untrusted":
            errors.append(f"{mod.id}: {mod.reason} To edit it freely, load it with --mods.")
        elif was and mod.status == "failed":
            edited = was.manifest._text != mod.manifest._text
            errors += [str(error) for error in mod.errors if edited or error.code != "dependency"]
    return errors
