"""play and sim."""

import argparse
import json
import logging
import os
import random
import sys
import time
from array import array
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from threehearts.cli.common import Commands, command, open_shell, selection_of
from threehearts.cli.logs import logging_to_file
from threehearts.events import Event
from threehearts.extensions import Display
from threehearts.game import Game
from threehearts.hangs import ending_if_stuck
from threehearts.inputs import Input
from threehearts.leaving import leaving_on_signals
from threehearts.mods.discover import Selection, discover
from threehearts.paths import user_folder
from threehearts.problems import Refusal, WrongCall, describe
from threehearts.saves import Profile, profile_names
from threehearts.session import Session
from threehearts.shell import Shell
from threehearts.snapshot import Snapshot
from threehearts.units import TICKS_PER_SECOND

log = logging.getLogger("threehearts")

DEFAULT_PROFILE = "default"
_SIGNALLED = 128  # A shell gives a program that a signal ended this status, plus the signal's number.
DEFAULT_TICKS = 4 * 60 * 60 * TICKS_PER_SECOND  # Four hours of play, so that a stuck bot ends.


def add_commands(commands: Commands) -> None:
    play_parser = command(commands, "play", play, "Open the game")
    sim_parser = command(commands, "sim", sim, "Run the game with no window, as fast as it can go")
    reloading = "load edits to data and code while running"
    for parser, profile, dev in (
        (
            play_parser,
            f'the last one chosen, or "{DEFAULT_PROFILE}"; a bot plays unsaved',
            f"{reloading}; F1 for tools",
        ),
        (sim_parser, "a fresh one, unsaved", reloading),
    ):
        parser.add_argument(
            "--bot", required=parser is sim_parser, metavar="NAME", help="idle, random, arcana:story, ..."
        )
        parser.add_argument("--scene", metavar="ID", help="try this scene, for instance arcana:chapter_1")
        parser.add_argument("--seed", type=int, metavar="N", help="seed for all random choices")
        parser.add_argument("--profile", metavar="NAME", help=f"the save to use (default: {profile})")
        parser.add_argument("--record", type=Path, metavar="FILE", help="write a recording for replay")
        parser.add_argument("--dev", action="store_true", help=dev)
    sim_parser.add_argument("--ticks", type=_count, metavar="N", help="stop after N ticks, 60 a second")
    sim_parser.add_argument("--events", type=Path, metavar="FILE", help="write each event as a line of JSON")
    sim_parser.add_argument("--screenshot", type=Path, metavar="FILE", help="write the last frame as a PNG")


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def play(args: argparse.Namespace) -> int:
    shell = open_shell(args)
    shell.interactive = not args.bot
    selection = selection_of(args)
    last = shell.settings.profile if shell.settings.profile in profile_names() else DEFAULT_PROFILE
    name = args.profile or (None if args.bot else last)
    with logging_to_file() as log_file, _profile(name) as profile, _start_up_marker(name) as (crashed, mark):
        if crashed and any(
            mod.loaded and mod.origin not in ("builtin", "extra") for mod in discover(selection, shell.settings)
        ):
            selection, shell.safe_mode_offered = replace(selection, builtins_only=True), True
        with (
            ending_if_stuck(partial(_end_stuck, mark), log_file),
            _session(args, selection, shell, profile, random.SystemRandom().getrandbits(32)) as session,
        ):
            log.info("Playing with %s", session.build.versions)
            session.at_risk = mark
            if args.dev and session.build.tools:
                session.tools = session.build.tools(session)
            if not session.timeline:
                session.keep_history()
            if not args.scene:
                session.show_title()
            display_of(session).run(session)
    return _SIGNALLED + shell.interrupted if shell.interrupted else 0


def sim(args: argparse.Namespace) -> int:
    shell = open_shell(args)
    outcome = "ticks"
    with ExitStack() as stack:
        profile = stack.enter_context(_profile(args.profile))
        stack.enter_context(ending_if_stuck(partial(_end_stuck, lambda risky: None), sys.__stderr__))
        session = stack.enter_context(_session(args, selection_of(args), shell, profile, 0))
        if args.events:
            stack.enter_context(_event_log(args.events, shell))
        started, last_run = time.monotonic(), outcome
        while session.ticks < (DEFAULT_TICKS if args.ticks is None else args.ticks) and not shell.interrupted:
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
        session.snapshot()  # So that a value spoilt in the last ticks is undone in the events and the picture too.
        if session.recording:
            session.recording.outcome = outcome
        if args.screenshot and not shell.interrupted:
            display_of(session).screenshot(session.game, args.screenshot)
    return report(session, outcome)


def report(session: Session, outcome: str) -> int:
    """Print the last line, and return the exit status."""
    digest, signal = session.snapshot().digest(), session.shell.interrupted
    faults = [{"mod": fault.mod, "hook": fault.hook, "message": fault.message} for fault in session.faults.values()]
    line = {"ticks": session.ticks, "outcome": "interrupted" if signal else outcome, "digest": digest, "faults": faults}
    with suppress(*[OSError] * bool(signal)):  # The terminal may be what has gone.
        print(json.dumps(line), flush=True)
    return _SIGNALLED + signal if signal else int(bool(faults))


def display_of(session: Session) -> Display:
    if session.build.display is None:
        raise Refusal('The "display" plugin is not loaded, so nothing can be drawn. "threehearts sim" runs without it.')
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
                    session.recording.checkpoints[session.ticks] = session.snapshot().digest()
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


@contextmanager
def _event_log(path: Path, shell: Shell) -> Iterator[None]:
    starts = array("q")  # Where each event's line begins, so that those of a tick that is undone can be cut off.

    def write(game: Game, event: Event) -> None:
        starts.append(file.tell() if file.seekable() else 0)
        if not getattr(event, "cancelled", False):
            line = json.dumps({"tick": game.tick, "hook": event.hook, **event.as_record()}, default=str)
            file.write(f"{line}\n".encode())
            file.flush()

    def forget(count: int) -> None:
        if starts and path.is_file():
            file.truncate(file.seek(starts[-count:][0]))
        del starts[-count:]

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("wb")
    except OSError as error:
        raise WrongCall(f"--events: {path} cannot be written: {describe(error)}.") from error
    shell.listeners.append(write)
    shell.forgetters.append(forget)
    with file:
        yield
    shell.listeners.remove(write)
    shell.forgetters.remove(forget)
