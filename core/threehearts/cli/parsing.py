"""Reads the command line. Plugins add commands, and are asked only for one that the core does not have."""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path

from threehearts.cli import profiles, replay, running
from threehearts.extensions import Subcommand
from threehearts.languages import language_code
from threehearts.loading.build import Vocabulary
from threehearts.loading.discover import discover, plugins_of_every_game
from threehearts.loading.order import resolve
from threehearts.paths import program_name
from threehearts.runtime.invocation import Invocation
from threehearts.sim.settings import load_settings
from threehearts.terminal import complain


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    known: dict[str, Subcommand] = {}
    for more in _ever_more_commands(arguments):
        known = {command.name: command for command in more} | known  # The first of a name is used.
        if any(" ".join(arguments[:count]) in known for count in (1, 2)):
            break
    return parser_of(known.values()).parse_args(arguments)


def parser_of(commands: Iterable[Subcommand]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=program_name(), description="With no command, it plays.")
    top, commands = parser.add_subparsers(metavar="COMMAND", required=True), sorted(commands, key=lambda one: one.name)
    names, groups = [command.name for command in commands], {"": top}
    for command in commands:
        group, _, name = command.name.rpartition(" ")
        if group in names:
            continue  # A command cannot also be a group.
        if group not in groups:
            about = ", ".join(one.split()[1] for one in names if one.startswith(f"{group} "))
            groups[group] = top.add_parser(group, help=about).add_subparsers(metavar="ACTION", required=True)
        own = groups[group].add_parser(name, help=command.help.replace("%", "%%"), description=command.help)
        own.set_defaults(run=command.run)
        command.arguments(own)
        if command.json:
            own.add_argument("--json", action="store_true", help="print only JSON")
        _add_loading_options(own)
    return parser


def _add_loading_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("loading").add_argument
    add("--game", type=Path, metavar="DIR", help="the game's folder (default: the game that this program came with)")
    add("--mods", action="append", type=Path, default=[], metavar="DIR", help="more mods, trusted for this run")
    add("--without", action="append", default=[], metavar="ID", help="leave out a plugin or mod")
    add("--lang", type=language_code, help="en, ko, en-XA or a mod's (default: the setting, then the system's)")
    with suppress(argparse.ArgumentError):  # A mod's command may have a --set of its own.
        about = "give a setting for this run, without storing it"
        add("--set", action="append", type=_assignment, dest="given_settings", metavar="MOD:NAME=VALUE", help=about)


def _assignment(text: str) -> tuple[str, str]:
    id, equals, value = text.partition("=")
    if not equals or not all(id.strip().partition(":")):
        raise argparse.ArgumentTypeError(f"write {text!r} as MOD:NAME=VALUE, like frost:hard=true")
    return id.strip(), value


def _ever_more_commands(arguments: Sequence[str]) -> Iterator[Iterable[Subcommand]]:
    """So `mod disable` runs none of the player's mods, and works whichever of them is broken."""
    yield (*running.COMMANDS, *replay.COMMANDS, *profiles.COMMANDS)
    yield Vocabulary(resolve(plugins_of_every_game(), []))._registry.subcommands
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    _add_loading_options(parser)
    found: list[Subcommand] = []
    with suppress(argparse.ArgumentError), redirect_stdout(sys.stderr):
        selection, settings = Invocation(parser.parse_known_args(arguments)[0]).selection, load_settings()[0]
        mods = resolve(discover(selection, settings), settings.preferred_order)
        declared = Vocabulary(mod for mod in mods if mod.loaded)
        found = declared._registry.subcommands
        for problem in declared.problems:  # The command that was asked for may be in that code.
            complain(str(problem))
    yield found
