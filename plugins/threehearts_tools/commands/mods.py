"""mod list, enable, disable and remove."""

from collections.abc import Iterator
from contextlib import contextmanager

from threehearts import Mod, Refusal, Settings, suggest
from threehearts.tooling import Invocation, WrongCall, ask, complain, discover, resolve, say, say_json, say_table
from threehearts_tools.advice import command
from threehearts_tools.catalog.folder import installed_copies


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


def enable_mod(call: Invocation) -> int:
    settings = call.open_shell().settings
    mod = _known(call, settings)
    if mod.origin == "player" and mod.has_code and settings.trusted_code.get(mod.id) != mod.code_hash:
        ask_consent(mod, call.args.yes)
        settings.trusted_code[mod.id] = mod.code_hash
    settings.switch_mods({mod.id: True})
    settings.save()
    say(f'"{mod.id}" is switched on.')
    _name_other_sets(call, settings, mod, True)
    if not (found := next(other for other in call.load(warn=False).mods if other.id == mod.id)).loaded:
        complain(f"It will not load yet: {found.reason}")
    return 0


def disable_mod(call: Invocation) -> int:
    settings = call.open_shell().settings
    mod = _other_than_the_game(call, settings)
    with _naming_what_goes_along(call, settings, mod):
        settings.switch_mods({mod.id: False})
        settings.save()
    say(f'"{mod.id}" is switched off. Its saved state is kept.')
    _name_other_sets(call, settings, mod, False)
    return 0


def remove_mod(call: Invocation) -> int:
    from threehearts_tools.catalog.changes import uninstall  # Listing mods need not wait for the resolver's import.

    settings = call.open_shell().settings
    mod = _other_than_the_game(call, settings)
    if not installed_copies([mod.id]):
        disable = command(call, f"mod disable {mod.id}")
        way = "Uninstall its package with pip" if mod.origin == "package" else f'Use "{disable}"'
        raise Refusal(f'"{mod.id}" is not in your mods folder. {way}.')
    with _naming_what_goes_along(call, settings, mod):
        say(*map(str, uninstall(mod.id, settings)))
    return 0


def ask_consent(mod: Mod, agreed: bool) -> None:
    complain(
        f'"{mod.id}" has Python code. Code mods are not sandboxed: it can do anything that you can on this computer.'
    )
    if not agreed:
        ask("Do you trust its author, and want to run it?")


@contextmanager
def _naming_what_goes_along(call: Invocation, settings: Settings, mod: Mod) -> Iterator[None]:
    def loading() -> set[str]:
        return {one.id for one in resolve(discover(call.selection, settings), []) if one.loaded}

    before = loading()
    yield
    if lost := sorted(before - loading() - {mod.id}):
        complain("These will not load without it: " + ", ".join(f'"{id}"' for id in lost) + ".")


def _name_other_sets(call: Invocation, settings: Settings, mod: Mod, on: bool) -> None:
    others = [name for name, set in settings.mod_enabled_of.items() if set.get(mod.id, mod.origin != "example") != on]
    if others and not call.args.mods_of:
        say(f"These profiles have sets of their own, which --profile NAME changes: {', '.join(others)}.")


def _known(call: Invocation, settings: Settings) -> Mod:
    mods = {mod.id: mod for mod in discover(call.selection, settings)}
    if call.args.id not in mods:
        raise WrongCall(f'There is no mod "{call.args.id}". {suggest(call.args.id, mods)}')
    return mods[call.args.id]


def _other_than_the_game(call: Invocation, settings: Settings) -> Mod:
    if (mod := _known(call, settings)).is_the_game:
        raise Refusal(f'"{mod.id}" is the game itself, and no mod. "{command(call, "mod list")}" shows its mods.')
    return mod
