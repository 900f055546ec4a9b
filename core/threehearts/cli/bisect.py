"""mod bisect."""

import argparse
import itertools
from dataclasses import replace

from threehearts.build import load
from threehearts.cli.common import agree_to_recorded_mods, complain, open_shell, say, say_json, selection_of
from threehearts.mods.bisect import Trial, smallest_set
from threehearts.mods.discover import discover
from threehearts.mods.order import resolve
from threehearts.problems import WrongCall
from threehearts.recording import read_recording


def bisect_mods(args: argparse.Namespace) -> int:
    recording, settings = read_recording(args.recording), open_shell(args).settings
    agree_to_recorded_mods(args, settings, recording)
    selection = replace(selection_of(args), only=tuple(recording.mods))
    mods = [mod for mod in resolve(discover(selection, settings), list(recording.mods)) if mod.loaded]
    builtins = [mod.id for mod in mods if mod.origin == "builtin"]
    requires = {mod.id: mod.manifest.requires for mod in mods if mod.origin != "builtin"}
    missing = [id for id in recording.mods if id not in (*builtins, *requires, *selection.without)]
    if missing:
        complain(f"The recording was made with mods that are not loaded: {', '.join(missing)}.")
    load(replace(selection, only=tuple(builtins)), settings, recording.lang)  # Each forked trial then starts warm.

    complain(f"Replaying with all {len(requires)} mod(s)...")
    trial = Trial(recording, selection, settings)
    fault = trial.run([*builtins, *requires])
    if fault is None:
        complain("The rules raise no fault. Replaying with every frame drawn...")
        trial = replace(trial, drawing=True)
        fault = trial.run([*builtins, *requires])
    if fault is None:
        if missing:
            raise WrongCall("Nothing faults without them. Add their folder with --mods.")
        return _report(args, [], "The recording does not fault, so there is nothing to look for.")

    complain(f'Looking for "{fault.mod}" failing in {fault.hook}: {fault.message}')
    trial, numbers = replace(trial, wanted=fault), itertools.count(1)

    def faults(ids: list[str]) -> bool:
        found = trial.run([*builtins, *ids]) is not None
        complain(f"  {next(numbers)}. {', '.join(ids) or 'no mods'}: {'faults' if found else 'fine'}")
        return found

    ids, proven = smallest_set(requires, fault.mod, faults)
    if not proven:
        complain("None of these can be left out. There were too many other sets to rule out a smaller one.")
    needed = f"It takes: {', '.join(ids)}" if ids else "It takes no mod, so the fault is the game's own."
    return _report(args, ids, f'"{fault.mod}" fails in {fault.hook}. {needed}')


def _report(args: argparse.Namespace, ids: list[str], verdict: str) -> int:
    (complain if args.json else say)(verdict)
    if args.json:
        say_json({"mods": ids})
    return 0
