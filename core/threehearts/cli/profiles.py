"""profile list, show, history and restore."""

import argparse
from datetime import datetime

from threehearts.cli.common import Commands, command, complain, group, say, say_json, say_table
from threehearts.points import Point
from threehearts.problems import WrongCall, suggest
from threehearts.saves import Profile, profile_names


def add_commands(commands: Commands) -> None:
    actions = group(commands, "profile", "Look at saved games, and restore earlier ones")
    command(actions, "list", list_profiles, "List the profiles", as_json=True)
    showing = command(actions, "show", show_profile, "Show a profile's state, by plugin", as_json=True)
    listing = command(actions, "history", list_points, "List a profile's restore points, newest first", as_json=True)
    restoring = command(actions, "restore", restore_point, "Make a restore point the save", as_json=True)
    for parser in (showing, listing, restoring):
        parser.add_argument("name", metavar="NAME")
    restoring.add_argument("point", metavar="POINT", help='as "profile history" gives it')


def list_profiles(args: argparse.Namespace) -> int:
    if args.json:
        say_json(profile_names())
    else:
        say(*profile_names() or ["There are no profiles yet."])
    return 0


def show_profile(args: argparse.Namespace) -> int:
    snapshot = Profile(args.name).read(complain)
    if snapshot is None:
        raise _unknown(args.name)
    say_json({plugin: part.fields for plugin, part in snapshot.plugins.items()})
    return 0


def list_points(args: argparse.Namespace) -> int:
    points = _existing(args.name).points.all()
    if args.json:
        say_json([_described(point) for point in points])
    elif points:
        # What every point has, such as the game itself, tells none from another.
        shared = set.intersection(*(set(point.mods.items()) for point in points))
        rows = [("Point", "Kept", "Before", "Mods that not all have")]
        for point in points:
            mods = ", ".join(
                f"{id} {version}".strip() for id, version in point.mods.items() if (id, version) not in shared
            )
            rows.append((str(point.number), f"{datetime.fromtimestamp(point.time):%Y-%m-%d %H:%M}", point.reason, mods))
        say_table(rows)
    else:
        say("There are no restore points yet. The next sitting makes one.")
    return 0


def restore_point(args: argparse.Namespace) -> int:
    profile = _existing(args.name)
    points = {str(point.number): point for point in profile.points.all()}
    if args.point not in points:
        raise WrongCall(f'"{profile.name}" has no point "{args.point}". "threehearts profile history" lists them.')
    profile.claim()
    try:
        profile.restore(points[args.point])
    finally:
        profile.release()
    if args.json:
        say_json(_described(points[args.point]))
    else:
        say(f'Point {args.point} is now the save of "{profile.name}". What it replaced is kept.')
    return 0


def _described(point: Point) -> dict[str, object]:
    time = datetime.fromtimestamp(point.time).astimezone().isoformat(timespec="seconds")
    return {"point": str(point.number), "time": time, "reason": point.reason, "mods": point.mods}


def _existing(name: str) -> Profile:
    profile = Profile(name)
    if profile.name not in profile_names() and not profile.points.all():
        raise _unknown(name)
    return profile


def _unknown(name: str) -> WrongCall:
    return WrongCall(f'There is no profile "{name}". {suggest(name, profile_names())}')
