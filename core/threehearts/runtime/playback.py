"""Plays a recording back."""

import copy
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace

from threehearts.loading.discover import Selection
from threehearts.runtime.recording import Inputs, Recording
from threehearts.runtime.session import Session
from threehearts.sim.game import Game
from threehearts.sim.guards import Fault
from threehearts.sim.shell import Shell


class Playback:
    """A session that takes its input from a recording. Call `session.advance` until it is no longer `running`."""

    def __init__(self, recording: Recording, selection: Selection, shell: Shell, *, exactly: bool = True) -> None:
        """Unless `selection.only` says otherwise, the recorded mods are loaded.

        With `exactly`, digests are compared, and calls are switched off where the recording says that they were.
        """
        shell.lang, shell.settings.plugins = recording.lang, copy.deepcopy(recording.settings)
        shell.settings.switch_mods({}, list(recording.mods))
        only = tuple(recording.mods) if selection.only is None else selection.only
        as_it_stood = exactly and recording.mid_run  # Its start has met `on_load` already.
        with shell.muted() if as_it_stood else nullcontext():
            session = Session(replace(selection, only=only), shell, recording.start)
        self.session = session
        """The session that plays it."""
        self.first_difference: int | None = None
        """The first checkpoint at which the game was not as recorded."""
        self._recording, self._exactly = recording, exactly
        self._same_mods = recording.mods.items() <= session.build.versions.items()
        start = recording.start
        fits = session.game.has_scene(start.scene) and all(map(session.game.has_panel, start.panels))
        if as_it_stood and self._same_mods and fits:
            session.build._rules.guards.news.clear()
            session.build._rules.guards.set_off({})
            session.game = Game(session.build._rules, shell, start)
        ticks = self._ticks()
        session.driver = lambda game: next(ticks, None)

    def _ticks(self) -> Iterator[Inputs]:
        recording, live = self._recording, self.session.live
        hashes = {mod.id: mod.code_hash for mod in live.build.mods}
        off = [one for one in recording.off if self._exactly and self._same_mods and hashes.get(one.mod) == one.code]
        ticks = recording._each_tick(live.build._registry.old_buttons)
        while True:
            self._between_ticks()
            for one in (one for one in off if one.tick == live.ticks):
                live._undo.switch_off(one.call, Fault(one.mod, one.call.hook, one.message))
            if (inputs := next(ticks, None)) is None:
                return
            yield inputs

    def _between_ticks(self) -> None:
        live = self.session.live
        for line in self._recording.commands.get(live.ticks, ()):
            self.session.console.run_again(line)
        expected = self._recording.checkpoints.get(live.ticks)
        if expected and self._exactly and self.first_difference is None and expected != live.snapshot().digest():
            self.first_difference = live.ticks
