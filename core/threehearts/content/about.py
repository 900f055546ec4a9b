"""What a mod says of itself, read without loading it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from threehearts.content.document import JSON_SUFFIXES, read_document
from threehearts.content.po import cached_po
from threehearts.content.wordings import Wording, fault_of, is_po, language_of, wordings_in
from threehearts.languages import ENGLISH, serving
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
        codes = [ENGLISH, *reversed(serving(lang, self.translations))]
        words = {key: text for code in codes for key, text in self.translations.get(code, {}).items()}
        return self._replace(name=words.get("name", self.name), description=words.get("description", self.description))


def about_mod(mod: Mod) -> About:
    """Read from its manifest and its locale files, so it serves for a mod that is switched off too."""
    manifest, translations = mod.manifest, dict[str, dict[str, str]]()
    for wording in _wordings(mod):
        for key, text in (("name", manifest.name), ("description", manifest.description)):
            if text and text == (wording.english or wording.name) and not fault_of(wording, ()):
                translations.setdefault(wording.lang, {})[key] = wording.form()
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


def _wordings(mod: Mod) -> Iterator[Wording]:
    for file in mod.files.under("locale/", *JSON_SUFFIXES, ".po") if mod.files else ():
        assert mod.files
        with suppress(FileFault):  # Loading the mod reports that.
            data = mod.files.read(file)
            if is_po(file):
                yield from cached_po(mod.id, file, data, language_of(file)).wordings
            else:
                yield from wordings_in(read_document(mod.id, file, data), [])
