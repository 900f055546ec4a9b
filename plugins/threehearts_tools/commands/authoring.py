"""mod new, schema and reference."""

import json
import sys
import tempfile
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from threehearts import Refusal
from threehearts.tooling import MOD_ID, Invocation, WrongCall, describe, discover, is_portable, load, say
from threehearts_tools.reference.catalog import Catalog
from threehearts_tools.reference.pages import reference_pages
from threehearts_tools.reference.schemas import schema_files
from threehearts_tools.scaffold import SCHEMAS, starter_files


def new_mod(call: Invocation) -> int:
    id, shell, selection = call.args.id, call.open_shell(), call.selection
    if not MOD_ID.fullmatch(id):
        raise WrongCall(f'"{id}" cannot be an id. Use a-z, digits, "_" and "-", starting with a letter: my_mod.')
    if not is_portable(id):
        raise WrongCall(f'Windows allows no folder named "{id}". Choose another id.')
    if id == "core" or any(mod.id == id and mod.is_part_of_game for mod in discover(selection, shell.settings)):
        raise WrongCall(f'"{id}" is the id of a part of the game. Choose another.')
    folder = Path(id)
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise Refusal(f"{folder.resolve()} exists already. Choose another id, or move it away.")
    files = starter_files(id)
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        _write(Path(scratch) / id, files)
        build = load(replace(selection, folders=(*selection.folders, Path(scratch))), shell.settings, shell.lang)
        files |= {f"{SCHEMAS}/{name}": text for name, text in _schemas(Catalog(build)).items()}
    _write(folder, files)
    say(
        f'Made the mod "{id}" in {folder.resolve()}. Next:',
        f"  threehearts play --dev --mods {id} --scene arcana:chapter_1 --profile modding",
        f"  pytest {id}",
        f"  threehearts mod pack {id}",
    )
    return 0


def write_schemas(call: Invocation) -> int:
    return _publish(call.args.folder, _schemas(_catalog(call)))


def write_reference(call: Invocation) -> int:
    return _publish(call.args.folder, reference_pages(_catalog(call)))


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


def _write(folder: Path, files: dict[str, str]) -> None:
    try:
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode(errors="replace"))
    except OSError as error:
        raise Refusal(f"{folder} cannot be written: {describe(error)}. Choose another place.") from error
