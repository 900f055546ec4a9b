"""The game that is being played, and every way in which it changes: a tick, a command, a load and going back."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from threehearts.loading.build import Build
from threehearts.problems import Refusal
from threehearts.runtime.crashes import log_path
from threehearts.runtime.recording import Inputs, Recording, SwitchedOff
from threehearts.runtime.saving import Held, Saving
from threehearts.sim.game import Game
from threehearts.sim.guards import Call, Fault
from threehearts.sim.meter import Meter
from threehearts.sim.resuming import resume
from threehearts.sim.shell import Shell
from threehearts.sim.snapshot import Snapshot
from threehearts.sim.undo import Undo
from threehearts.sim.waiting import absences

log = logging.getLogger("threehearts")

T = TypeVar("T")


@dataclass(frozen=True)
class Moment:
    """A point of the past that `LiveGame.go_back` can return to."""

    tick: int
    """How many ticks the session had played."""
    commands: int
    """How many console lines had been run since that tick."""
    load: int
    """How many reloads there had been."""
    snapshot: Snapshot
    """The state."""
    _off: dict[Call, Fault]


class Observer:
    """Follows a `LiveGame`. Add one to `observers`, and override what you need."""

    def before_tick(self, inputs: Inputs) -> None:
        """A tick is about to be played with these inputs."""

    def after_tick(self) -> None:
        """It has been played, and its wishes have been granted."""

    def before_command(self, line: str) -> None:
        """A console line is about to change the game."""

    def after_command(self) -> None:
        """It has."""

    def went_back(self, moment: Moment) -> None:
        """The game has returned to a moment."""

    def parted(self) -> None:
        """The past can no longer be played into the present, as after a change of settings."""

    def reloaded(self) -> None:
        """The rules have changed."""

    def saved(self, moment: Moment) -> None:
        """The game was saved, or would have been if it had a profile."""

    def faulted(self, fault: Fault) -> None:
        """A fault has been undone."""

    def close(self) -> None:
        """The session is ending."""


class LiveGame:
    """`session.live`. Whatever changes the game goes through it, so that a fault can be undone."""

    build: Build
    """The load that is running."""
    _undo: Undo

    def __init__(self, shell: Shell, saving: Saving) -> None:
        self._shell, self._saving = shell, saving
        self._commands = 0
        self._meter: Meter | None = None
        self._warned: set[str] = set()
        self.ticks = 0
        """How many ticks the session has played, or the recording if there is one."""
        self.loads = 0
        """How many reloads there have been."""
        self.faults: dict[tuple[str, str], Fault] = {}
        """The last fault of each mod in each hook."""
        self.observers: list[Observer] = []
        """Those who follow it."""

    @property
    def game(self) -> Game:
        """The player's game, also while the title screen shows."""
        return self._undo.game

    def snapshot(self) -> Snapshot:
        """The present state. Whatever a mod has spoilt in it is undone first."""
        snapshot = self._undo.whole()
        self._announce()
        return snapshot

    def moment(self) -> Moment:
        """The present, to come back to."""
        snapshot = self.snapshot()
        return Moment(self.ticks, self._commands, self.loads, snapshot, self.build._rules.guards.off)

    def begin_trial(self) -> None:
        """Call it before any change that is not play. It protects the profile, or raises `Refusal` if it cannot."""
        self._saving.before_a_trial(self.ticks, self._save)

    def command(self, line: str, change: Callable[[], T]) -> T:
        """Make the change that a console line stands for. It is recorded even if it raises `Refusal` halfway."""
        answers: list[T | Refusal] = []

        def move() -> None:
            try:
                answers.append(change())
            except Refusal as refusal:
                answers.append(refusal)
            self.game._change_scene()

        for observer in self.observers:
            observer.before_command(line)
        self._undo.do(move)
        self._commands += 1
        for observer in self.observers:
            observer.after_command()
        self._announce()
        if isinstance(answer := answers[-1], Refusal):
            raise answer
        return answer

    def play_again(self, inputs: Inputs) -> None:
        """Play a tick whose input is already known. It saves nothing, and no other wish of it is granted."""
        wishes = self._shell._wishes
        self._shell._finish_waits()
        self._step(inputs)
        self._shell._wishes = wishes
        self._end_tick()

    def go_back(self, moment: Moment) -> Moment:
        """Return to a moment. One from before a reload meets the new rules, and is returned as it then is."""
        shell, rules = self._shell, self.build._rules
        shell._finish_waits()
        self._undo.settle()
        self.ticks, self._commands = moment.tick, moment.commands
        rules.guards.set_off(moment._off if moment.load == self.loads else {})
        if moment.load == self.loads:
            self._undo = Undo(Game(rules, shell, moment.snapshot), moment.snapshot)
        else:
            self._adopt(resume(rules, shell, moment.snapshot))
            shell._finish_waits()
            moment = self.moment()
        for observer in self.observers:
            observer.went_back(moment)
        return moment

    def recording_from(self, moment: Moment) -> Recording:
        """A recording that starts at a moment, and has no ticks yet."""
        settings, off = self._shell.settings.model_dump()["plugins"], self._noted(moment._off, 0)
        return Recording(
            start=moment.snapshot, lang=self._shell.lang, settings=settings, mods=self.build.versions, off=off
        )

    def measure(self, on: bool) -> Meter | None:
        """Start or stop timing the plugins' code."""
        self._meter = (self._meter or Meter()) if on else None
        self.build._rules.guards.measure(self._meter)
        return self._meter

    # For the session.

    def _stop_if_unseen(self) -> None:
        """A scene that cannot be drawn must not go on round a player who is blind to it."""
        scene, guards = self.game.scene, self.build._rules.guards
        self._undo.settle()
        blind = next((call for call in guards.hidden if call.hook == f"{scene}.draw"), None)
        if blind and not self.game.is_stuck:
            fault = Fault(blind.mod, f"{scene}.tick", "it is stopped, since it cannot be drawn", elusive=True)
            self._undo.switch_off(Call(blind.mod, fault.hook), fault)

    def _step(self, inputs: Inputs) -> None:
        if self._shell.interactive and self.build._rules.guards.hidden:
            self._stop_if_unseen()
        for observer in self.observers:
            observer.before_tick(inputs)
        self._undo.do(partial(self._undo.game.step, *inputs))
        self.ticks, self._commands = self.ticks + 1, 0
        if self.build._rules.guards.news:
            self._announce()

    def _end_tick(self) -> None:
        for observer in self.observers:
            observer.after_tick()

    def _part(self) -> None:
        self._commands = 0
        for observer in self.observers:
            observer.parted()

    def _save(self) -> bool:
        return self._saving.write(self.snapshot(), self.build.versions, wait=True)

    def _install(
        self,
        build: Build,
        snapshot: Snapshot,
        saved_with: Mapping[str, str],
        scene: str | None = None,
        *,
        previous: Game | None = None,
        by_choice: bool = False,
    ) -> None:
        """With `by_choice`, a mod that is now switched off was switched off by the player, who is not asked again."""
        shell, saving, absent = self._shell, self._saving, absences(saved_with, build.mods)
        _refuse_if_unplayable(build, scene or snapshot.scene)
        game = resume(build._rules, shell, snapshot, scene, previous, absent)
        self.build, saving.held = build, None
        self._adopt(game)
        self.measure(self._meter is not None)
        shell.load.mods, shell.load.absent = build.mods, []
        shell.load.settings_pages, shell.load.languages = build._registry.settings_pages, build._locale.languages()
        shell._lang_match, shell.lang = (shell._wanted_lang, build._locale.lang), build._locale.lang
        if absent and saving.writes and not (by_choice and all(one.status == "off" for one in absent)):
            if shell.interactive and build._registry.questions:
                saving.held, shell.load.absent = Held(snapshot, saved_with, scene), absent
            else:
                lacking = ", ".join(map(str, absent))
                self._warn_once(f"Since the last save, {lacking}. What it kept is safe, and a restore point is made.")

    def _adopt(self, game: Game) -> None:
        self._undo = Undo(game, game.snapshot())
        self._announce()

    def _announce(self) -> None:
        """Tell the player of each fault once."""
        shell, guards = self._shell, self.build._rules.guards
        if shell._muted:
            return
        news, guards.news = guards.news, []
        for fault in news:
            if self.faults.get((fault.mod, fault.hook)) != fault:
                self.faults[fault.mod, fault.hook] = fault
                shell.notify(fault._told_in(self.build.game.id if self.build.game else ""), warning=True)
                if fault.trace:
                    log.warning("Its traceback:", extra={"lines": fault.trace.splitlines()})
                if shell.interactive:
                    shell.notify(self.game.text("core.undone", mod=fault.mod, log=log_path()))
                self._saving.after_a_fault()
            for observer in self.observers:
                observer.faulted(fault)

    def _noted(self, off: Mapping[Call, Fault], tick: int) -> list[SwitchedOff]:
        hashes = {mod.id: mod.code_hash for mod in self.build.mods} if off else {}
        return [
            SwitchedOff(tick=tick, call=call, mod=fault.mod, message=fault.message, code=hashes.get(fault.mod, ""))
            for call, fault in off.items()
        ]

    def _warn_once(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            self._shell.notify(text, warning=True)


def _refuse_if_unplayable(build: Build, scene: str) -> None:
    game = build.game
    if game and game.origin == "game" and game.status == "failed":
        raise Refusal("The game cannot be loaded:", *game.errors)
    if scene not in build.scenes and not build._rules.home:
        reasons = [f"  {mod.id}: {mod.reason}" for mod in build.mods if not mod.loaded and mod.is_part_of_game]
        raise Refusal("No loaded plugin has a scene to start in.", *reasons)
