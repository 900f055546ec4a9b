"""profile list and show."""

import argparse

from threehearts.cli.common import Commands, command, complain, group, say, say_json
from threehearts.problems import WrongCall, suggest
from threehearts.saves import Profile, profile_names


def add_commands(commands: Commands) -> None:
    actions = group(commands, "profile", "Look at saved games")
    command(actions, "list", list_profiles, "List the profiles", as_json=True)
    command(actions, "show", show_profile, "Show a profile's state, by plugin", as_json=True).add_argument(
        "name", metavar="NAME"
    )


def list_profiles(args: argparse.Namespace) -> int:
    if args.json:
        say_json(profile_names())
    else:
        say("\n".join(profile_names()) or "There are no profiles yet.")
    return 0


def show_profile(args: argparse.Namespace) -> int:
    snapshot = Profile(args.name).read(complain)
    if snapshot is None:
        raise WrongCall(f'There is no profile "{args.name}". {suggest(args.name, profile_names())}')
    say_json({plugin: part.fields for plugin, part in snapshot.plugins.items()})
    return 0
