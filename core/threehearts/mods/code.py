"""Imports plugins' code, and imports it again when it has changed.

A mod's modules live under `threehearts_mods.<id>`, so two mods can each have a `util.py`. Like `sys.modules`,
which it manages, this is shared by the whole process.
"""

import importlib
import importlib.abc
import linecache
import sys
import traceback
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from threehearts.hangs import Hung
from threehearts.mods.files import MAX_BYTES
from threehearts.mods.mod import Mod
from threehearts.mods.packages import missing_package, require_packages
from threehearts.problems import FileFault, Problem, describe
from threehearts.text import decode

NAMESPACE = "threehearts_mods"
# `sys.exit()` in a mod is that mod's fault. Ctrl+C is the player's wish.
MOD_ERRORS = (Exception, SystemExit, Hung)
OWN_FILE_ADVICE = 'Read a file of the mod with threehearts.own_file("name.txt").text, which works from a zip too.'
"""What to tell the author of code that opens its mod's files by their paths."""


@dataclass(frozen=True)
class _Imported:
    mod: Mod
    module: ModuleType
    built_on: tuple[ModuleType | None, ...]


@dataclass(frozen=True)
class Reader:
    """The mod whose files a package reads, and the checksum of each that it has read since it was imported."""

    mod: Mod
    checksums: dict[str, int] = field(default_factory=dict)

    def holds_for(self, mod: Mod) -> bool:
        files = mod.files
        return all(
            files and name in files.names and zlib.crc32(files.read(name, MAX_BYTES)) == checksum
            for name, checksum in self.checksums.items()
        )


_readers: dict[str, Reader] = {}  # by package name
_imported: dict[str, _Imported] = {}  # by package name
_latest: dict[str, tuple[bytes, CodeType]] = {}  # by file name
_served: dict[str, dict[str, tuple[str, bytes]]] = {}  # package -> path within it -> (file name, source)


def package_of(mod: Mod) -> str:
    return mod.module.partition(".")[0] if mod.module else f"{NAMESPACE}.{mod.id}"


def package_of_module(name: str) -> str:
    return ".".join(name.split(".")[: 2 if name.startswith(NAMESPACE + ".") else 1])


def reader_of(module: str) -> Reader | None:
    return _readers.get(package_of_module(module))


def import_plugin(mod: Mod, earlier: dict[str, ModuleType]) -> ModuleType:
    """The mod's plugin module. It is imported anew only after a change to its code, or what that builds on or reads."""
    require_packages(mod.manifest)
    package = package_of(mod)
    optional = () if mod.origin == "builtin" else mod.manifest.optional  # A built-in imports only what it requires.
    built_on = tuple(earlier.get(id) for id in (*mod.manifest.requires, *optional))
    known = _imported.get(package)
    same = known and (known.mod.code_hash, known.mod.place, known.built_on) == (mod.code_hash, mod.place, built_on)
    if known and same and _readers[package].holds_for(mod):
        _readers[package] = Reader(mod, _readers[package].checksums)
        return known.module
    _readers[package] = Reader(mod)
    if known or not mod.module or package in _served:
        _forget(package)
        _serve(mod, package)
    mod.code_hash  # noqa: B018 (read the sources before they can change)
    try:
        module = importlib.import_module(mod.module or f"{package}.plugin")
    except BaseException:
        _forget(package)
        _serve(mod, package)
        raise
    _imported[package] = _Imported(mod, module, built_on)
    return module


@contextmanager
def tentatively() -> Iterator[None]:
    """If the block raises, put back the modules that the running game uses."""
    modules, imported, served, readers = dict(sys.modules), dict(_imported), dict(_served), dict(_readers)
    try:
        yield
    except BaseException:
        for package in {*_served, *_imported, *imported}:
            _forget(package)
        sys.modules.update(modules)
        _imported.update(imported)
        _served.update(served)
        _readers.update(readers)
        raise


def problem_at_error(mod: Mod, error: BaseException, doing: str) -> Problem:
    """Place an exception at the deepest line of the mod's own code."""
    if isinstance(error, FileFault):
        return error.problem(mod.id, "plugin.py")
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    code, cause = "code", describe(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        code, cause = "syntax", f"SyntaxError: {error.msg}"
    own = [(file, line) for name, line in places if (file := file_within(mod, name))]
    file, line = own[-1] if own else ("plugin.py", 1)
    fix = "Mend this line."
    if isinstance(error, ModuleNotFoundError) and f"{error.name}.py" in mod.sources:
        fix = f'Reach the mod\'s own files with "from . import {error.name}".'
    elif isinstance(error, ModuleNotFoundError) and (error.name or "").startswith(f"{NAMESPACE}."):
        other = str(error.name).split(".")[1]
        fix = f'Install that mod, and add {other} = "*" under [requires].'
        if other in mod.manifest.requires:
            fix = f'"{other}" has no such file. Check its name, and the version of that mod.'
        elif other in mod.manifest.optional:
            fix = f'"{other}" is optional, so it may be absent. Catch the ImportError, or move it to [requires].'
    elif isinstance(error, ModuleNotFoundError) and _is_a_package(error.name or ""):
        return Problem(mod.id, file, line or 1, "package", missing_package(str(error.name)))
    elif isinstance(error, FileNotFoundError | NotADirectoryError):
        fix = OWN_FILE_ADVICE if error.filename else ""
    return Problem(mod.id, file, line or 1, code, f"{doing} failed with {cause}. {fix}" if fix else cause)


def _is_a_package(module: str) -> bool:
    """Whether pip might have it, unlike a misspelt part of a package, of the game or of Python."""
    return module.isidentifier() and not module.startswith("threehearts") and module not in sys.stdlib_module_names


def problem_at_function(mod: Mod, function: Callable[..., Any], code: str, message: str) -> Problem:
    source = getattr(function, "__code__", None)
    file = source and file_within(mod, source.co_filename)
    return Problem(mod.id, file or "plugin.py", source.co_firstlineno if source and file else 1, code, message)


def file_within(mod: Mod, filename: str) -> str | None:
    root = mod.code_folder or mod.place
    return Path(filename).relative_to(root).as_posix() if Path(filename).is_relative_to(root) else None


def _forget(package: str) -> None:
    _imported.pop(package, None)
    if package in sys.modules or package in _served:  # Going through every module is slow, and a new mod has none.
        for name in [name for name in sys.modules if name == package or name.startswith(package + ".")]:
            del sys.modules[name]


def _serve(mod: Mod, package: str) -> None:
    if mod.code_folder is None:
        _served[package] = {name: (str(mod.place / name), source) for name, source in mod.sources.items()}
    elif mod.code_folder.is_file():
        _served[package] = {"__init__.py": next(iter(mod.sources.items()))}
    else:
        _served[package] = {file_within(mod, name) or name: (name, source) for name, source in mod.sources.items()}
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)


def _compiled(filename: str, source: bytes) -> CodeType:
    # Compared by content: the stamps in .pyc files miss two edits within a second.
    if filename not in _latest or _latest[filename][0] != source:
        try:
            text = decode(source)
        except FileFault as fault:
            raise SyntaxError(str(fault), (filename, fault.line, 1, "")) from None
        _latest[filename] = source, compile(text, filename, "exec", dont_inherit=True)
        linecache.cache[filename] = (len(source), None, text.splitlines(True), filename)  # For tracebacks from a zip.
    return _latest[filename][1]


class _Finder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name == NAMESPACE:
            return ModuleSpec(name, self, is_package=True)
        package = package_of_module(name)
        files = _served.get(package)
        if files is None:
            return None
        stem = name[len(package) + 1 :].replace(".", "/")
        folder = stem + "/" if stem else ""
        is_package = not stem or any(file.startswith(folder) for file in files)
        found = files.get(folder + "__init__.py" if is_package else stem + ".py")
        if found is None and not is_package:
            return None
        spec = ModuleSpec(name, self, origin=found and found[0], loader_state=found, is_package=is_package)
        spec.has_location = found is not None
        if found and is_package and not name.startswith(NAMESPACE):
            spec.submodule_search_locations = [str(Path(found[0]).parent)]
        return spec

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and module.__spec__.loader_state:
            exec(_compiled(*module.__spec__.loader_state), vars(module))


_FINDER = _Finder()
