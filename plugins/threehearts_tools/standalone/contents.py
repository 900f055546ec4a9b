"""What goes into the folder. PyInstaller follows imports, and sees neither entry points nor what a mod will import."""

import importlib.metadata
import importlib.util
import pkgutil
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from threehearts import bundled
from threehearts.tooling import ENTRY_POINTS, is_litter
from threehearts_tools.scaffold import TEMPLATE

_FOR_MODS = ("numpy", "pydantic", "PIL", "pluggy")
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


def own_packages() -> dict[str, Path]:
    points = importlib.metadata.distribution("threehearts").entry_points.select(group=ENTRY_POINTS)
    names = ["threehearts", *sorted(point.module.partition(".")[0] for point in points)]
    return {name: _folders_of(name)[0] for name in names}


def modules() -> list[str]:
    tops = [*own_packages(), *_FOR_MODS, *sorted(sys.stdlib_module_names)]
    return [name for top in tops if _wanted(top) and importlib.util.find_spec(top) for name in _walk(top)]


def unwanted_modules() -> list[str]:
    """Libraries try to import whatever else is installed, so a developer's tools would come along."""
    needed = requirements("threehearts")
    strangers = [
        module
        for module, owners in importlib.metadata.packages_distributions().items()
        if module.isidentifier() and needed.isdisjoint(map(canonicalize_name, owners))
    ]
    ours = {*own_packages(), *sys.stdlib_module_names}
    return [*(module for module in strangers if module not in ours), *_NOT_FOR_MODS, "threehearts_tools.standalone"]


def requirements(name: str) -> set[str]:
    """A distribution and all that it needs on this system."""
    lines = map(Requirement, importlib.metadata.requires(name) or ())
    direct = [line.name for line in lines if not line.marker or line.marker.evaluate({"extra": ""})]
    return {canonicalize_name(name), *(found for other in direct for found in requirements(other))}


def data_files() -> list[tuple[str, str]]:
    """Each file and the folder that it goes to, laid out as in a wheel."""
    places = {
        bundled("assets"): "threehearts/_bundled/assets",
        bundled("mods"): "threehearts/_bundled/mods",
        TEMPLATE: "threehearts/mods/template",
    }
    return [(str(_folders_of("panda3d")[0] / "etc/Config.prc"), "panda3d/etc")] + [
        (str(path), str(Path(target, path.parent.relative_to(source))))
        for source, target in places.items()
        for path in sorted(source.rglob("*"))
        if path.is_file() and not any(map(is_litter, path.relative_to(source).parts))
    ]


def panda_plugins() -> list[tuple[str, str]]:
    """Panda3D opens these by name, from beside its other libraries."""
    folder = _folders_of("panda3d")[0]
    return [(str(path), "panda3d") for path in sorted(folder.iterdir()) if _PANDA_PLUGIN.fullmatch(path.name)]


def ships(target: str) -> bool:
    """An installer's records name the builder's folders, and the system has its own graphics libraries."""
    name = Path(target).name
    return name not in ("direct_url.json", "RECORD") and not _SYSTEM_LIBRARY.fullmatch(name)


def _wanted(name: str) -> bool:
    return name not in (*_NOT_FOR_MODS, "threehearts_tools.standalone") and not _TEST_OR_SCRIPT.search(name)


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
