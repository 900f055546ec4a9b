"""game new, mod new, schema and reference."""

import importlib.metadata
import json
import os
import sys
import tempfile
from collections.abc import Callable, Collection, Mapping
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from threehearts import Refusal, suggest
from threehearts.tooling import (
    ENTRY_POINTS,
    MOD_ID,
    Build,
    Invocation,
    Selection,
    WrongCall,
    describe,
    discover,
    is_inside,
    is_portable,
    load,
    program_name,
    say,
)
from threehearts_tools.advice import command
from threehearts_tools.examining import load_as_shipped
from threehearts_tools.reference.catalog import Catalog
from threehearts_tools.reference.pages import reference_pages
from threehearts_tools.reference.schemas import schema_files
from threehearts_tools.scaffold import SCHEMAS, game_files, mod_files, scene_option, starts_of


def new_game(call: Invocation) -> int:
    id, folder = call.args.id, Path(call.args.id)
    _check_id(id, folder, importlib.metadata.entry_points(group=ENTRY_POINTS).names, "the framework")
    _create(folder, game_files(id), lambda draft: load_as_shipped(Selection(game=draft)))
    say(
        f'Made the game "{id}" in {folder.resolve()}. Next:',
        f"  {program_name()} play --game {id} --dev",
        f"  pytest {id}",
        f"  {program_name()} game build {id}",
    )
    return 0


def new_mod(call: Invocation) -> int:
    id, shell, selection, game = call.args.id, call.open_shell(), call.selection, call.game
    folder = Path(id)
    if game.origin != "builtin" and is_inside(
        Path.cwd(), game.place
    ):  # Elsewhere in it, they would be the game's files.
        folder = Path(os.path.relpath(game.place / "mods" / id))
    mods = discover(selection, shell.settings)
    _check_id(id, folder, [mod.id for mod in mods if mod.is_part_of_game], "the game")
    starts = starts_of(game, mods)
    if (start := call.args.start or next(iter(starts))) not in starts:
        raise WrongCall(f'--start: there is no start "{start}". {suggest(start, starts)}')

    def load_with(draft: Path) -> Build:
        return load(replace(selection, folders=(*selection.folders, draft)), shell.settings, shell.lang)

    _create(folder, mod_files(id, game, starts[start], folder.resolve(), python=call.args.python), load_with)
    say(
        f'Made the mod "{id}" in {folder.resolve()}. Next:',
        "  " + command(call, f"play --dev --mods {folder}{scene_option(id, starts[start])} --profile modding"),
        f"  pytest {folder}",
        "  " + command(call, f"mod pack {folder}"),
    )
    if not call.args.start and not call.args.python:
        others = ", ".join(f"--start {other}" for other in starts if other != start)
        say(f"For another start, add {f'{others} or ' if others else ''}--python.")
    return 0


def write_schemas(call: Invocation) -> int:
    return _publish(call.args.folder, _schemas(_catalog(call)))


def write_reference(call: Invocation) -> int:
    return _publish(call.args.folder, reference_pages(_catalog(call)))


def _check_id(id: str, folder: Path, taken: Collection[str], whose: str) -> None:
    if not MOD_ID.fullmatch(id):
        raise WrongCall(f'"{id}" cannot be an id. Use a-z, digits, "_" and "-", starting with a letter: night_owl.')
    if not is_portable(id):
        raise WrongCall(f'Windows allows no folder named "{id}". Choose another id.')
    if id == "core" or id in taken:
        raise WrongCall(f'"{id}" is the id of a part of {whose}. Choose another.')
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise Refusal(f"{folder.resolve()} exists already. Choose another id, or move it away.")


def _create(folder: Path, files: dict[str, bytes], load_draft: Callable[[Path], Build]) -> None:
    """A draft is loaded first, so that the schemas know the new kinds and ids."""
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        _write(draft := Path(scratch) / folder.name, files)
        schemas = _schemas(Catalog(load_draft(draft)))
    _write(folder, files | {f"{SCHEMAS}/{name}": text for name, text in schemas.items()})


def _catalog(call: Invocation) -> Catalog:
    build = call.load()
    with redirect_stdout(sys.stderr):
        return Catalog(build)


def _schemas(catalog: Catalog) -> dict[str, str]:
    return {name: json.dumps(schema, ensure_ascii=False) + "\n" for name, schema in schema_files(catalog).items()}


def _publish(folder: Path, files: dict[str, str]) -> int:
    _write(folder, files)
    say(f"Wrote {', '.join(files)} in {folder}.")
    return 0


def _write(folder: Path, files: Mapping[str, str | bytes]) -> None:
    try:
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode(errors="replace"))
    except OSError as error:
        raise Refusal(f"{folder} cannot be written: {describe(error)}. Choose another place.") from error
