"""Writes the index of a folder of zips. It runs none of their code, and the same zips give the same bytes."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from threehearts import Mod, Refusal, write_atomically
from threehearts.tooling import about_mod, describe, is_litter, open_mod, picture_of
from threehearts_tools.catalog.formats import written
from threehearts_tools.catalog.index import (
    INDEX,
    INDEX_BYTES,
    LONGEST_NAME,
    LONGEST_TEXT,
    MOST_LANGUAGES,
    Index,
    Listing,
    Picture,
    Release,
    needs_of,
)
from threehearts_tools.examining import is_game


def write_index(folder: Path) -> Index:
    """With one zip that is wrong, nothing is written."""
    by_id: dict[str, list[tuple[Mod, Release]]] = {}
    problems: list[str] = []
    for path in _zips_in(folder):
        name = path.relative_to(folder).as_posix()
        try:
            mod = open_mod(path, "extra")
            release, earlier = _release(mod, name), by_id.setdefault(mod.id, [])
            twin = next((theirs for other, theirs in earlier if other.manifest.version == mod.manifest.version), None)
            if twin is None:
                earlier.append((mod, release))
            elif twin.sha256 != release.sha256:
                raise Refusal(f'{twin.file} is also "{mod.id}" {release.version}. Remove one, or raise its version.')
        except Refusal as refusal:
            problems += [f"{name}: {line}" for line in refusal.args]
        except (OSError, ValidationError) as error:
            problems.append(f"{name}: {describe(error)}.")
    if problems:
        raise Refusal("The index was not written:", *problems)
    files: dict[str, bytes] = {}
    index = Index(format=1, mods=[_listing(by_id[id], files) for id in sorted(by_id)])
    files[INDEX] = written(index, indent=1 if len(index.mods) < 1000 else None)
    if len(files[INDEX]) > INDEX_BYTES:
        raise Refusal(f"The index would be over {INDEX_BYTES >> 20} MB, which is the limit. Split the folder.")
    try:
        for name, data in files.items():
            write_atomically(folder / name, data)
    except OSError as error:
        raise Refusal(f"The index could not be written in {folder}: {describe(error)}.") from error
    return index


def _zips_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*.[zZ][iI][pP]")):
        if path.is_file() and not any(map(is_litter, path.relative_to(folder).parts)):
            yield path


def _release(mod: Mod, name: str) -> Release:
    if is_game(mod):
        raise Refusal("this is a game, and no mod. Move it out of the folder.")
    if mod.errors:
        raise Refusal(*mod.errors)
    with mod.place.open("rb") as file:
        sha256, size = hashlib.file_digest(file, "sha256").hexdigest(), file.tell()
    (requires, conflicts), version = needs_of(mod), str(mod.manifest.version)
    return Release(
        file=name, size=size, sha256=sha256, version=version, code=mod.has_code, requires=requires, conflicts=conflicts
    )


def _listing(versions: list[tuple[Mod, Release]], files: dict[str, bytes]) -> Listing:
    """The newest version gives the words and the picture, which is added to `files`."""
    versions.sort(key=lambda one: one[0].manifest.version, reverse=True)
    newest, picture = versions[0][0], None
    if data := picture_of(newest):
        picture = Picture(file=f"pictures/{newest.id}.png", size=len(data), sha256=hashlib.sha256(data).hexdigest())
        files[picture.file] = data
    about = about_mod(newest)
    translations = {
        lang[:LONGEST_NAME]: {key: text[:LONGEST_TEXT] for key, text in words.items()}
        for lang, words in list(about.translations.items())[:MOST_LANGUAGES]
    }
    return Listing(
        id=newest.id,
        name=about.name[:LONGEST_NAME],
        description=about.description[:LONGEST_TEXT],
        author=about.author[:LONGEST_NAME],
        translations=translations,
        picture=picture,
        releases=[release for _, release in versions],
    )
