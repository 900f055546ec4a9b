"""mod new, schema and reference."""

import argparse
import json
import sys
import tempfile
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from threehearts.build import load
from threehearts.cli.common import load_build, open_shell, say, selection_of
from threehearts.mods.discover import discover
from threehearts.mods.manifest import MOD_ID
from threehearts.mods.scaffold import SCHEMAS, starter_files
from threehearts.paths import is_portable
from threehearts.problems import Refusal, WrongCall, describe
from threehearts.reference.catalog import Catalog
from threehearts.reference.pages import reference_pages
from threehearts.reference.schemas import schema_files


def new_mod(args: argparse.Namespace) -> int:
    id, shell, selection = args.id, open_shell(args), selection_of(args)
    if not MOD_ID.fullmatch(id):
        raise WrongCall(f'"{id}" cannot be an id. Use a-z, digits, "_" and "-", starting with a letter: my_mod.')
    if not is_portable(id):
        raise WrongCall(f'Windows allows no folder named "{id}". Choose another id.')
    if id == "core" or any(mod.id == id and mod.origin == "builtin" for mod in discover(selection, shell.settings)):
        raise WrongCall(f'"{id}" is the id of a built-in plugin. Choose another.')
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


def write_schemas(args: argparse.Namespace) -> int:
    return _publish(args.folder, _schemas(_catalog(args)))


def write_reference(args: argparse.Namespace) -> int:
    return _publish(args.folder, reference_pages(_catalog(args)))


def _catalog(args: argparse.Namespace) -> Catalog:
    build = load_build(args)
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
