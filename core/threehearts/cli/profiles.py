"""profile list, show, history and restore."""

import argparse
from datetime import datetime

from threehearts.extensions import Subcommand
from threehearts.paths import program_name
from threehearts.problems import WrongCall, suggest
from threehearts.runtime.invocation import Invocation
from threehearts.runtime.points import RestorePoint
from threehearts.runtime.saves import Profile, profile_names
from threehearts.terminal import complain, say, say_json, say_table


def list_profiles(call: Invocation) -> int:
    if call.args.json:
        say_json(profile_names())
    else:
        say(*profile_names() or ["There are no profiles yet."])
    return 0


def show_profile(call: Invocation) -> int:
    snapshot = Profile(call.args.name).read(complain)
    if snapshot is None:
        raise _unknown(call.args.name)
    say_json(snapshot.state_by_plugin())
    return 0


def list_points(call: Invocation) -> int:
    points = _existing(call.args.name).points.all()
    if call.args.json:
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


def restore_point(call: Invocation) -> int:
    profile = _existing(call.args.name)
    points = {str(point.number): point for point in profile.points.all()}
    if call.args.point not in points:
        raise WrongCall(
            f'"{profile.name}" has no point "{call.args.point}". "{program_name()} profile history" lists them.'
        )
    profile.claim()
    try:
        profile.restore(points[call.args.point])
    finally:
        profile.release()
    if call.args.json:
        say_json(_described(points[call.args.point]))
    else:
        say(f'Point {call.args.point} is now the save of "{profile.name}". What it replaced is kept.')
    return 0


def _described(point: RestorePoint) -> dict[str, object]:
    time = datetime.fromtimestamp(point.time).astimezone().isoformat(timespec="seconds")
    return {"point": str(point.number), "time": time, "reason": point.reason, "mods": point.mods}


def _existing(name: str) -> Profile:
    profile = Profile(name)
    if profile.name not in profile_names() and not profile.points.all():
        raise _unknown(name)
    return profile


def _unknown(name: str) -> WrongCall:
    return WrongCall(f'There is no profile "{name}". {suggest(name, profile_names())}')


def _name(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")


def _name_and_point(parser: argparse.ArgumentParser) -> None:
    _name(parser)
    parser.add_argument("point", metavar="POINT", help='as "profile history" gives it')


COMMANDS = [
    Subcommand("profile list", list_profiles, "List the profiles", json=True),
    Subcommand("profile show", show_profile, "Show a profile's state, by plugin", _name, json=True),
    Subcommand("profile history", list_points, "List a profile's restore points, newest first", _name, json=True),
    Subcommand("profile restore", restore_point, "Make a restore point the save", _name_and_point, json=True),
]
