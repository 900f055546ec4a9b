"""mod bisect."""

import itertools
from dataclasses import replace

from threehearts.tooling import Invocation, WrongCall, complain, discover, load, read_recording, resolve, say, say_json
from threehearts_tools.bisecting import Trial, smallest_set


def bisect_mods(call: Invocation) -> int:
    recording, settings = read_recording(call.args.recording), call.open_shell().settings
    call.agree_to_mods_of(recording, agreed=call.args.yes)
    selection = replace(call.selection, only=tuple(recording.mods))
    mods = [mod for mod in resolve(discover(selection, settings), list(recording.mods)) if mod.loaded]
    builtins = [mod.id for mod in mods if mod.is_part_of_game]
    requires = {mod.id: mod.manifest.requires for mod in mods if not mod.is_part_of_game}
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
        return _report(call, [], "The recording does not fault, so there is nothing to look for.")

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
    return _report(call, ids, f'"{fault.mod}" fails in {fault.hook}. {needed}')


def _report(call: Invocation, ids: list[str], verdict: str) -> int:
    (complain if call.args.json else say)(verdict)
    if call.args.json:
        say_json({"mods": ids})
    return 0
