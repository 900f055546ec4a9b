"""Loads the game as a change would leave it, to find what only a load can. This runs the mods' code."""

import multiprocessing
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from threehearts import Mod, Settings
from threehearts.tooling import Selection, build, discover, open_mod
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.words import Line

_MOST_ERRORS = 20


@dataclass(frozen=True)
class Trial:
    selection: Selection
    before: str  # The settings, as JSON.
    after: str
    profile: str
    staged: list[Path]  # Those of the new mods that will be on.
    expected: list[str]  # The mods that must load.
    waiting: list[str]  # Those that may lack what they require.

    def run(self) -> list[Line]:
        """What would be wrong."""
        with redirect_stdout(sys.stderr):
            failed = [mod for mod in self._load(self.after, self.staged) if mod.status == "failed"]
            if any(mod.id not in self.expected for mod in failed):
                worked = {mod.id for mod in self._load(self.before, []) if mod.loaded}
                failed = [mod for mod in failed if mod.id in worked or mod.id in self.expected]
        lines = []
        for mod in failed:
            if mod.id not in self.waiting:
                lines.append(Line("trial.failed" if mod.id in self.expected else "trial.broken", mod=mod.id))
                lines += [Line("verbatim", text=error) for error in mod.errors[:_MOST_ERRORS]]
        return lines

    def run_apart(self, progress: Progress) -> list[Line]:
        """In a process of its own, since a load would stall a running game and replace its mods' modules."""
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        with ours:
            with theirs:
                process = context.Process(target=self._answer, args=(theirs,), daemon=True)
                process.start()
            try:
                while not ours.poll(0.05):
                    progress.advance(0)
                lines: list[Line] = ours.recv()
            except (EOFError, BrokenPipeError):
                return [Line("trial.crashed")]
            finally:
                process.kill()
                process.join()
        return lines

    def _answer(self, connection: Connection) -> None:
        connection.send(self.run())

    def _load(self, stored: str, staged: list[Path]) -> list[Mod]:
        settings = Settings.model_validate_json(stored)
        settings.use_mods_of(self.profile)
        mods = [*discover(self.selection, settings), *(open_mod(place, "player") for place in staged)]
        return build(list({mod.id: mod for mod in mods}.values()), settings.preferred_order, "en", settings).mods
