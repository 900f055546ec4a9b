"""mod list, check, pack, install, enable, disable and remove."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from packaging.specifiers import SpecifierSet

from threehearts.build import build
from threehearts.cli.authoring import new_mod
from threehearts.cli.bisect import bisect_mods
from threehearts.cli.common import (
    Commands,
    ask,
    command,
    complain,
    group,
    load_build,
    open_shell,
    say,
    say_json,
    say_table,
    selection_of,
)
from threehearts.mods.discover import Selection, discover
from threehearts.mods.files import MANIFEST
from threehearts.mods.install import install, installed_copies, set_aside
from threehearts.mods.mod import Mod, open_mod
from threehearts.mods.pack import shipped_names, zipped
from threehearts.paths import is_inside, user_folder, write_atomically
from threehearts.problems import Problem, Refusal, WrongCall, describe, suggest
from threehearts.settings import Settings


def add_commands(commands: Commands) -> None:
    actions = group(commands, "mod", "Make, check and manage mods")
    starting = command(actions, "new", new_mod, "Start a small working mod in ./ID")
    packing = command(actions, "pack", pack_mod, "Check a mod and zip it. This runs its code")
    packing.add_argument("--out", type=Path, metavar="FILE", help="the zip to write (default: ./ID-VERSION.zip)")
    hunting = command(actions, "bisect", bisect_mods, "Find the fewest mods that make a recording fault", as_json=True)
    hunting.add_argument("recording", type=Path, metavar="RECORDING", help="from play --record or sim --record")
    hunting.add_argument("--yes", action="store_true", help="agree to run its mods that you have switched off")
    command(actions, "list", list_mods, "Show the load order and each mod's status", as_json=True)
    checking = command(actions, "check", check_mod, "List every problem of a mod. This runs its code", as_json=True)
    installing = command(actions, "install", install_mod, "Copy a mod into your mods folder")
    enabling = command(actions, "enable", enable_mod, "Switch a mod on")
    for parser in (checking, packing, installing):
        parser.add_argument("path", type=Path, metavar="PATH", help="a mod's folder or zip")
    for parser in (installing, enabling):
        parser.add_argument("--yes", action="store_true", help="agree to run the mod's code, which is not sandboxed")
    disabling = command(actions, "disable", disable_mod, "Switch a mod off. Its saved state is kept")
    removing = command(actions, "remove", remove_mod, "Take a mod out of your mods folder. Its saved state is kept")
    for parser in (starting, enabling, disabling, removing):
        parser.add_argument("id", metavar="ID")


def list_mods(args: argparse.Namespace) -> int:
    mods = load_build(args, warn=False).mods
    warnings = {str(problem): None for mod in mods for problem in mod.problems if problem.severity == "warning"}
    if args.json:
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
        (complain if args.json else say)(f"warning: {warning}")
    return 0


def check_mod(args: argparse.Namespace) -> int:
    mod = _open(args.path)
    problems = _examine(mod, mod.place, args)
    if args.json:
        fields = ("severity", "code", "file", "line", "message")
        say_json([{name: getattr(problem, name) for name in fields} for problem in problems])
    else:
        for problem in problems:
            say(f"{problem.severity}: {problem}")
        errors = sum(problem.severity == "error" for problem in problems)
        say(f"{mod.id}: {errors} error(s), {len(problems) - errors} warning(s).")
    return 1 if mod.errors else 0


def pack_mod(args: argparse.Namespace) -> int:
    source = _open(args.path)
    if source.files is None:
        raise Refusal("The mod was not packed:", *source.errors)
    name = f"{source.id}-{source.manifest.version}.zip"
    out = (args.out / name if args.out and args.out.is_dir() else args.out or Path(name)).resolve()
    if out.suffix.lower() != ".zip" and out.exists():
        raise WrongCall(f"--out: {out} exists and is no zip. Name a file that ends in .zip.")
    names = shipped_names(source, out)
    data = zipped(source, names)
    with tempfile.TemporaryDirectory() as scratch:
        # The zip is checked and not the folder, in case the mod needs a file that was left out.
        (draft := Path(scratch) / f"{source.id}.zip").write_bytes(data)
        packed = open_mod(draft, "extra")
        for problem in _examine(packed, source.place, args, source.code_hash):
            complain(f"{problem.severity}: {problem}")
    if packed.errors:
        raise Refusal(f"The mod was not packed: it has {len(set(packed.errors))} error(s).")
    try:
        write_atomically(out, data)
    except OSError as error:
        raise Refusal(f"{out} cannot be written: {describe(error)}. Choose another place with --out.") from error
    if left_out := sorted({name.partition("/")[0] for name in source.files.names if name not in names}):
        say(f"Left out: {', '.join(left_out)}.")
    say(f"Packed {len(names)} file(s) into {out}.")
    return 0


def _examine(mod: Mod, place: Path, args: argparse.Namespace, code_hash: str | None = None) -> list[Problem]:
    """Every problem of a mod. `place` and `code_hash` are those of the original, if this is a copy."""
    shell = open_shell(args)
    if (
        is_inside(place, user_folder("mods"))
        and mod.has_code
        and shell.settings.trusted_code.get(mod.id) != (code_hash or mod.code_hash)
    ):
        message = (
            f'checking would run its code, which you have not agreed to. Run "threehearts mod enable {mod.id}" first.'
        )
        mod.problems.append(Problem(mod.id, "plugin.py", 1, "consent", message))
    elif mod.files is not None:
        with redirect_stdout(sys.stderr):
            _try_out(mod, selection_of(args), shell.settings, shell.lang)
        mod.problems += _unread_files(mod)
    return sorted(set(mod.problems), key=lambda problem: (problem.file, problem.line, problem.message))


def _unread_files(mod: Mod) -> Iterator[Problem]:
    """Files that look as if they should count, and that nothing reads."""
    assert mod.files
    for name in mod.files.names:
        fix = None
        if name.startswith("tests/") or name == "conftest.py" or name.endswith(".schema.json"):
            continue
        if name.endswith(".json") and name not in mod.files.checksums and name.split("/")[0] not in ("sprites", "maps"):
            fix = 'Records belong under "data/".' if mod.loaded else None
        elif name.endswith(".py") and not mod.has_code and "/" not in name:
            fix = 'Code starts in "plugin.py".'
        if fix:
            yield Problem(mod.id, name, 1, "unread", f"this file has no effect. {fix}", "warning")


def _try_out(mod: Mod, selection: Selection, settings: Settings, lang: str) -> None:
    """Load the mod among the others, even if its manifest has errors: the rest of it may have more."""
    settings.mod_enabled |= dict.fromkeys(mod.manifest.requires, True)
    found = discover(selection, settings)
    others = [other for other in found if other.id != mod.id]
    for twin in found:
        if twin.id == mod.id and twin.module and twin.place.resolve() == mod.place:
            mod.origin, mod.module, mod.code_folder = twin.origin, twin.module, twin.code_folder
            del mod.sources
    built = build([*others, mod], settings.mod_order, lang)
    if mod.loaded:
        mod.problems += built.locale.unchoosable(mod.id)
    if mod.loaded and not mod.has_code:
        mod.problems += built.locale.unmatched(mod.id, (mod.manifest.name, mod.manifest.description))
    if any(error.code == "dependency" for error in mod.errors):
        present = {other.id for other in others if other.loaded}
        requires = {id: SpecifierSet() for id in mod.manifest.requires if id in present}
        mod.status, mod.manifest = "loaded", replace(mod.manifest, requires=requires, conflicts={})
        build([*others, mod], settings.mod_order, lang)


def install_mod(args: argparse.Namespace) -> int:
    settings = open_shell(args).settings
    mod = _open(args.path)
    others = discover(selection_of(args), settings)
    if any(other.id == mod.id and other.origin == "builtin" for other in others):
        raise Refusal(f'"{mod.id}" is the id of a built-in plugin. Give the mod another id.')
    if mod.errors:
        raise Refusal("The mod was not installed:", *mod.errors)
    _ask_consent(mod, settings, args.yes)
    with redirect_stdout(sys.stderr):
        _try_out(mod, selection_of(args), settings.model_copy(deep=True), "en")
    # What it requires can still be installed afterwards, and may explain its other errors.
    if mod.errors and all(error.code != "dependency" for error in mod.errors):
        raise Refusal("The mod was not installed:", *mod.errors)
    place = install(mod)
    settings.mod_enabled[mod.id] = True
    settings.save()
    say(f'Installed "{mod.id}" {mod.manifest.version} in {place}.')
    return _warn_if_skipped(mod.id, args)


def enable_mod(args: argparse.Namespace) -> int:
    settings = open_shell(args).settings
    mod = _known(args, settings)
    if mod.origin == "player":
        _ask_consent(mod, settings, args.yes)
    settings.mod_enabled[mod.id] = True
    settings.save()
    say(f'"{mod.id}" is switched on.')
    return _warn_if_skipped(mod.id, args)


def disable_mod(args: argparse.Namespace) -> int:
    settings = open_shell(args).settings
    settings.mod_enabled[_known(args, settings).id] = False
    settings.save()
    say(f'"{args.id}" is switched off. Its saved state is kept.')
    return 0


def remove_mod(args: argparse.Namespace) -> int:
    settings = open_shell(args).settings
    mod = _known(args, settings)
    copies = installed_copies(mod.id)
    if not copies:
        way = "Uninstall its package with pip" if mod.origin == "package" else f'Use "threehearts mod disable {mod.id}"'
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


def _open(path: Path) -> Mod:
    if not path.exists():
        raise WrongCall(f"There is no folder or zip {path}.")
    return open_mod(path.resolve().parent if path.name == MANIFEST else path.resolve(), "extra")


def _known(args: argparse.Namespace, settings: Settings) -> Mod:
    mods = {mod.id: mod for mod in discover(selection_of(args), settings)}
    if args.id not in mods:
        raise WrongCall(f'There is no mod "{args.id}". {suggest(args.id, mods)}')
    return mods[args.id]


def _ask_consent(mod: Mod, settings: Settings, agreed: bool) -> None:
    if not mod.has_code or settings.trusted_code.get(mod.id) == mod.code_hash:
        return
    complain(
        f'"{mod.id}" has Python code. Code mods are not sandboxed: it can do anything that you can on this computer.'
    )
    if not agreed:
        ask("Do you trust its author, and want to run it?")
    settings.trusted_code[mod.id] = mod.code_hash


def _warn_if_skipped(id: str, args: argparse.Namespace) -> int:
    mod = next(mod for mod in load_build(args, warn=False).mods if mod.id == id)
    if not mod.loaded:
        complain(f"It will not load yet: {mod.reason}")
    return 0
