"""What a mod says of itself, read without loading it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from threehearts.content.document import read_document
from threehearts.mods.mod import Mod
from threehearts.problems import FileFault

_PICTURE, _PICTURE_BYTES = "picture.png", 2**20


class About(NamedTuple):
    """The words on a mod's card."""

    name: str
    """Its name, or else its id."""
    description: str
    """What it does."""
    author: str
    """Who made it, on one line."""
    translations: Mapping[str, Mapping[str, str]]
    """For each language's code, the `name` and the `description` that its locale file gives."""

    def translated(self, lang: str) -> "About":
        """The same in one language, as far as the mod speaks it."""
        words = {**self.translations.get("en", {}), **self.translations.get(lang, {})}
        return self._replace(name=words.get("name", self.name), description=words.get("description", self.description))


def about_mod(mod: Mod) -> About:
    """Read from its manifest and its locale files, so it serves for a mod that is switched off too."""
    manifest, translations = mod.manifest, {}
    own = {"name": manifest.name, "description": manifest.description}
    for file in mod.files.under("locale/", ".json") if mod.files else ():
        with suppress(FileFault):  # Loading the mod reports that.
            texts = mod.files and read_document(mod.id, file, mod.files.read(file)).value
            found = {key: texts.get(text) for key, text in own.items()} if isinstance(texts, dict) else {}
            if words := {key: str(text) for key, text in found.items() if isinstance(text, str)}:
                translations[PurePosixPath(file).stem.lower()] = words
    named = manifest.authors or manifest.author or []
    people = (one.get("name") if isinstance(one, dict) else one for one in (named if type(named) is list else [named]))
    author = ", ".join(person for person in people if isinstance(person, str))
    return About(manifest.name or mod.id, manifest.description, author, translations)


def picture_of(mod: Mod) -> bytes | None:
    """The bytes of its `picture.png`, unless it has none, or one of over 1 MB."""
    try:
        return mod.files.read(mod.files.find(_PICTURE), _PICTURE_BYTES) if mod.files else None
    except FileFault:
        return None
