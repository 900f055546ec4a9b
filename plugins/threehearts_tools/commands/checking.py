"""mod check and mod pack."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path

from packaging.specifiers import SpecifierSet

from threehearts import Mod, Problem, Refusal, Settings, user_folder, write_atomically
from threehearts.tooling import (
    MANIFEST,
    Invocation,
    Selection,
    WrongCall,
    build,
    complain,
    describe,
    discover,
    is_inside,
    open_mod,
    say,
    say_json,
)
from threehearts_tools.packing import shipped_names, zipped


def check_mod(call: Invocation) -> int:
    mod = open_path(call.args.path)
    problems = _examine(mod, mod.place, call)
    if call.args.json:
        fields = ("severity", "code", "file", "line", "message")
        say_json([{name: getattr(problem, name) for name in fields} for problem in problems])
    else:
        for problem in problems:
            say(f"{problem.severity}: {problem}")
        errors = sum(problem.severity == "error" for problem in problems)
        say(f"{mod.id}: {errors} error(s), {len(problems) - errors} warning(s).")
    return 1 if mod.errors else 0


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
        for problem in _examine(packed, source.place, call, source.code_hash):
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


def _examine(mod: Mod, place: Path, call: Invocation, code_hash: str | None = None) -> list[Problem]:
    """Every problem of a mod. `place` and `code_hash` are those of the original, if this is a copy."""
    shell = call.open_shell()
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
            try_out(mod, call.selection, shell.settings, shell.lang)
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


def try_out(mod: Mod, selection: Selection, settings: Settings, lang: str) -> None:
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
        mod.problems += built.unused_texts(mod)
    if any(error.code == "dependency" for error in mod.errors):
        present = {other.id for other in others if other.loaded}
        requires = {id: SpecifierSet() for id in mod.manifest.requires if id in present}
        mod.status, mod.manifest = "loaded", mod.manifest.model_copy(update={"requires": requires, "conflicts": {}})
        build([*others, mod], settings.mod_order, lang)


def open_path(path: Path) -> Mod:
    if not path.exists():
        raise WrongCall(f"There is no folder or zip {path}.")
    return open_mod(path.resolve().parent if path.name == MANIFEST else path.resolve(), "extra")
