"""The files of a new game or mod, made from templates.

A template's file whose name ends in ".in" is text with `@name@` blanks, and loses that ending. The ending, and "dot-"
for a leading dot, keep other tools from taking it for the real file. Any other file is copied as it is.
"""

import json
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path

from threehearts import Mod, Refusal, bundled
from threehearts.tooling import MAX_BYTES, ModFiles, is_inside, program_name
from threehearts_tools.advice import game_option

Template = Mapping[str, bytes]
MOD_TEMPLATE = "mod_template/"
SCHEMAS = ".schemas"  # Hidden, so that the game and `mod pack` pass it by.
_ABOUT = "template.toml"
_PYTHON = "python/"  # The part of a template that only --python adds.


def game_files(id: str) -> dict[str, bytes]:
    values = {"game": id, "game_module": id.replace("-", "_"), "game_title": _title(id)}
    return _filled(_folder(_own(), "common_template/") | _folder(_own(), "game_template/"), values)


def starts_of(game: Mod, mods: Iterable[Mod]) -> dict[str, Template]:
    """The template of each loaded mod that has one, by that mod's id. The first is the default.

    That is the game's own, or else that of the first plugin in its manifest, or else one that suits any game.
    """
    named = [game.id, *game.manifest.requires, *game.manifest.optional]
    found = {mod.id: _folder(mod.files, MOD_TEMPLATE) for mod in mods if mod.loaded and mod.files}
    found.pop("tools", None)
    starts = {id: found[id] for id in named if found.get(id)} or {game.id: _folder(_own(), MOD_TEMPLATE)}
    return starts | {id: template for id, template in found.items() if template}


def mod_files(id: str, game: Mod, start: Template, place: Path, *, python: bool = False) -> dict[str, bytes]:
    """For a mod that will lie in `place`."""
    assert game.manifest.game
    template = _folder(_own(), "common_template/") | {
        name: data for name, data in start.items() if not name.startswith(_PYTHON)
    }
    if python and not {"plugin.py", "plugin.py.in"} & start.keys():
        own = {name.removeprefix(_PYTHON): data for name, data in start.items() if name.startswith(_PYTHON)}
        template |= own or _folder(_own(), MOD_TEMPLATE + _PYTHON)
    if game.origin != "builtin" and not is_inside(place, game.place):  # Its tests cannot find the game by themselves.
        template["conftest.py.in"] = _own().read("conftest.py.in")
    values = {
        "id": id,
        "module": id.replace("-", "_"),
        "title": _title(id),
        "game": game.id,
        "game_title": game.manifest.game.title,
        "game_path": json.dumps(_way(place, game.place), ensure_ascii=False),
        "game_option": game_option(game, _way(place, game.place)),
        "scene_option": scene_option(id, start),
        "program": program_name(),
    }
    template.pop(_ABOUT, None)
    return _filled(template, values)


def scene_option(id: str, start: Template) -> str:
    """What starts the game where a new mod shows, if its template names such a scene."""
    try:
        scene = tomllib.loads(start.get(_ABOUT, b"").decode()).get("scene")
    except ValueError as error:
        raise Refusal(f"{MOD_TEMPLATE}{_ABOUT} is not valid TOML: {error}.") from error
    return f" --scene {scene}".replace("@id@", id) if scene else ""


def _own() -> ModFiles:
    return ModFiles(bundled("assets") / "tools")


def _folder(files: ModFiles, folder: str) -> dict[str, bytes]:
    return {name[len(folder) :]: files.read(name, MAX_BYTES) for name in files.under(folder, "")}


def _filled(template: Template, values: Mapping[str, str]) -> dict[str, bytes]:
    """A blank with no value stays, as those of a new game's own mod template must."""

    def fill(data: bytes) -> bytes:
        for name, value in values.items():
            data = data.replace(f"@{name}@".encode(), value.encode())
        return data

    files = {}
    for name, data in template.items():
        real = re.sub("(^|/)dot-", r"\1.", name.removesuffix(".in"))
        files[fill(real.encode()).decode()] = fill(data) if name.endswith(".in") else data
    return files


def _title(id: str) -> str:
    return id.replace("-", " ").replace("_", " ").title()


def _way(start: Path, goal: Path) -> str:
    try:
        return Path(os.path.relpath(goal, start)).as_posix()
    except ValueError:  # They are on different drives.
        return goal.as_posix()
