"""The Python packages that a mod's code needs, and what to say when one is missing."""

import importlib.metadata
import re
import sys

from threehearts.mods.files import MANIFEST
from threehearts.mods.manifest import Manifest
from threehearts.problems import FileFault

_IN_A_BUILT_GAME = "A built game cannot install any. It has the standard library, numpy, pydantic and Pillow."


def require_packages(manifest: Manifest) -> None:
    """Raises `FileFault` unless all under `[packages]` are installed. The game never installs one itself."""
    lacking: dict[str, str] = {}
    for name, versions in manifest.packages.items():
        try:
            if not versions.contains(found := importlib.metadata.version(name)):
                lacking[name] = f'"{name}" {versions} (you have {found})'
        except importlib.metadata.PackageNotFoundError:
            lacking[name] = f'"{name}", which is not installed'
    if lacking:
        # The player pastes this into a shell, and a range may hold any sign.
        needs = (re.sub(r"[^\w.,<>=!~*+-]", "", f"{name}{manifest.packages[name]}") for name in lacking)
        wanted = " ".join(f'"{need}"' for need in needs)
        fix = _IN_A_BUILT_GAME if _is_built() else f"If you trust the mod, run: {_pip()} {wanted}"
        message = f"the mod needs the Python package {', and '.join(lacking.values())}. {fix}"
        raise FileFault("package", message, manifest.line_of("packages", next(iter(lacking))), MANIFEST)


def missing_package(module: str) -> str:
    """The cause and the fix for an import that finds nothing. A guess at its name on PyPI might be a trap."""
    cause = f'the Python package for "import {module}" is not installed.'
    if _is_built():
        return f"{cause} {_IN_A_BUILT_GAME} Put the rest in the mod."
    return (
        f"{cause} Look up its name on PyPI, and run: {_pip()} NAME. "
        f'Then declare it in {MANIFEST}, as NAME = "*" under [packages], so that players are told too.'
    )


def _is_built() -> bool:
    return getattr(sys, "frozen", False)


def _pip() -> str:
    """For the game's own Python, which may not be the one on the path."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install"
