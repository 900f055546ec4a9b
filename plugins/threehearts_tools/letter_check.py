"""Finds the letters of a mod's texts that no font has, short of the last resort."""

from collections.abc import Iterator

from threehearts import Mod, Problem
from threehearts.tooling import Build
from threehearts_art import missing_letters

_NAMED_AT_MOST = 40
_FIX = 'Put a font that has them in the mod, and name it in a data file: {"fonts": [{"id": "ID", "file": "FILE.ttf"}]}.'


def undrawn_letters(built: Build, mod: Mod) -> Iterator[Problem]:
    """One warning a file, at the first line that has such a letter."""
    by_file: dict[str, dict[str, int]] = {}
    for wording in sorted(built.wordings_of(mod), key=lambda one: one.line) if "art" in built.versions else ():
        for letter in missing_letters("".join(wording.forms.values()), built.content):
            by_file.setdefault(wording.file, {}).setdefault(letter, wording.line)
    for file, lines in by_file.items():
        named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in list(lines)[:_NAMED_AT_MOST])
        more = f" and {len(lines) - _NAMED_AT_MOST:,} more" * (len(lines) > _NAMED_AT_MOST)
        message = f"these letters have no font, so they are drawn in coarse dots or as boxes: {named}{more}. {_FIX}"
        yield Problem(mod.id, file, min(lines.values()), "font", message, "warning")
