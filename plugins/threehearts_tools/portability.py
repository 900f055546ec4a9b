"""Finds code that works for its author and fails for players: it opens the mod's files, or imports what they lack."""

import ast
import importlib.metadata
import importlib.util
import sys
from collections.abc import Iterator

from packaging.utils import canonicalize_name

from threehearts import Mod, Problem
from threehearts.tooling import MANIFEST, OWN_FILE_ADVICE, missing_package
from threehearts_tools.packing import shipped_names

FOR_MODS = ("numpy", "pydantic", "PIL", "pluggy")  # Every form of the game has these.


def unportable_code(mod: Mod) -> Iterator[Problem]:
    """Warnings, for the lines that have no error yet. A mod from pip is a folder, and brings what it needs."""
    if not mod.has_code or mod.module:
        return
    known = {(problem.file, problem.line) for problem in mod.errors}
    for file in (name for name in shipped_names(mod) if name in mod.sources):
        try:
            tree = ast.parse(mod.sources[file])
        except (SyntaxError, ValueError, RecursionError):
            continue  # Importing it says so.
        for line, code, message in (*_opened_files(tree, mod), *_undeclared_packages(tree, mod)):
            if (file, line) not in known:
                yield Problem(mod.id, file, line, code, message, "warning")


def _opened_files(tree: ast.AST, mod: Mod) -> Iterator[tuple[int, str, str]]:
    assert mod.files
    for node in ast.walk(tree):
        match node:
            case ast.Name(id="__file__"):
                yield node.lineno, "own-file", f"__file__ leads nowhere once the mod is a zip. {OWN_FILE_ADVICE}"
            case ast.Call(func=ast.Name(id="open" | "Path"), args=[ast.Constant(value=str(path)), *_]):
                if path in mod.files.names:
                    yield node.lineno, "own-file", f'this looks for "{path}" outside the mod. {OWN_FILE_ADVICE}'


def _undeclared_packages(tree: ast.AST, mod: Mod) -> Iterator[tuple[int, str, str]]:
    declared = set(map(canonicalize_name, mod.manifest.packages))
    for line, module in _needed_imports(tree):
        if module in (*FOR_MODS, *sys.stdlib_module_names) or module.startswith("threehearts"):
            continue
        if importlib.util.find_spec(module) is None:
            if not declared and f"{module}.py" not in mod.sources:
                yield line, "package", missing_package(module)
        elif declared.isdisjoint(map(canonicalize_name, names := _providers(module))):
            message = f'players may not have "{module}". Add {names[0]} = "*" under [packages] in {MANIFEST}.'
            yield line, "package", message


def _providers(module: str) -> list[str]:
    return importlib.metadata.packages_distributions().get(module) or [module]


def _needed_imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    """Each top-level module, but for those that the code can do without: under `try` or `if`."""
    if isinstance(node, ast.Import):
        yield from ((node.lineno, alias.name.partition(".")[0]) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield node.lineno, str(node.module).partition(".")[0]
    elif not isinstance(node, ast.Try | ast.If | ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from _needed_imports(child)
