"""play and sim."""

import argparse
import json
import logging
import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from threehearts.cli.events import EventFile
from threehearts.cli.logs import logging_to_file
from threehearts.extensions import Display, Subcommand
from threehearts.hangs import ending_if_stuck
from threehearts.loading.discover import Selection, discover
from threehearts.paths import is_inside, program_name, user_folder
from threehearts.problems import Refusal, WrongCall
from threehearts.runtime.invocation import Invocation
from threehearts.runtime.leaving import leaving_on_signals
from threehearts.runtime.saves import Profile, profile_names
from threehearts.runtime.session import Session
from threehearts.sim.inputs import Input
from threehearts.sim.settings import DEFAULT_PROFILE
from threehearts.sim.shell import Shell
from threehearts.sim.snapshot import Snapshot
from threehearts.units import TICKS_PER_SECOND

log = logging.getLogger("threehearts")

_SIGNALLED = 128  # A shell gives a program that a signal ended this status, plus the signal's number.
DEFAULT_TICKS = 4 * 60 * 60 * TICKS_PER_SECOND  # Four hours of play, so that a stuck bot ends.


def _shared_arguments(parser: argparse.ArgumentParser, profile: str, dev: str) -> None:
    parser.add_argument("--scene", metavar="ID", help="try this scene")
    parser.add_argument("--seed", type=int, metavar="N", help="seed for all random choices")
    parser.add_argument("--profile", metavar="NAME", help=f"the save to use (default: {profile})")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a recording for replay")
    parser.add_argument("--dev", action="store_true", help=f"load edits to data and code while running{dev}")


def _play_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bot", metavar="NAME", help="watch a bot play")
    _shared_arguments(parser, f'the last one chosen, or "{DEFAULT_PROFILE}"; a bot plays unsaved', "; F1 for tools")


def _sim_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bot", required=True, metavar="NAME", help="idle, random, or one of the game's")
    _shared_arguments(parser, "a fresh one, unsaved", "")
    parser.add_argument("--ticks", type=_count, metavar="N", help="stop after N ticks, 60 a second")
    parser.add_argument("--events", type=Path, metavar="FILE", help="write each event as a line of JSON")
    parser.add_argument("--screenshot", type=Path, metavar="FILE", help="write the last frame as a PNG")


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def _spare_the_saves(*outputs: Path | None) -> None:
    for path in filter(None, outputs):
        if any(is_inside(path.resolve(), user_folder(name)) for name in ("saves", "config")) and path.is_file():
            raise WrongCall(f"{path} lies among your saves or settings, and would be written over. Name another file.")


def play(call: Invocation) -> int:
    _spare_the_saves(call.args.record)
    args, selection, shell = call.args, call.selection, call.open_shell()
    shell.interactive = not args.bot
    last = shell.settings.profile if shell.settings.profile in profile_names() else DEFAULT_PROFILE
    name = args.profile or (None if args.bot else last)
    shell.settings.use_mods_of(name)
    with logging_to_file() as log_file, _profile(name) as profile, _start_up_marker(name) as (crashed, mark):
        if crashed and any(
            mod.loaded and not mod.is_part_of_game and mod.origin != "extra"
            for mod in discover(selection, shell.settings)
        ):
            selection, shell.load.safe_mode = replace(selection, safe_mode=True), True
        with (
            ending_if_stuck(partial(_end_stuck, mark), log_file),
            _session(args, selection, shell, profile, random.SystemRandom().getrandbits(32)) as session,
        ):
            log.info("Playing with %s", session.build.versions)
            session._at_risk = mark
            if args.dev and (tools := session.build._registry.tools):
                session.tools = tools(session)
            session.game.hook.on_window(session=session)
            if not args.scene:
                session._show_title()
            display_of(session).run(session)
    return _SIGNALLED + shell._signal if shell._signal else 0


def sim(call: Invocation) -> int:
    args, shell = call.args, call.open_shell()
    _spare_the_saves(args.record, args.events, args.screenshot)
    outcome = "ticks"
    with ExitStack() as stack:
        profile = stack.enter_context(_profile(args.profile))
        stack.enter_context(ending_if_stuck(partial(_end_stuck, lambda risky: None), sys.__stderr__))
        events = [stack.enter_context(closing(EventFile(args.events)))] if args.events else []
        session = stack.enter_context(_session(args, call.selection, shell, profile, 0))
        shell.listeners += events
        started, last_run = time.monotonic(), outcome
        while session.ticks < (DEFAULT_TICKS if args.ticks is None else args.ticks) and not shell._signal:
            session.advance(Input())
            ended = session.game.outcome
            last_run = ended or last_run
            if (ended and (args.scene or ended.startswith("ending:"))) or (not session.running and args.ticks is None):
                outcome = last_run
                break
            if not session.running:
                session.use_bot("idle")  # The bot has no aim left, but these ticks were asked for.
                session.running = True
            if args.dev:
                session.poll()
                time.sleep(max(0.0, started + session.ticks / TICKS_PER_SECOND - time.monotonic()))
        session.live.snapshot()  # So that a value spoilt in the last ticks is undone in the events and the picture too.
        if session.recording:
            session.recording.outcome = outcome
        if args.screenshot and not shell._signal:
            display_of(session).screenshot(session.game, args.screenshot)
    return report(session, outcome)


def report(session: Session, outcome: str) -> int:
    """Print the last line, and return the exit status."""
    digest, signal = session.live.snapshot().digest(), session.shell._signal
    faults = [{"mod": fault.mod, "hook": fault.hook, "message": fault.message} for fault in session.faults.values()]
    line = {"ticks": session.ticks, "outcome": "interrupted" if signal else outcome, "digest": digest, "faults": faults}
    with suppress(*[OSError] * bool(signal)):  # The terminal may be what has gone.
        print(json.dumps(line), flush=True)
    return _SIGNALLED + signal if signal else int(bool(faults))


def display_of(session: Session) -> Display:
    if session.build.display is None:
        raise Refusal(
            f'The "display" plugin is not loaded, so nothing can be drawn. "{program_name()} sim" runs without it.'
        )
    return session.build.display


def _end_stuck(mark: Callable[[bool], None], stack: str) -> None:
    log.error(
        "A mod's code cannot be stopped, so the game ends. The last save stands.", extra={"lines": stack.split("\n")}
    )
    mark(True)
    os._exit(1)


@contextmanager
def _profile(name: str | None) -> Iterator[Profile | None]:
    if name is None:
        yield None
        return
    profile = Profile(name)
    profile.claim()
    try:
        yield profile
    finally:
        profile.release()


@contextmanager
def _session(
    args: argparse.Namespace, selection: Selection, shell: Shell, profile: Profile | None, fresh_seed: int
) -> Iterator[Session]:
    snapshot = (profile and profile.read(lambda text: shell.notify(text, warning=True))) or Snapshot(seed=fresh_seed)
    reseeded = args.seed is not None and args.seed != snapshot.seed
    trial = bool(args.scene) or (reseeded and snapshot.tick > 0)
    if reseeded:
        snapshot = snapshot.model_copy(update={"seed": args.seed, "draws": {}})
    session = Session(selection, shell, snapshot, args.scene, profile, named=bool(args.profile), trial=trial)
    if args.bot:
        session.use_bot(args.bot)
    if args.record:
        session.record()
    if args.dev:
        session.watch()
    with leaving_on_signals(shell):
        try:
            yield session
        finally:
            try:
                session.close()
            finally:
                if session.recording:
                    session.recording.write(args.record)


@contextmanager
def _start_up_marker(profile: str | None) -> Iterator[tuple[bool, Callable[[bool], None]]]:
    """A file that outlasts only a start that crashed or froze. Yields whether one was left, and what sets it."""
    marker = user_folder("cache") / f"starting-{profile or 'unsaved'}"
    crashed = marker.exists() and profile is not None

    def mark(risky: bool) -> None:
        with suppress(OSError):
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.touch() if risky else marker.unlink()

    mark(True)
    try:
        yield crashed, mark
    except Refusal:
        mark(False)
        raise
    mark(False)


COMMANDS = [
    Subcommand("play", play, "Open the game", _play_arguments),
    Subcommand("sim", sim, "Run the game with no window, as fast as it can go", _sim_arguments),
]
