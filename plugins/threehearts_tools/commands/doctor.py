"""doctor: what a bug report needs."""

import importlib.metadata
import platform

from packaging.requirements import Requirement

from threehearts import user_folder
from threehearts.tooling import Invocation, log_path, say, say_table
from threehearts_tools.advice import is_built


def doctor(call: Invocation) -> int:
    build = call.load(warn=False)
    required = [Requirement(line) for line in importlib.metadata.requires("threehearts") or ()]
    names = ["threehearts", *(requirement.name for requirement in required if not requirement.marker)]
    if is_built():  # It holds only the libraries that its game uses.
        names = [name for name in names if any(importlib.metadata.distributions(name=name))]
    sections = {
        "Game": {f"{call.game.id} {call.game.manifest.version}": str(call.game.place)},
        "System": {"platform": platform.platform(), "python": platform.python_version()},
        "Versions": {name: _version(name) for name in names},
        "Graphics and audio": build.display.describe() if build.display else {"display": "the plugin is not loaded"},
        "Folders": {
            **{name: str(user_folder(name)) for name in ("saves", "mods", "config", "cache")},
            "log": str(log_path()),
        },
        "Mods": {f"{mod.id} {mod.manifest.version}": mod.reason or "loaded" for mod in build.mods},
    }
    for title, facts in sections.items():
        say(title)
        say_table([(f"  {name}", value) for name, value in facts.items()])
    return 0


def _version(name: str) -> str:
    try:
        return importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        return "not installed"
