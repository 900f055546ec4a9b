"""mod check and mod pack."""

import sys
import tempfile
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from threehearts import Mod, Problem, Refusal, user_folder, write_atomically
from threehearts.tooling import (
    MANIFEST,
    Invocation,
    WrongCall,
    complain,
    describe,
    is_inside,
    open_mod,
    say,
    say_json,
    unread_files,
)
from threehearts_tools.advice import command
from threehearts_tools.examining import (
    errors_among,
    game_problems,
    in_order,
    is_game,
    load_as_shipped,
    try_out,
)
from threehearts_tools.packing import shipped_names, zipped
from threehearts_tools.portability import unportable_code


def check_mod(call: Invocation) -> int:
    mod = open_path(call.args.path)
    problems = _examine(mod, mod.place, call)
    errors = len(errors_among(problems))
    if call.args.json:
        fields = ("severity", "code", "file", "line", "message")
        say_json([{name: getattr(problem, name) for name in fields} for problem in problems])
    else:
        for problem in problems:
            say(f"{problem.severity}: {problem}")
        say(f"{mod.id}: {errors} error(s), {len(problems) - errors} warning(s).")
    return 1 if errors else 0


def pack_mod(call: Invocation) -> int:
    source = open_path(call.args.path)
    if source.files is None:
        raise Refusal("The mod was not packed:", *source.errors)
    name = f"{source.id}-{source.manifest.version}.zip"
    out = (call.args.out / name if call.args.out and call.args.out.is_dir() else call.args.out or Path(name)).resolve()
    if out.suffix.lower() != ".zip" and out.exists():
        raise WrongCall(f"--out: {out} exists and is no zip. Name a file that ends in .zip.")
    names = shipped_names(source, out)
    data = zipped(source, names)
    with tempfile.TemporaryDirectory() as scratch:
        # The zip is checked and not the folder, in case the mod needs a file that was left out.
        (draft := Path(scratch) / f"{source.id}.zip").write_bytes(data)
        packed = open_mod(draft, "extra")
        problems = _examine(packed, source.place, call, source.code_hash)
    for problem in problems:
        complain(f"{problem.severity}: {problem}")
    if errors := errors_among(problems):
        raise Refusal(f"The mod was not packed: it has {len(errors)} error(s).")
    try:
        write_atomically(out, data)
    except OSError as error:
        raise Refusal(f"{out} cannot be written: {describe(error)}. Choose another place with --out.") from error
    if left_out := sorted({name.partition("/")[0] for name in source.files.names if name not in names}):
        say(f"Left out: {', '.join(left_out)}.")
    say(f"Packed {len(names)} file(s) into {out}.")
    return 0


def _examine(mod: Mod, place: Path, call: Invocation, code_hash: str | None = None) -> list[Problem]:
    """Every problem of a mod. `place` and `code_hash` are those of the original, if this is a copy."""
    shell = call.open_shell()
    if (
        is_inside(place, user_folder("mods"))
        and mod.has_code
        and shell.settings.trusted_code.get(mod.id) != (code_hash or mod.code_hash)
    ):
        way = command(call, f"mod enable {mod.id}")
        message = f'checking would run its code, which you have not agreed to. Run "{way}" first.'
        mod.problems.append(Problem(mod.id, "plugin.py", 1, "consent", message))
    elif is_game(mod):
        if not mod.errors:
            selection = call.selection if mod.place == call.game.place else replace(call.selection, game=mod.place)
            return game_problems(load_as_shipped(selection, shell.lang))
    elif mod.files is not None:
        with redirect_stdout(sys.stderr):
            try_out(mod, call.selection, shell.settings, shell.lang)
        mod.problems += [*unread_files(mod), *unportable_code(mod)]
    return in_order(mod.problems)


def open_path(path: Path) -> Mod:
    if not path.exists():
        raise WrongCall(f"There is no folder or zip {path}.")
    return open_mod(path.resolve().parent if path.name == MANIFEST else path.resolve(), "extra")
