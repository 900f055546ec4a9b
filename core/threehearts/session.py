"""One sitting: a game, and the saving, recording and reloading that go on between its ticks."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from threehearts.build import Build, load
from threehearts.carry import resume
from threehearts.console import Console
from threehearts.edits import belongs_to_a_mod, broken_by_edit, mod_folders, skip_warnings
from threehearts.extensions import Tools
from threehearts.game import Game
from threehearts.guards import Call, Fault
from threehearts.heap import Freezer
from threehearts.incidents import Crash, FaultNews
from threehearts.inputs import Button, Input, checked_input
from threehearts.lobby import Lobby
from threehearts.meter import Meter
from threehearts.mods.code import tentatively
from threehearts.mods.discover import Selection
from threehearts.paths import CORE, user_folder
from threehearts.problems import Refusal, WrongCall, describe, suggest
from threehearts.recording import CHECKPOINT_TICKS, Recording, SwitchedOff
from threehearts.saves import Profile
from threehearts.saving import Held, Saving
from threehearts.shell import Shell
from threehearts.snapshot import Snapshot
from threehearts.timeline import Timeline
from threehearts.undo import Undo
from threehearts.units import TICKS_PER_SECOND
from threehearts.waiting import absences

if TYPE_CHECKING:
    from threehearts.watch import Watcher

log = logging.getLogger("threehearts")

AUTOSAVE_TICKS = 30 * TICKS_PER_SECOND
RISKY_TICKS = 10 * TICKS_PER_SECOND  # A game that dies so soon after it began may do so every time.


class Session:
    """A display reads `game`, `shell` and `running`, and calls `advance` for each tick and `poll` for each frame."""

    build: Build
    undo: Undo

    def __init__(
        self,
        selection: Selection,
        shell: Shell,
        snapshot: Snapshot,
        scene: str | None = None,
        profile: Profile | None = None,
        *,
        named: bool = True,
        trial: bool = False,
    ) -> None:
        """`named` is whether the player asked for this profile, and `trial` whether its save was changed."""
        self.selection, self.shell = selection, shell
        self.saving = Saving(shell, profile, named=named)
        self.ticks = 0
        self.reloads = 0
        self.running = True
        self.faults: dict[tuple[str, str], Fault] = {}
        self.driver: Callable[[Game], Input | None] | None = None  # A bot or a recording, in place of the player.
        self.recording: Recording | None = None
        self.timeline: Timeline | None = None  # The recent past, in a window.
        self.tools: Tools | None = None
        self.at_risk: Callable[[bool], None] = lambda risky: None  # Told as a start begins, and once it is over.
        self._watcher: Watcher | None = None
        self._bot: str | None = None
        self.console = Console(self)
        self._news = FaultNews(self)
        self._meter: Meter | None = None
        self._freezer = Freezer()
        self._warned: set[str] = set()
        self._risky_ticks = RISKY_TICKS
        self._stale = 0  # Buttons that are still down from the title screen or a question.
        self._suspend = False
        if trial and profile and named:
            profile.keep_point_first("trial")
        shell.in_a_copy = trial and profile is not None and not named
        self._install(self._load(), snapshot, profile.mods if profile else {}, scene)
        # A run that was saved halfway should wait for the player.
        self.resumed = scene is None and not self.game.is_home

    @property
    def ready(self) -> bool:
        """False while `advance` would block on a plugin's background work."""
        self.shell.waits = [wait for wait in self.shell.waits if not wait.work.done()]
        return not self.shell.waits

    @property
    def profile(self) -> Profile | None:
        return self.saving.profile

    @profile.setter
    def profile(self, profile: Profile | None) -> None:
        self.saving.use(profile, named=True)

    @property
    def game(self) -> Game:
        """The game on the screen."""
        return self.shell.lobby.game if self.shell.lobby else self.undo.game

    @game.setter
    def game(self, game: Game) -> None:
        self.undo = Undo(game, game.snapshot())
        self._news.announce()

    @property
    def played(self) -> Game:
        """The player's game. It is `game`, except that the title screen runs in a game of its own."""
        return self.undo.game

    def advance(self, given: Input) -> None:
        """One tick. `given` is the player's input, which a driver overrides."""
        shell = self.shell
        if shell.wishes:
            self._grant_wishes()  # They came from outside the game, so the timeline can go on through them.
        if shell.waits:
            shell.finish_waits()
        if shell.interrupted:
            self.running = False
        elif shell.interactive and self._ask(given):
            pass
        elif shell.lobby:
            shell.lobby.tick(given)
            self._after_tick()
        else:
            self._play(given)

    def snapshot(self) -> Snapshot:
        """The played game's state. Whatever a mod has spoilt in it is undone first."""
        snapshot = self.undo.whole()
        self._news.announce()
        return snapshot

    def measure(self, on: bool) -> Meter | None:
        """Start or stop timing the plugins' code."""
        self._meter = (self._meter or Meter()) if on else None
        self.build.guards.measure(self._meter)
        return self._meter

    def keep_history(self, *, rewindable: bool = False) -> Timeline:
        """Remember the recent past, so that a fault leaves a recording."""
        self.timeline = Timeline(self, TICKS_PER_SECOND if rewindable else AUTOSAVE_TICKS)
        self._news.keep_recordings()
        return self.timeline

    def freeze_heap(self) -> None:
        """Spare the frames a full garbage collection over the last load. It is cheap to call each frame."""
        if self.ready:
            self._freezer.freeze(self.reloads, self.game.scene)

    def show_title(self) -> None:
        """Set the game aside. No tick of the title screen reaches its state, its save or its recording."""
        shell = self.shell
        if shell.interactive and not shell.lobby and self.profile and shell.title_panel in self.build.panels:
            Lobby(self).enter()
            self._risky_ticks = min(self._risky_ticks, TICKS_PER_SECOND)

    def begin_trial(self) -> None:
        """Call it before any change to the game that is not play. Raises `Refusal` if the present cannot be kept."""
        self.saving.before_a_trial(self.ticks, self.save)

    def rescue(self, error: Exception) -> Crash:
        """Log an unexpected error, and save the last whole tick."""
        log.error("Unexpected error", exc_info=error, extra={"show": False})
        try:
            saved = self.save()
        except Exception:
            log.exception("The game could not be saved after it", extra={"show": False})
            saved = False
        return Crash(describe(error), saved)

    def save(self) -> bool:
        """Save now. Returns whether there is a profile to write, and raises `Refusal` if the disk does."""
        return self.saving.write(self.snapshot(), self.build.versions, wait=True)

    def poll(self) -> None:
        """Take in edited files, and news of a failed save."""
        self.running &= not self.shell.interrupted
        for failure in filter(None, (self.saving.failure(), *self._news.failures())):
            self._warn_once(failure)
        if self._watcher and (changed := self._watcher.settled()):
            core = [path for path in changed if path.is_relative_to(CORE) and "_bundled" not in path.parts]
            if core:
                self.shell.notify(self.game.text("core.restart_needed", file=core[0].name), warning=True)
            folders = mod_folders(self.build, self.selection)
            if any(path not in core and belongs_to_a_mod(path, folders) for path in changed):
                self.reload(edited=True)

    def use_bot(self, name: str) -> None:
        if name not in self.build.bots:
            raise WrongCall(f'There is no bot "{name}". {suggest(name, self.build.bots)}')
        self._bot = name
        mod, guard = name.rpartition(":")[0] or "core", self.build.guards.guard
        answer = guard(mod, f"{name}.start", self.build.bots[name].start)(self.game.seed)

        def checked(game: Game) -> tuple[Input | None]:
            given = answer(game) if answer else Input()
            return (None if given is None else checked_input(given),)

        guarded = guard(mod, name, checked)

        def drive(game: Game) -> Input | None:
            with game._read_only():
                given: Input | None = (guarded(game) or (Input(),))[0]
            return given

        self.driver = drive

    def record(self) -> None:
        start = self.snapshot()
        self.ticks = 0
        self.recording = self._blank_recording(start, self.build.guards.off)
        if self.timeline:
            self.timeline.restart()

    def watch(self) -> None:
        from threehearts.watch import Watcher  # Only --dev needs watchdog.

        user_folder("mods").mkdir(parents=True, exist_ok=True)
        self._watcher = Watcher([CORE, *mod_folders(self.build, self.selection)])

    def reload(self, *, edited: bool) -> bool:
        """Build the game anew beside the running one, and swap. If anything is wrong, the running one stays."""
        held = self.saving.held
        snapshot, mods, scene = held or (self.snapshot(), self.build.versions, None)
        try:
            with self._freezer.reloading(), tentatively():
                build = self._load()
                self.shell.mods = build.mods  # Even if refused: the mod screen shows errors and asks for consent.
                if edited and build.fingerprint == self.build.fingerprint and not self.shell.errors:
                    return True
                # Under --dev, a change of language must not drop a mod whose last edit is broken either.
                if (edited or self._watcher) and (errors := broken_by_edit(self.build, build)):
                    raise Refusal(*errors)
                if held:
                    self.shell.notices.clear()  # They told of what was lacking.
                self._install(build, snapshot, mods, scene, None if held else self.played)
        except Refusal as refusal:
            errors = str(refusal).split("\n")
            if errors != self.shell.errors:
                log.error("The change was not applied:", extra={"lines": errors})
            self.shell.errors = errors
            return False
        self.reloads += 1
        if self.shell.lobby:
            self.shell.lobby.carry_over()
        elif held:
            self._start_afresh()
        elif self.timeline:
            self.timeline.take_keyframe()  # By the new rules, an older one would not lead here.
        if edited:
            self.shell.errors = [str(error) for mod in build.mods if mod.status == "failed" for error in mod.errors]
            self.shell.notify(self.game.text("core.reloaded"))
            log.info("Reloaded at tick %d.", self.game.tick, extra={"show": True})
        else:
            self.shell.errors = []
        return True

    def close(self) -> None:
        """Save and let go of everything. Raises `Refusal` if the save fails."""
        if self._watcher:
            self._watcher.stop()
        try:
            self.save()
        finally:
            if self.profile:
                self.profile.release()
            self._news.close()

    def _ask(self, given: Input) -> bool:
        """Returns whether a question has taken this tick."""
        shell, was_open = self.shell, self.shell.question is not None
        if shell.question:
            shell.question.answer(given)
            self._stale = given.buttons
            self._grant_wishes()
        if not shell.question and shell.next_question:
            shell.question = shell.next_question(shell)
        return was_open or shell.question is not None

    def _play(self, given: Input) -> None:
        if self._stale or self._suspend:
            given = self._without_stale(given)
            given, self._suspend = given._replace(buttons=given.buttons | Button.SUSPEND.value * self._suspend), False
        if self.driver:
            driven = self.driver(self.game)
            if driven is None:
                self.running = False
                return
            given = driven
        if self.timeline:
            self.timeline.add(given)
        self._step(given)
        if self.ticks % AUTOSAVE_TICKS == 0:
            self.shell.save_soon()
        self._after_tick()
        if self.recording:
            self._checkpoint()
        if self.timeline:
            self.timeline.tend()
        if self.console.cues:
            self.console.run_again(self.console.cues.get(self.ticks, ()))

    def _without_stale(self, given: Input) -> Input:
        self._stale &= given.buttons
        return given._replace(buttons=given.buttons & ~self._stale)

    def _step(self, given: Input) -> None:
        guards = self.build.guards
        off = guards.off
        self.undo.do(partial(self.game.step, given))
        if self.recording:
            self.recording.add(given)
            if guards.off is not off:
                hung = {call: fault for call, fault in guards.off.items() if fault.hung and call not in off}
                self.recording.off += self._noted(hung, self.ticks)
        self.ticks += 1

    def _checkpoint(self) -> None:
        if self.recording and self.ticks and self.ticks % CHECKPOINT_TICKS == 0:
            self.recording.checkpoints[self.ticks] = self.snapshot().digest()

    def _blank_recording(self, start: Snapshot, off: Mapping[Call, Fault]) -> Recording:
        settings, mods = self.shell.settings.model_dump()["plugins"], self.build.versions
        return Recording(start=start, lang=self.shell.lang, settings=settings, mods=mods, off=self._noted(off, 0))

    def _noted(self, off: Mapping[Call, Fault], tick: int) -> list[SwitchedOff]:
        hashes = {mod.id: mod.code_hash for mod in self.build.mods} if off else {}
        return [
            SwitchedOff(tick=tick, call=call, mod=fault.mod, message=fault.message, code=hashes.get(fault.mod, ""))
            for call, fault in off.items()
        ]

    def _after_tick(self) -> None:
        for notice in self.shell.notices:
            notice.age += 1
        self._risky_ticks -= 1
        if self._risky_ticks == 0:
            self.at_risk(False)
        if self.build.guards.news:
            self._news.announce()
        if self.shell.wishes:
            beyond_state = self.shell.wishes != {"save"}
            self._grant_wishes()
            if self.timeline and beyond_state:
                self.timeline.restart()  # Settings and profiles cannot be wound back.

    def _take_a_risk(self) -> None:
        self._risky_ticks = TICKS_PER_SECOND if self.shell.lobby else RISKY_TICKS
        self.at_risk(True)

    def _start_afresh(self) -> None:
        """The game is another than the one whose past was kept."""
        if self.recording:
            if self.recording.inputs:
                self.shell.notify("The profile or the settings changed, so the recording starts again.", warning=True)
            self.record()
        elif self.timeline:
            self.timeline.restart()

    def _load(self) -> Build:
        return load(self.selection, self.shell.settings, self.shell.lang)

    def _install(
        self,
        build: Build,
        snapshot: Snapshot,
        saved_with: Mapping[str, str],
        scene: str | None = None,
        previous: Game | None = None,
    ) -> None:
        shell = self.shell
        for warning in skip_warnings(build):
            self._warn_once(warning)
        absent = absences(saved_with, build)
        game = resume(build, shell, snapshot, scene, previous, absent)
        self.build, self.saving.held, shell.absent = build, None, []
        self.game = game
        build.guards.measure(self._meter)
        shell.mods, shell.settings_pages, shell.languages = build.mods, build.settings_pages, build.locale.languages()
        just_switched_off = previous and not shell.lobby and all(one.status == "off" for one in absent)
        if absent and self.saving.writes and not just_switched_off:
            if shell.interactive and shell.next_question:
                self.saving.held, shell.absent = Held(snapshot, saved_with, scene), absent
            else:
                lacking = ", ".join(map(str, absent))
                self._warn_once(f"Since the last save, {lacking}. What it kept is safe, and a restore point is made.")
        if self._bot and self._bot in build.bots:
            self.use_bot(self._bot)

    def _grant_wishes(self) -> None:
        shell = self.shell
        if not shell.wishes:
            return
        # Even with no profile: no fault is undone across a wish, and every machine checks the state at the same ticks.
        snapshot = self.snapshot()
        wishes, shell.wishes = shell.wishes, set()
        if "settings" in wishes and shell.interactive:
            try:
                shell.settings.save()
            except Refusal as refusal:
                self._warn_once(str(refusal))
        if "go_on" in wishes:
            self.saving.held, shell.absent = None, []
        if "save" in wishes:
            self.saving.write(snapshot, self.build.versions)
            if self.timeline and not shell.lobby:
                self.timeline.offer(snapshot)
        if "all_mods" in wishes:
            self.selection = replace(self.selection, builtins_only=False)
        if "reload" in wishes:
            self._take_a_risk()
            self.reload(edited=False)
        if "title" in wishes:
            self.show_title()
        if "play" in wishes and shell.lobby:
            shell.lobby.leave()
            self._take_a_risk()
        if "quit" in wishes and not self.driver:
            self.running = False

    def _warn_once(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            self.shell.notify(text, warning=True)
