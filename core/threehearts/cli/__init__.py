"""The `threehearts` command."""

import sys
from collections.abc import Sequence

from threehearts.cli.logs import log_crash, logging_to_terminal
from threehearts.cli.parsing import parse
from threehearts.loading.discover import discover
from threehearts.paths import restoring_folders
from threehearts.problems import Refusal, WrongCall, describe, suggest
from threehearts.runtime.crashes import Crash
from threehearts.runtime.invocation import Invocation
from threehearts.sim.settings import Settings
from threehearts.terminal import complain


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program with these arguments, or else the process's, and return its exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    leading: list[str] = []
    while arguments[1:] and arguments[0] in ("--game", "--mods", "--without", "--lang"):  # They may come first too.
        leading, arguments = leading + arguments[:2], arguments[2:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "play")
    arguments += leading
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # A terminal knows its own encoding. Files and pipes get the same bytes on every system.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    with logging_to_terminal(), restoring_folders():
        try:
            call = Invocation(args := parse(arguments))
            _warn_of_unknown_ids(call)
            return int(args.run(call) or 0)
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
            complain(f"The game stopped on an unexpected error ({describe(error)}). {log_crash(error)}")
            return 1


def _warn_of_unknown_ids(call: Invocation) -> None:
    """Only a warning, so that a script may leave out a mod that some players lack."""
    known = [mod.id for mod in discover(call.selection, Settings())] if call.selection.without else []
    for id in call.selection.without:
        if id not in known:
            complain(f'--without: there is no plugin or mod "{id}". {suggest(id, known)}')
