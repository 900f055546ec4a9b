"""Finds a mod's imports of plugins that its manifest does not name."""

import ast
import functools
from collections.abc import Iterator

from threehearts.content.library import builds_on
from threehearts.mods.code import NAMESPACE, file_within, package_of, package_of_module
from threehearts.mods.mod import Mod
from threehearts.problems import Problem


def undeclared_imports(mods: list[Mod]) -> Iterator[Problem]:
    """Such an import works only while the other plugin happens to be loaded, and loaded first."""
    named, owners = builds_on(mods), {package_of(mod): mod.id for mod in mods if mod.has_code}
    for mod in (mod for mod in mods if mod.has_code and mod.origin != "builtin"):
        for file, source in mod.sources.items():
            for package, line in () if file.startswith(("tests/", "mods/")) else _imports(source):
                other = owners.get(package) or package.removeprefix(f"{NAMESPACE}.").removeprefix("threehearts_")
                if other not in (mod.id, *named[mod.id]):
                    message = (
                        f'this imports "{other}", which mod.toml does not name. Add {other} = "*" under [requires].'
                    )
                    yield Problem(mod.id, file_within(mod, file) or file, line, "undeclared", message, "warning")


@functools.lru_cache(maxsize=1024)
def _imports(source: bytes) -> list[tuple[str, int]]:
    try:
        nodes = ast.walk(ast.parse(source)) if b"threehearts_" in source else ()
    except (SyntaxError, ValueError, RecursionError):
        return []  # Importing it says so.
    found: dict[tuple[str, int], None] = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            above = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            found |= {(package_of_module(above + alias.name), node.lineno): None for alias in node.names}
    return [(package, line) for package, line in found if package.startswith("threehearts_") and package != NAMESPACE]
