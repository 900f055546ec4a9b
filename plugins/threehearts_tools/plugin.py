"""Every load imports this, so the commands' own modules wait until one of them is run."""

import argparse
import importlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from threehearts import Game, Mod, Subcommand, hookimpl
from threehearts.tooling import Invocation
from threehearts_tools.advice import is_built

_BUILD = "Make a folder that plays a game without Python"
_Argument = tuple[str, dict[str, Any]]
_ID: _Argument = ("id", {"metavar": "ID"})
_PATH: _Argument = ("path", {"type": Path, "metavar": "PATH", "help": "a mod's folder or zip"})
_TRUST: _Argument = ("--yes", {"action": "store_true", "help": "agree to run the mod's code, which is not sandboxed"})
_KIND: _Argument = ("kind", {"metavar": "KIND", "help": "sprites, maps, ..."})
_FIELD: _Argument = ("field", {"metavar": "FIELD", "nargs": "?", "default": "", "help": "a dotted path"})
_FOLDER: _Argument = ("folder", {"type": Path, "metavar": "DIR", "help": "where to write them; --mods adds your own"})
_ZIP: _Argument = ("--out", {"type": Path, "metavar": "FILE", "help": "the zip to write (default: ./ID-VERSION.zip)"})
_RECORDING: _Argument = ("recording", {"type": Path, "metavar": "RECORDING", "help": "from play or sim, with --record"})
_GAME: _Argument = ("folder", {"type": Path, "metavar": "DIR", "nargs": "?", "help": "the game (default: as --game)"})
_BUILT: _Argument = ("--out", {"type": Path, "metavar": "FOLDER", "help": "the folder to make (default: dist/ID)"})
_WHOSE: _Argument = ("--profile", {"dest": "mods_of", "metavar": "NAME", "help": "that profile's mod set alone"})
_AGREE: _Argument = (
    "--yes",
    {"action": "store_true", "help": "agree to downgrades, and to code that is not sandboxed"},
)
_WANTED: _Argument = ("mod", {"metavar": "PATH_OR_ID", "nargs": "+", "help": 'a folder, a zip, an id, or "ID==1.2"'})
_SOME: _Argument = ("id", {"metavar": "ID", "nargs": "*", "help": "only these (default: all)"})
_ZIPS: _Argument = ("folder", {"type": Path, "metavar": "DIR", "help": "a folder of zips from mod pack"})
_ACTION: _Argument = ("action", {"choices": ("add", "list", "remove")})
_PLACE: _Argument = ("place", {"metavar": "PLACE", "nargs": "?", "help": "a folder with an index.json, or its URL"})
_WORDS: _Argument = ("words", {"metavar": "WORD", "nargs": "*", "help": "in its id, name, description or author"})
_SET: _Argument = ("file", {"type": Path, "metavar": "FILE", "help": "the file to write"})
_MATCH: _Argument = ("file", {"type": Path, "metavar": "FILE", "nargs": "?", "help": "a mod set or a recording"})
_START: _Argument = ("--start", {"metavar": "PLUGIN", "help": "the part of the game to mod (default: its first)"})
_PYTHON: _Argument = ("--python", {"action": "store_true", "help": "add a plugin.py; without it, the mod is only data"})
_SWITCHED_OFF: _Argument = ("--yes", {"action": "store_true", "help": "agree to run its mods that are switched off"})
_LANG: _Argument = ("language", {"metavar": "LANG", "help": "a language's code, like es or pt-BR"})
_PO: _Argument = ("--out", {"type": Path, "metavar": "FILE", "help": "the file to write or update (default: LANG.po)"})
_OF: _Argument = ("--of", {"metavar": "ID", "help": "only the texts of this plugin or mod"})
_LEFT: _Argument = ("--list", {"action": "store_true", "help": "name each text that is left"})


@hookimpl
def add_subcommands() -> list[Subcommand]:
    return [
        _command("content list", "content.list_records", "List the records of a kind", _KIND, json=True),
        _command("content show", "content.show_record", "Show one record", _KIND, _ID, json=True),
        _command("content why", "content.explain_record", "Name every write to a field", _KIND, _ID, _FIELD, json=True),
        _command("game new", "authoring.new_game", "Start a small working game in ./ID", _ID),
        *([] if is_built() else [_command("game build", "build.build_game", _BUILD, _GAME, _BUILT)]),
        _command("locale export", "languages.export", "Write every text as a gettext PO file", _LANG, _PO, _OF),
        _command("locale status", "languages.status", "Show what is left to translate", _LANG, _OF, _LEFT, json=True),
        _command("mod new", "authoring.new_mod", "Start a small working mod in ./ID", _ID, _START, _PYTHON),
        _command("mod list", "mods.list_mods", "Show the load order and each mod's status", _WHOSE, json=True),
        _command(
            "mod check",
            "checking.check_mod",
            "List every problem of a mod or a game. This runs its code",
            _PATH,
            json=True,
        ),
        _command("mod pack", "checking.pack_mod", "Check a mod and zip it. This runs its code", _PATH, _ZIP),
        _command("mod index", "catalog.make_index", "Write the index.json of a folder of zips", _ZIPS),
        _command("mod source", "catalog.change_sources", "The indexes that you trust", _ACTION, _PLACE, json=True),
        _command("mod search", "catalog.search_mods", "Search your sources and the example mods", _WORDS, json=True),
        _command("mod install", "catalog.install_mods", "Install mods and what they require", _WANTED, _AGREE, _WHOSE),
        _command("mod update", "catalog.update_mods", "Get the newest versions that fit", _SOME, _AGREE, _WHOSE),
        _command("mod export", "catalog.export_mods", "Describe your enabled mods exactly, in one file", _SET, _WHOSE),
        _command("mod sync", "catalog.sync_mods", "Match a mod set, a recording or a save", _MATCH, _AGREE, _WHOSE),
        _command("mod enable", "mods.enable_mod", "Switch a mod on", _ID, _TRUST, _WHOSE),
        _command("mod disable", "mods.disable_mod", "Switch a mod off. Its saved state is kept", _ID, _WHOSE),
        _command("mod remove", "mods.remove_mod", "Take a mod out of your mods folder. Its saved state is kept", _ID),
        _command(
            "mod bisect",
            "bisect.bisect_mods",
            "Find the fewest mods that make a recording fault",
            _RECORDING,
            _SWITCHED_OFF,
            json=True,
        ),
        _command("schema", "authoring.write_schemas", "Write JSON Schemas, with which an editor checks mods", _FOLDER),
        _command("reference", "authoring.write_reference", "Write pages of every hook, kind and word", _FOLDER),
        _command("doctor", "doctor.doctor", "Show versions, graphics, audio, folders and mods, for a bug report"),
    ]


@hookimpl(optionalhook=True)
def mod_entries(game: Game, mod: Mod | None) -> Iterable[object]:
    from threehearts_tools.screens.entries import entries

    return entries(game, mod)


@hookimpl(optionalhook=True)
def match_saved_mods(game: Game, profile: str) -> None:
    from threehearts_tools.screens.entries import match_save

    match_save(game, profile)


def _command(name: str, function: str, help: str, *arguments: _Argument, json: bool = False) -> Subcommand:
    def run(call: Invocation) -> int:
        module, _, attribute = function.partition(".")
        found: Callable[[Invocation], int] = getattr(
            importlib.import_module(f"{__package__}.commands.{module}"), attribute
        )
        return found(call)

    def add_arguments(parser: argparse.ArgumentParser) -> None:
        for flag, options in arguments:
            parser.add_argument(flag, **options)

    return Subcommand(name, run, help, add_arguments, json)
