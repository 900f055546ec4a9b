"""replay."""

import argparse
from pathlib import Path

from threehearts.cli.running import display_of, report
from threehearts.extensions import Subcommand
from threehearts.runtime.invocation import Invocation
from threehearts.runtime.leaving import leaving_on_signals
from threehearts.runtime.playback import Playback
from threehearts.runtime.recording import read_recording
from threehearts.sim.inputs import Input
from threehearts.terminal import complain


def _arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--show", action="store_true", help="watch it in a window")
    parser.add_argument("--yes", action="store_true", help="agree to run its mods that you have switched off")


def replay(call: Invocation) -> int:
    recording = read_recording(call.args.file)
    call.agree_to_mods_of(recording, agreed=call.args.yes)
    playback = Playback(recording, call.selection, call.open_shell())
    session, outcome = playback.session, "ticks"
    for id, version in recording.mods.items():
        if (loaded := session.build.versions.get(id)) != version:
            now = f"version {loaded} is loaded" if loaded else "it is not loaded; --mods or --game can add it"
            complain(f'The recording was made with "{id}" {version}, but {now}.')
    if recording.format == 1:
        complain("Version 0.1.0 made this recording under other rules. It is played unchecked, and may go astray.")
    with leaving_on_signals(session.shell):
        if call.args.show:
            display_of(session).run(session)
        while session.running and not call.args.show:
            session.advance(Input())
            outcome = session.game.outcome or outcome
        session.close()
    if (differs := playback.first_difference) is not None:
        matched = max((tick for tick in recording.checkpoints if tick < differs), default=0)
        complain(f"The replay first differs at the checkpoint of tick {differs}. It still matched at tick {matched}.")
    elif session.ticks in recording.checkpoints and session.ticks == max(recording.checkpoints):
        outcome = recording.outcome
    return report(session, outcome) or int(differs is not None)


COMMANDS = [Subcommand("replay", replay, "Play a recording back and check that it matches", _arguments)]
