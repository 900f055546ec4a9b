"""What goes into the folder. PyInstaller follows imports, and sees neither entry points nor what a mod will import."""

import ast
import importlib.metadata
import importlib.util
import pkgutil
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from threehearts import bundled
from threehearts.tooling import MAX_BYTES, Build, is_litter
from threehearts_tools.packing import shipped_names
from threehearts_tools.portability import FOR_MODS

_BUILDER = "threehearts_tools.standalone"
# Python's own tools and jokes, and bindings to libraries under the GPL or the Sleepycat licence.
_NOT_FOR_MODS = (
    *("antigravity", "distutils", "ensurepip", "idlelib", "lib2to3", "test", "this", "turtledemo"),
    *("readline", "_gdbm", "_dbm"),
    *("numpy.distutils", "numpy.f2py", "numpy._pyinstaller", "pydantic.mypy", "pydantic.v1.mypy"),
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool"),  # The kernel has one thread.
)
_TEST_OR_SCRIPT = re.compile(r"(^|\.)(tests?|conftest|__main__|setup|_pyinstaller)(\.|$)")
# Bundled copies of these would be loaded into the player's graphics driver, which may need newer ones.
_SYSTEM_LIBRARY = re.compile(
    r"lib(stdc\+\+|gcc_s|E?GL\w*|X\w+|xcb|bsd|md|expat|z|fontconfig|freetype|png16|brotli[a-z]+)\.so[.\d]*"
)
_PANDA_PLUGIN = re.compile(r"lib(pandagl|p3headlessgl|p3openal_audio)\.(so|dll|dylib)")


class Contents:
    """The plugins that a game loads, and the libraries that they and the game import."""

    def __init__(self, built: Build) -> None:
        assert built.game
        self.game = built.game
        self.parts = [mod for mod in built.mods if mod.loaded and mod.is_part_of_game]
        self.packages = {"threehearts": _folders_of("threehearts")[0]} | {
            mod.module.partition(".")[0]: mod.code_folder for mod in self.parts if mod.module and mod.code_folder
        }
        shipped = [mod for mod in built.mods if mod.origin in ("game", "example") and mod.files and not mod.module]
        self.game_imports = _imports(
            mod.sources[name]
            for mod in shipped
            for name in shipped_names(mod)
            if name in mod.sources and "/tests/" not in name
        )
        self._owners = importlib.metadata.packages_distributions()
        code = (
            path.read_bytes() for place in self.packages.values() for path in _files_in(place) if path.suffix == ".py"
        )
        imported = {*FOR_MODS, *self.packages, *_imports(code).values(), *self.game_imports.values()}
        owners = {canonicalize_name(owner) for top in imported for owner in self._owners.get(top, ())}
        # The framework's own requirements are not followed, since they include those of every plugin.
        self.distributions = {"threehearts"}.union(*map(_requirements, owners - {"threehearts"}))

    def modules(self) -> list[str]:
        tops = [*self.packages, *FOR_MODS, *sorted(sys.stdlib_module_names)]
        found = [name for top in tops if _wanted(top) and importlib.util.find_spec(top) for name in _walk(top)]
        return [*found, "threehearts.__main__", "icu4py.locale"]  # Only compiled code imports the last.

    def unwanted_modules(self) -> list[str]:
        """Libraries try to import whatever else is installed, so a developer's tools would come along."""
        strangers = [
            module
            for module, owners in self._owners.items()
            if module.isidentifier() and self.distributions.isdisjoint(map(canonicalize_name, owners))
        ]
        plugins = [module.name for module in pkgutil.iter_modules() if module.name.startswith("threehearts_")]
        ours = {*self.packages, *sys.stdlib_module_names}
        return [*(module for module in (*strangers, *plugins) if module not in ours), *_NOT_FOR_MODS, _BUILDER]

    def data_files(self) -> list[tuple[str, str]]:
        """Each file and the folder that it goes to, laid out as in a wheel."""
        places = {mod.place: f"threehearts/_bundled/assets/{mod.id}" for mod in self.parts if mod.origin == "builtin"}
        places |= {mod.place: mod.place.name for mod in self.parts if mod.module and mod.origin != "builtin"}
        if self.game.origin == "builtin":
            places[bundled("mods")] = "threehearts/_bundled/mods"
        return [(str(_folders_of("panda3d")[0] / "etc/Config.prc"), "panda3d/etc")] + [
            (str(path), str(Path(target, path.parent.relative_to(source))))
            for source, target in places.items()
            if source.is_dir()
            for path in _files_in(source)
        ]

    def game_files(self) -> dict[str, bytes]:
        """None for the built-in game, whose files are a plugin's."""
        assert self.game.files
        names = () if self.game.origin == "builtin" else shipped_names(self.game)
        return {name: self.game.files.read(name, MAX_BYTES) for name in names}

    def panda_plugins(self) -> list[tuple[str, str]]:
        """Panda3D opens these by name, from beside its other libraries."""
        folder = _folders_of("panda3d")[0]
        return [(str(path), "panda3d") for path in sorted(folder.iterdir()) if _PANDA_PLUGIN.fullmatch(path.name)]


def ships(target: str) -> bool:
    """An installer's records name the builder's folders, and the system has its own graphics libraries."""
    name = Path(target).name
    return name not in ("direct_url.json", "RECORD") and not _SYSTEM_LIBRARY.fullmatch(name)


def _imports(sources: Iterable[bytes]) -> dict[str, str]:
    """Each absolute import, as a statement, and the top-level module that it names."""
    found: dict[str, str] = {}
    for source in sources:
        try:
            nodes = ast.walk(ast.parse(source))
        except (SyntaxError, ValueError):
            continue  # Nothing imports that file, or the game would not have loaded.
        for node in nodes:
            if isinstance(node, ast.Import):
                found |= {f"import {alias.name}": alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level and node.module not in (None, "__future__"):
                found[ast.unparse(node)] = str(node.module).partition(".")[0]
    return found


def _requirements(name: str) -> set[str]:
    """A distribution and all that it needs on this system, short of the framework."""
    found, pending = set[str](), [name]
    while pending:
        if (name := canonicalize_name(pending.pop())) not in (*found, "threehearts"):
            found.add(name)
            lines = map(Requirement, importlib.metadata.requires(name) or ())
            pending += [line.name for line in lines if not line.marker or line.marker.evaluate({"extra": ""})]
    return found


def _files_in(place: Path) -> list[Path]:
    paths = sorted(place.rglob("*")) if place.is_dir() else [place]
    return [path for path in paths if path.is_file() and not any(map(is_litter, path.relative_to(place).parts))]


def _wanted(name: str) -> bool:
    return name not in (*_NOT_FOR_MODS, _BUILDER) and not _TEST_OR_SCRIPT.search(name)


def _folders_of(package: str) -> list[Path]:
    spec = importlib.util.find_spec(package)
    return [Path(folder) for folder in (spec and spec.submodule_search_locations) or ()]


def _walk(name: str, folders: list[Path] | None = None) -> Iterator[str]:
    """A module and all below it, found without importing any."""
    yield name
    folders = _folders_of(name) if folders is None else folders
    for module in pkgutil.iter_modules(map(str, folders)):
        if _wanted(inner := f"{name}.{module.name}"):
            yield from _walk(inner, [folder / module.name for folder in folders if module.ispkg])
