"""What the commands share."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from threehearts.build import Build, load
from threehearts.edits import skip_warnings
from threehearts.mods.discover import Selection, discover
from threehearts.problems import Refusal, WrongCall, one_line, suggest
from threehearts.recording import Recording
from threehearts.settings import LANGUAGES, Settings, load_settings, system_language
from threehearts.shell import Shell

Commands = Any  # argparse keeps this class private.


def command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int], help: str, *, as_json: bool = False
) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(name, help=help, description=help)
    parser.set_defaults(run=run)
    loading = parser.add_argument_group("loading")
    loading.add_argument(
        "--mods",
        action="append",
        type=Path,
        default=[],
        metavar="DIR",
        help="a further folder of mods, trusted for this run",
    )
    loading.add_argument("--without", action="append", default=[], metavar="ID", help="leave out a plugin or mod")
    loading.add_argument("--lang", type=str.lower, help="en, ko or a mod's (default: the setting, then the system's)")
    if as_json:
        parser.add_argument("--json", action="store_true", help="print only JSON")
    return parser


def group(commands: Commands, name: str, help: str) -> Commands:
    return commands.add_parser(name, help=help, description=help).add_subparsers(metavar="ACTION", required=True)


def selection_of(args: argparse.Namespace) -> Selection:
    return Selection(tuple(folder.resolve() for folder in args.mods), tuple(args.without))


def warn_of_unknown_ids(args: argparse.Namespace) -> None:
    """Only a warning, so that a script may leave out a mod that some players lack."""
    known = [mod.id for mod in discover(selection_of(args), Settings())] if args.without else []
    for id in args.without:
        if id not in known:
            complain(f'--without: there is no plugin or mod "{id}". {suggest(id, known)}')


def open_shell(args: argparse.Namespace) -> Shell:
    settings, notice = load_settings()
    if args.lang and args.lang not in LANGUAGES:
        mods = [mod for mod in discover(selection_of(args), settings) if mod.loaded]
        files = [name for mod in mods if mod.files for name in mod.files.under("locale/", ".json")]
        known = sorted({*LANGUAGES, *(Path(name).stem.lower() for name in files)})
        if args.lang not in known:
            raise WrongCall(f'--lang: no mod that is switched on has "{args.lang}". Choose from {", ".join(known)}.')
    shell = Shell(settings, args.lang or settings.lang or system_language())
    if notice:
        shell.notify(notice, warning=True)
    return shell


def load_build(args: argparse.Namespace, *, warn: bool = True) -> Build:
    shell = open_shell(args)
    with redirect_stdout(sys.stderr):  # A mod's print() must not spoil JSON.
        build = load(selection_of(args), shell.settings, shell.lang)
    for warning in skip_warnings(build) if warn else ():
        complain(warning)
    return build


def ask(question: str) -> None:
    """Raises `Refusal` unless the answer is yes."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    try:
        agreed = input().strip().lower() in ("y", "yes")
    except (EOFError, OSError):
        agreed = False
        complain("")
    if not agreed:
        raise Refusal("Nothing was changed. Answer yes, or add --yes, to agree.")


def agree_to_recorded_mods(args: argparse.Namespace, settings: Settings, recording: Recording) -> None:
    """A recording is a file from anywhere, so it cannot switch a mod on by naming it."""
    mods = discover(selection_of(args), settings)
    off = [mod.id for mod in mods if mod.status == "off" and mod.id in recording.mods and mod.id not in args.without]
    if off and not args.yes:
        complain(f"The recording was made with mods that you have switched off: {', '.join(off)}.")
        ask("Run them, this once?")


def say(*lines: str) -> None:
    print(*map(one_line, lines), sep="\n")


def complain(*lines: str) -> None:
    print(*map(one_line, lines), sep="\n", file=sys.stderr)


def say_json(value: Any) -> None:
    say(*json.dumps(value, ensure_ascii=False, indent=2, default=str).split("\n"))


def say_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
