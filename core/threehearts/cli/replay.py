"""replay."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from threehearts.cli.common import Commands, agree_to_recorded_mods, command, complain, open_shell, selection_of
from threehearts.cli.running import display_of, report
from threehearts.game import Game
from threehearts.guards import Fault
from threehearts.inputs import Input
from threehearts.leaving import leaving_on_signals
from threehearts.recording import Recording, read_recording
from threehearts.session import Session


def add_commands(commands: Commands) -> None:
    parser = command(commands, "replay", replay, "Play a recording back and check that it matches")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--show", action="store_true", help="watch it in a window")
    parser.add_argument("--yes", action="store_true", help="agree to run its mods that you have switched off")


def replay(args: argparse.Namespace) -> int:
    recording = read_recording(args.file)
    shell = open_shell(args)
    agree_to_recorded_mods(args, shell.settings, recording)
    shell.lang, shell.settings.plugins = recording.lang, recording.settings
    shell.settings.mod_order = list(recording.mods)
    session = Session(replace(selection_of(args), only=tuple(recording.mods)), shell, recording.start)
    loaded = session.build.versions
    for id, version in recording.mods.items():
        if loaded.get(id) != version:
            now = f"version {loaded[id]} is loaded" if id in loaded else "it is not loaded; --mods can add it"
            complain(f'The recording was made with "{id}" {version}, but {now}.')
    if recording.mid_run and loaded == recording.mods:  # As it stood, with nothing that on_load fitted.
        session.game = Game(session.build, shell, recording.start)
    session.console.cue(recording.commands)
    differences: list[int] = []
    inputs = _checked_inputs(recording, session, differences)
    session.driver = lambda game: next(inputs, None)
    with leaving_on_signals(shell):
        if args.show:
            display_of(session).run(session)
        while session.running and not args.show:
            session.advance(Input())
        session.close()
    if differences:
        matched = max((tick for tick in recording.checkpoints if tick < differences[0]), default=0)
        complain(
            f"The replay first differs at the checkpoint of tick {differences[0]}. It still matched at tick {matched}."
        )
    whole = session.ticks == sum(count for count, _ in recording.inputs) and not differences
    return report(session, recording.outcome if whole else session.game.outcome or "ticks") or int(bool(differences))


def _checked_inputs(recording: Recording, session: Session, differences: list[int]) -> Iterator[Input]:
    hashes = {mod.id: mod.code_hash for mod in session.build.mods}
    same_mods = session.build.versions == recording.mods
    off = [one for one in recording.off if same_mods and hashes.get(one.mod) == one.code]
    for given in recording.each_input():
        for one in off:
            if one.tick == session.ticks:
                session.undo.switch_off(one.call, Fault(one.mod, one.call.hook, one.message))
        yield given
        expected = recording.checkpoints.get(session.ticks)
        if expected and not differences and expected != session.snapshot().digest():
            differences.append(session.ticks)
