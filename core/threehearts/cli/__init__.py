"""The `threehearts` command."""

import argparse
import sys
from collections.abc import Sequence

from threehearts.cli import content, doctor, mods, profiles, replay, running
from threehearts.cli.common import complain, warn_of_unknown_ids
from threehearts.cli.logs import log_crash, logging_to_terminal
from threehearts.incidents import Crash
from threehearts.problems import Refusal, WrongCall, describe


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="threehearts", description="Three Hearts. With no command, it plays.")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in (running, replay, content, mods, profiles, doctor):
        module.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "play")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # A terminal knows its own encoding. Files and pipes get the same bytes on every system.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    args = build_parser().parse_args(arguments)
    with logging_to_terminal():
        try:
            warn_of_unknown_ids(args)
            return int(args.run(args))
        except Refusal as refusal:
            complain(*str(refusal).split("\n"))
            return 2 if isinstance(refusal, WrongCall) else 1
        except Crash as crash:
            complain(str(crash))
            return 1
        except KeyboardInterrupt:
            return 130
        except BrokenPipeError:
            sys.stderr.close()  # The reader has gone, and Python would complain of it once more on exit.
            return 1
        except Exception as error:
            complain(f"Three Hearts stopped on an unexpected error ({describe(error)}). {log_crash(error)}")
            return 1
