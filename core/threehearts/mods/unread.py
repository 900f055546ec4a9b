"""Finds a mod's files that look as if they should count, and that nothing reads."""

import re
from collections.abc import Iterator
from contextlib import suppress

from threehearts.mods.archives import ARCHIVE_SUFFIX
from threehearts.mods.copies import is_conflicted
from threehearts.mods.files import MANIFEST, ModFiles
from threehearts.mods.mod import Mod
from threehearts.problems import FileFault, Problem

_FOR_THE_AUTHOR = re.compile(r"(tests|dist|build|mod_template)/.*|(.*/)?site-packages/.*|conftest\.py|.*\.schema\.json")
_NOTE = re.compile(r"(readme|licen[cs]e|copying|changelog|credits|notes?|todo)(\W.*)?|.*\.(md|rst)", re.IGNORECASE)
_LANGUAGE_FILE = re.compile(r"(.*/)?(locales?|langs?|languages?|i18n|l10n|translations?)/.*|.*\.po")
_CODE = re.compile(r"[^/]*\.py(\.txt)?|.*/plugin\.py", re.IGNORECASE)
_JSON = (".json", ".json5", ".jsonc")
_WORD = re.compile(rb"""[^"'/\\\n]+""")


def unread_files(mod: Mod, passed: tuple[str, ...] = ()) -> Iterator[Problem]:
    """Warnings about the files that a load has not read, except those in the `passed` folders.

    A file that the mod's data or code names is left alone, since it may be read later.
    """
    files = mod.files
    assert files
    names = [name for name in files.names if not (name.startswith(passed) or _FOR_THE_AUTHOR.fullmatch(name))]
    unread = [name for name in names if mod.loaded and name not in files.checksums and name not in files.copies]
    fixes = {name: fix for name in unread if (fix := _fix(files, name))}
    named = _words_in(files) if fixes else set()
    fixes = {name: fix for name, fix in fixes.items() if name.rpartition("/")[2].lower().encode() not in named}
    for name in () if mod.has_code else filter(_CODE.fullmatch, names):
        fixes[name] = f'Code starts in a file named exactly "plugin.py", beside {MANIFEST}.'
    for name in files.outside:
        if name.lower().endswith((*_JSON, ".py", ".po")):
            fixes[name] = f"It lies outside the folder that holds {MANIFEST}. Move it in."
    for name, fix in fixes.items():
        yield Problem(mod.id, name, 1, "unread", f"this file has no effect. {fix}", "warning")


def _fix(files: ModFiles, name: str) -> str | None:
    lower = name.lower()
    top, base = lower.partition("/")[0] if "/" in lower else "", name.rpartition("/")[2]
    if is_conflicted(name):
        return "It is a sync tool's copy. Move what you need from it into the original, and delete it."
    if lower.endswith("/" + MANIFEST):
        return "It belongs to another mod. Move that one's folder out, to lie beside this mod."
    if top in ("data", "locale"):
        return None if _NOTE.fullmatch(base) else _fix_among_data(files, name, top)
    if lower.endswith((*_JSON, ".po")) and top not in ("sprites", "maps"):
        if _LANGUAGE_FILE.fullmatch(lower):
            return f'Translations belong in a folder named exactly "locale", beside {MANIFEST}.'
        return f'Records belong under a folder named exactly "data", beside {MANIFEST}.'
    if not top and ARCHIVE_SUFFIX.sub("", lower) in {"data", "locale"} - {lower}:
        return "Unpack it here."
    return None


def _fix_among_data(files: ModFiles, name: str, top: str) -> str | None:
    stem, _, suffix = name.rpartition(".")
    if ARCHIVE_SUFFIX.search(name):
        return "Unpack it here."
    if stem.lower().endswith((*_JSON, ".po")):
        return f'Its name has a second ending, which your system may hide. Rename it to "{stem}", or move it away.'
    if top == "data":
        return 'Only files that end in ".json" are read as records. Save it as JSON, or name it in a record.'
    if suffix.lower() == "mo":  # Poedit compiles one each time that it saves.
        return None if files.has(f"{stem}.po") else 'Put the ".po" file that it was compiled from here.'
    return None if suffix.lower() in ("po", "pot") else 'Translations are read from ".po" and ".json" files.'


def _words_in(files: ModFiles) -> set[bytes]:
    """Among them is the last part of every path in quotes."""
    words: set[bytes] = set()
    for name in (*files.under("data/", *_JSON), *files.under("", ".py"), files.find(MANIFEST)):
        with suppress(FileFault):
            words.update(_WORD.findall(files.read(name).lower()))
    return words
