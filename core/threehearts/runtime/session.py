"""One sitting: the order of what goes on round each tick."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Self

from threehearts.extensions import Console, Tools
from threehearts.loading.build import Build, load
from threehearts.loading.discover import Selection
from threehearts.problems import Refusal, WrongCall, describe, suggest
from threehearts.runtime.crashes import Crash, log_path
from threehearts.runtime.live import LiveGame
from threehearts.runtime.recorder import Recorder
from threehearts.runtime.recording import Inputs, Recording
from threehearts.runtime.reloading import Reloader
from threehearts.runtime.saves import Profile
from threehearts.runtime.saving import Saving
from threehearts.runtime.title import TitleScreen
from threehearts.sim.game import Game
from threehearts.sim.guards import Fault
from threehearts.sim.inputs import Button, Input, checked_input
from threehearts.sim.shell import NO_WISH, Shell, Wish
from threehearts.sim.snapshot import Snapshot
from threehearts.units import TICKS_PER_SECOND

log = logging.getLogger("threehearts")

AUTOSAVE_TICKS = 30 * TICKS_PER_SECOND
RISKY_TICKS = 10 * TICKS_PER_SECOND  # A game that dies so soon after it began may do so every time.


class Session:
    """One sitting. A display reads `game`, and calls `advance` for each tick and `poll` for each frame."""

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
        self._began = time.time()
        self._selection, self._saving = selection, Saving(shell, profile, named=named, trial=trial)
        self.shell = shell
        """Messages, sounds, settings and wishes."""
        self.live = LiveGame(shell, self._saving)
        """The game that is being played, for tools that follow or change it."""
        self.running = True
        """False once the player has quit, or a bot or a recording has come to its end."""
        self.tools: Tools | None = None
        """The developer tools, under `--dev`."""
        self.driver: Callable[[Game], Input | Inputs | None] | None = None
        """Gives each tick's input in place of the players, as a bot or a recording does. None from it ends the run."""
        self._reloader = Reloader(self.live, self._load)
        self._title: TitleScreen | None = None
        self._recorder: Recorder | None = None
        self._console: Console | None = None
        self._bot: str | None = None
        self._at_risk: Callable[[bool], None] = lambda risky: None  # Told as a start begins, and once it is over.
        self._risky_ticks = RISKY_TICKS
        self._stale = 0  # Buttons that are still down from the title screen or a question.
        self._pending = 0  # Buttons that leaving the title screen presses, on the next tick.
        shell.provide(Selection, replace(selection, safe_mode=False))  # For screens that plan a change of mods.
        if profile:
            shell.settings.use_mods_of(profile.name)
        self.live._install(self._reloader.load(), snapshot, profile.mods if profile else {}, scene)

    @property
    def game(self) -> Game:
        """The game on the screen. The title screen has one of its own."""
        return self._title.game if self._title else self.live.game

    @game.setter
    def game(self, game: Game) -> None:
        self.live._adopt(game)

    @property
    def build(self) -> Build:
        """The load that is running."""
        return self.live.build

    @property
    def ticks(self) -> int:
        """How many ticks it has played."""
        return self.live.ticks

    @property
    def faults(self) -> dict[tuple[str, str], Fault]:
        """The last fault of each mod in each hook."""
        return self.live.faults

    @property
    def ready(self) -> bool:
        """False while `advance` would block on a plugin's background work."""
        self.shell.waits = [wait for wait in self.shell.waits if not wait.work.done()]
        return not self.shell.waits

    @property
    def ending(self) -> bool:
        """Whether the system or Ctrl+C has told the game to end."""
        return bool(self.shell._signal)

    @property
    def console(self) -> Console:
        """Runs console commands. Raises `Refusal` if no loaded plugin has a console."""
        if self._console is None:
            if self.build._registry.console is None:
                raise Refusal('Console commands need the "devtools" plugin, which is not loaded.')
            self._console = self.build._registry.console(self)
        return self._console

    def advance(self, given: Input, *others: Input) -> None:
        """One tick, with each player's input. A bot or a recording overrides it."""
        shell = self.shell
        self._grant_wishes()  # These came from outside the game.
        shell._finish_waits()
        if shell._signal:
            self.running = False
        elif shell.interactive and self._ask(given):
            pass
        elif self._title:
            self._title.tick(self._without_stale(given))
            self._after_tick()
            if self._pending == Button.BEGIN:  # At once, so that no frame is drawn of a game that has not begun.
                self._play(given, others)
        else:
            self._play(given, others)

    def poll(self) -> None:
        """Call it once a frame. It takes in edited files, and news of a save that failed."""
        self.running &= not self.ending
        if failure := self._saving.failure():
            self.live._warn_once(failure)
        if self._reloader.has_edits(self._selection):
            self.reload(edited=True)

    def freeze_heap(self) -> None:
        """Spare the frames a full garbage collection over the last load. It is cheap to call each frame."""
        if self.ready:
            self._reloader.freezer.freeze(self.live.loads, self.game.scene)

    def use_bot(self, name: str) -> Self:
        """Let a bot give the first player's input from now on."""
        if name not in self.build.bots:
            raise WrongCall(f'There is no bot "{name}". {suggest(name, self.build.bots)}')
        self._bot = name
        mod, guards = name.rpartition(":")[0] or "core", self.build._rules.guards
        answer = guards.guard(mod, f"{name}.start", self.build.bots[name].start)(self.game.seed)

        def checked(game: Game) -> Inputs:
            given = answer(game) if answer else Input()
            return () if given is None else (checked_input(given),)

        guarded = guards.guard(mod, name, checked)

        def drive(game: Game) -> Input | None:
            guards.reading = True  # As `game.reading` does, at a fraction of the cost.
            try:
                inputs: Inputs | None = guarded(game)
            finally:
                guards.reading = False
            return Input() if inputs is None else inputs[0] if inputs else None

        self.driver = drive
        return self

    def record(self) -> None:
        """Start a recording here. `ticks` counts from it."""
        if self._recorder:
            self._recorder.start()
        else:
            self._recorder = Recorder(self.live)
            self.live.observers.append(self._recorder)

    def stop_recording(self) -> None:
        """End the recording, with a last checkpoint."""
        if self._recorder:
            self._recorder.close()
            self.live.observers.remove(self._recorder)
            self._recorder = None

    @property
    def recording(self) -> Recording | None:
        """What has been played since `record`."""
        return self._recorder.recording if self._recorder else None

    def watch(self) -> None:
        """Let `poll` reload whatever has been edited since the game began to load, and all later edits."""
        self._reloader.watch(self._selection, self._began)

    def reload(self, *, edited: bool) -> bool:
        """Load the game anew, and return False if that was refused. An `edited` mod that is broken refuses it."""
        afresh, errors = self._saving.held is not None, self.shell.load.errors
        if not self._reloader.reload(edited=edited, by_choice=not self._title):
            if not self.shell.load.absent:  # Nobody will be asked, so a profile just taken up must not stay unsaved.
                self._saving.held = None
            return self.shell.load.errors is errors
        self._meet_new_build(afresh=afresh)
        return True

    def save(self) -> bool:
        """Save now. Returns whether there is a profile to write, and raises `Refusal` if the disk does."""
        return self.live._save()

    def rescue(self, error: Exception) -> Crash:
        """For a display that has met an unexpected error: log it, and save the last whole tick."""
        log.error("Unexpected error", exc_info=error, extra={"show": False})
        try:
            saved = self.save()
        except Exception:
            log.exception("The game could not be saved after it", extra={"show": False})
            saved = False
        return Crash(describe(error), saved)

    def close(self) -> None:
        """Save and let go of everything. Raises `Refusal` if the save fails."""
        self._reloader.stop()
        try:
            self.save()
        finally:
            self._saving.release()
            for observer in self.live.observers:
                observer.close()

    def _load(self) -> Build:
        self.shell.settings.follow_stored_mods()
        return load(self._selection, self.shell.settings, self.shell._wanted_lang)

    def _meet_new_build(self, *, afresh: bool) -> None:
        if self._bot in self.build.bots:
            self.use_bot(str(self._bot))
        if self._title:
            self._title.carry_over()
        elif afresh:
            self._start_afresh()
        else:
            for observer in self.live.observers:
                observer.reloaded()

    def _follow_settings(self) -> None:
        """Patches that read a changed setting are applied anew. A value with which a mod fails is taken back."""
        shell, afresh, errors = self.shell, self._saving.held is not None, self.shell.load.errors
        if not self.build._is_outdated(shell.settings):
            return
        if self._reloader.reload(edited=False, by_choice=False, for_settings=True):
            self._meet_new_build(afresh=afresh)
        else:
            for id, value in self.build._chosen.items():
                shell.settings._hold(id, value)
            shell.load.mods, shell.load.errors = self.build.mods, errors
            shell.notify(self.game.text("core.setting_refused", log=log_path()), warning=True)
            self.live.snapshot()  # So that undoing a fault does not bring the value back.
        self.live._part()

    def _ask(self, given: Input) -> bool:
        """Returns whether a question has taken this tick."""
        shell, was_open = self.shell, self.shell.question is not None
        if shell.question:
            shell.question.answer(given)
            self._stale = given.buttons
            self._grant_wishes()
        if not shell.question and self.build._registry.questions:
            shell.question = self.build._registry.questions(shell)
        return was_open or shell.question is not None

    def _play(self, given: Input, others: Inputs) -> None:
        if self._stale or self._pending:
            given = self._without_stale(given)
            given, self._pending = given._replace(buttons=given.buttons | self._pending), 0
        inputs = self.driver(self.game) if self.driver else (given, *others)
        if inputs is None:
            self.running = False
            return
        self.live._step((inputs,) if isinstance(inputs, Input) else inputs)
        if self.ticks % AUTOSAVE_TICKS == 0:
            self.shell.save_soon()
        self._after_tick()
        self.live._end_tick()

    def _without_stale(self, given: Input) -> Input:
        self._stale &= given.buttons
        return given._replace(buttons=given.buttons & ~self._stale)

    def _after_tick(self) -> None:
        for notice in self.shell.notices:
            notice.age += 1
        self._risky_ticks -= 1
        if self._risky_ticks == 0:
            self._at_risk(False)
        if self._grant_wishes() not in (NO_WISH, Wish.SAVE):
            self.live._part()  # Settings and profiles cannot be wound back.

    def _grant_wishes(self) -> Wish:
        shell, live = self.shell, self.live
        if shell._wishes is NO_WISH:
            return NO_WISH
        # Even with no profile: no fault is undone across a wish, and every machine checks the state at the same ticks.
        moment = live.moment()
        wishes, shell._wishes = shell._wishes, NO_WISH
        if Wish.STORE_SETTINGS in wishes and Wish.RELOAD not in wishes:
            self._follow_settings()
        if Wish.STORE_SETTINGS in wishes and shell.interactive:
            try:
                shell.settings.save()
            except Refusal as refusal:
                live._warn_once(str(refusal))
        if Wish.GO_ON_WITHOUT in wishes:
            self._saving.held, shell.load.absent = None, []
        if Wish.SAVE in wishes:
            self._saving.write(moment.snapshot, self.build.versions)
            for observer in live.observers:
                observer.saved(moment)
        if Wish.LEAVE_SAFE_MODE in wishes:
            self._selection = replace(self._selection, safe_mode=False)
        if wishes & (Wish.RELOAD | Wish.LEAVE_SAFE_MODE):
            self._take_a_risk()
            self.reload(edited=False)
        if Wish.SHOW_TITLE in wishes:
            self._show_title()
        if Wish.LEAVE_TITLE in wishes and self._title:
            self._leave_title(self._title)
        if Wish.QUIT in wishes and not self.driver:
            self.running = False
        return wishes

    def _show_title(self) -> None:
        if self.shell.interactive and not self._title and self._saving.profile and self.build._registry.title:
            self._title = TitleScreen(self.live)
            self._risky_ticks = min(self._risky_ticks, TICKS_PER_SECOND)

    def _leave_title(self, title: TitleScreen) -> None:
        self._title, self._stale, game = None, title.game.input.buttons, self.live.game
        self._pending = Button.BEGIN * (game.tick == 0) if game.is_home else Button.SUSPEND
        if title.leave() or (self.recording and not self.recording.inputs):
            self._start_afresh()
        self._take_a_risk()

    def _take_a_risk(self) -> None:
        self._risky_ticks = TICKS_PER_SECOND if self._title else RISKY_TICKS
        self._at_risk(True)

    def _start_afresh(self) -> None:
        """The game is another than the one whose past was kept."""
        if self.recording and self.recording.inputs:
            self.shell.notify("The profile or the settings changed, so the recording starts again.", warning=True)
        if self.recording:
            self.record()
        else:
            self.live._part()
