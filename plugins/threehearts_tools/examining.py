"""Finds every problem of a mod or a game, by loading it."""

import re
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import replace

from packaging.specifiers import SpecifierSet

from threehearts import Mod, Problem, Settings
from threehearts.tooling import MANIFEST, Build, Selection, build, discover, load, unread_files
from threehearts_tools.letter_check import undrawn_letters
from threehearts_tools.sound_check import damaged_sounds

_READ_BY_OTHERS = ("plugins/", "mods/")


def is_game(mod: Mod) -> bool:
    """A `[game]` table with a mistake in it is missing from the manifest, so the text is asked too."""
    if mod.manifest.game or not mod.files or MANIFEST not in mod.files.names:
        return mod.manifest.game is not None
    return re.search(rb"(?m)^\s*\[game\]", mod.files.read(MANIFEST)) is not None


def try_out(mod: Mod, selection: Selection, settings: Settings, lang: str) -> None:
    """Load the mod among the others, even if its manifest has errors: the rest of it may have more."""
    settings.switch_mods(dict.fromkeys(mod.manifest.requires, True))
    found = discover(selection, settings)
    others = [other for other in found if other.id != mod.id]
    for twin in found:
        if twin.id == mod.id and twin.module and twin.place.resolve() == mod.place:
            mod.origin, mod.module, mod.code_folder = twin.origin, twin.module, twin.code_folder
            del mod.sources
    lacking = mod.manifest.requires.keys() - {other.id for other in others if other.loaded}
    built = build([*others, mod], settings.preferred_order, lang, settings)
    if mod.loaded:
        mod.problems += [
            *built.unused_texts(mod),
            *undrawn_letters(built, mod),
            *damaged_sounds(built, mod),
            *built.problems_with_other_settings(mod),
        ]
    # A wrong version or a conflict hides its other errors. What it lacks altogether would only cause false ones.
    if any(error.code == "dependency" for error in mod.errors) and not lacking:
        requires = {id: SpecifierSet() for id in mod.manifest.requires}
        mod.status, mod.manifest = "loaded", mod.manifest.model_copy(update={"requires": requires, "conflicts": {}})
        build([*others, mod], settings.preferred_order, lang)
    if any(error.code == "manifest" for error in mod.errors):  # It may name them, on the line that cannot be read.
        mod.problems = [problem for problem in mod.problems if problem.code != "undeclared"]


def load_as_shipped(selection: Selection, lang: str = "en") -> Build:
    """A game as a new player gets it, whatever mods and settings its author has."""
    with redirect_stdout(sys.stderr):
        return load(replace(selection, safe_mode=True), Settings(), lang)


def game_problems(built: Build) -> list[Problem]:
    """Those of the game, and of all that it names."""
    game = built.game
    assert game and game.files
    problems = (
        [*built.unused_texts(game), *undrawn_letters(built, game), *unread_files(game, _READ_BY_OTHERS)]
        if game.loaded
        else []
    )
    problems += built.problems_with_other_settings(game)
    parts = [mod for mod in built.mods if mod.is_part_of_game]
    for problem in (problem for mod in parts for problem in (*mod.problems, *damaged_sounds(built, mod))):
        lent = f"plugins/{problem.mod}/{problem.file}"
        problems.append(replace(problem, mod=game.id, file=lent) if lent in game.files.names else problem)
    return in_order(problems)


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(set(problems), key=lambda problem: (problem.file, problem.line, problem.message))


def errors_among(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]
