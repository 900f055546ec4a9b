"""mod list, install, enable, disable and remove."""

import sys
from contextlib import redirect_stdout

from threehearts import Mod, Refusal, Settings, suggest
from threehearts.tooling import (
    Invocation,
    WrongCall,
    ask,
    complain,
    describe,
    discover,
    program_name,
    say,
    say_json,
    say_table,
)
from threehearts_tools.advice import command
from threehearts_tools.commands.checking import open_path
from threehearts_tools.examining import is_game, try_out
from threehearts_tools.installing import install, installed_copies, set_aside


def list_mods(call: Invocation) -> int:
    mods = call.load(warn=False).mods
    warnings = {str(problem): None for mod in mods for problem in mod.problems if problem.severity == "warning"}
    if call.args.json:
        say_json(
            [
                {
                    "id": mod.id,
                    "version": str(mod.manifest.version),
                    "loaded": mod.loaded,
                    "reason": mod.reason,
                    "warnings": [str(problem) for problem in mod.problems if problem.severity == "warning"],
                }
                for mod in mods
            ]
        )
    else:
        say_table([(mod.id, str(mod.manifest.version), mod.origin, mod.reason or "loaded") for mod in mods])
    for warning in warnings:
        (complain if call.args.json else say)(f"warning: {warning}")
    return 0


def install_mod(call: Invocation) -> int:
    settings = call.open_shell().settings
    mod = open_path(call.args.path)
    if is_game(mod):
        raise Refusal(
            f'"{mod.id}" is a game, and no mod. Start it with "{program_name()} play --game {call.args.path}".'
        )
    others = discover(call.selection, settings)
    if any(other.id == mod.id and other.is_part_of_game for other in others):
        raise Refusal(f'"{mod.id}" is the id of a part of the game. Give the mod another id.')
    if mod.errors:
        raise Refusal("The mod was not installed:", *mod.errors)
    _ask_consent(mod, settings, call.args.yes)
    with redirect_stdout(sys.stderr):
        try_out(mod, call.selection, settings.model_copy(deep=True), "en")
    # What it requires can still be installed afterwards, and may explain its other errors.
    if mod.errors and all(error.code != "dependency" for error in mod.errors):
        raise Refusal("The mod was not installed:", *mod.errors)
    place = install(mod)
    settings.mod_enabled[mod.id] = True
    settings.save()
    say(f'Installed "{mod.id}" {mod.manifest.version} for the game "{call.game.id}", in {place}.')
    return _warn_if_skipped(mod.id, call)


def enable_mod(call: Invocation) -> int:
    settings = call.open_shell().settings
    mod = _known(call, settings)
    if mod.origin == "player":
        _ask_consent(mod, settings, call.args.yes)
    settings.mod_enabled[mod.id] = True
    settings.save()
    say(f'"{mod.id}" is switched on.')
    return _warn_if_skipped(mod.id, call)


def disable_mod(call: Invocation) -> int:
    settings = call.open_shell().settings
    settings.mod_enabled[_other_than_the_game(call, settings).id] = False
    settings.save()
    say(f'"{call.args.id}" is switched off. Its saved state is kept.')
    return 0


def remove_mod(call: Invocation) -> int:
    settings = call.open_shell().settings
    mod = _other_than_the_game(call, settings)
    copies = installed_copies(mod.id)
    if not copies:
        disable = command(call, f"mod disable {mod.id}")
        way = "Uninstall its package with pip" if mod.origin == "package" else f'Use "{disable}"'
        raise Refusal(f'"{mod.id}" is not in your mods folder. {way}.')
    try:
        for place in copies:
            say(f'Removed "{mod.id}". Its files are now in {set_aside(place)}, and its saved state is kept.')
    except OSError as error:
        raise Refusal(f'"{mod.id}" could not be removed: {describe(error)}.') from error
    settings.trusted_code.pop(mod.id, None)
    settings.mod_enabled.pop(mod.id, None)
    settings.save()
    return 0


def _known(call: Invocation, settings: Settings) -> Mod:
    mods = {mod.id: mod for mod in discover(call.selection, settings)}
    if call.args.id not in mods:
        raise WrongCall(f'There is no mod "{call.args.id}". {suggest(call.args.id, mods)}')
    return mods[call.args.id]


def _other_than_the_game(call: Invocation, settings: Settings) -> Mod:
    if (mod := _known(call, settings)).is_the_game:
        raise Refusal(f'"{mod.id}" is the game itself, and no mod. "{command(call, "mod list")}" shows its mods.')
    return mod


def _ask_consent(mod: Mod, settings: Settings, agreed: bool) -> None:
    if not mod.has_code or settings.trusted_code.get(mod.id) == mod.code_hash:
        return
    complain(
        f'"{mod.id}" has Python code. Code mods are not sandboxed: it can do anything that you can on this computer.'
    )
    if not agreed:
        ask("Do you trust its author, and want to run it?")
    settings.trusted_code[mod.id] = mod.code_hash


def _warn_if_skipped(id: str, call: Invocation) -> int:
    mod = next(mod for mod in call.load(warn=False).mods if mod.id == id)
    if not mod.loaded:
        complain(f"It will not load yet: {mod.reason}")
    return 0
