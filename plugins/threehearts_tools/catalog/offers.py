"""Every version of a mod that could be had: those on this computer, and those that the sources list."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from packaging.version import Version

from threehearts import Mod, Settings
from threehearts.tooling import About, Selection, about_mod, discover, folded, picture_of, resolve, uncollected
from threehearts_tools.catalog.fetching import fetch, fetch_index
from threehearts_tools.catalog.folder import installed
from threehearts_tools.catalog.formats import version_of
from threehearts_tools.catalog.index import Listing, Release, needs_of, read_index
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.sources import read_sources
from threehearts_tools.catalog.words import Line, Trouble


class Remote(NamedTuple):
    place: str
    listing: Listing
    release: Release


@dataclass(eq=False)
class Offer:
    """One version of one mod."""

    id: str
    version: str
    requires: dict[str, str]
    conflicts: dict[str, str]
    code: bool
    at: Mod | Remote

    @classmethod
    def of(cls, mod: Mod) -> "Offer":
        return cls(mod.id, str(mod.manifest.version), *needs_of(mod), mod.has_code, mod)

    @classmethod
    def listed(cls, place: str, listing: Listing, release: Release) -> "Offer":
        at = Remote(place, listing, release)
        return cls(listing.id, release.version, release.requires, release.conflicts, release.code, at)

    @property
    def number(self) -> Version:
        return version_of(self.version)

    @property
    def source(self) -> str | None:
        return self.at.place if isinstance(self.at, Remote) else None

    @property
    def size(self) -> int:
        """How many bytes there are to download."""
        return self.at.release.size if isinstance(self.at, Remote) else 0

    @functools.cached_property
    def about(self) -> About:
        return self.at.listing.about if isinstance(self.at, Remote) else about_mod(self.at)

    def picture(self) -> bytes | None:
        """It may take a download, and raise `Trouble`."""
        if isinstance(self.at, Mod):
            return picture_of(self.at)
        picture = self.at.listing.picture
        return b"".join(fetch(self.at.place, picture, Progress())) if picture else None


class Catalog:
    """The mods that are here. After `read`, and only then, it also knows what the sources list."""

    def __init__(self, selection: Selection, settings: Settings, earlier: "Catalog | None" = None) -> None:
        """It takes over what an `earlier` one has read."""
        self.selection, self.settings, self.sources = selection, settings, read_sources()
        settings.follow_stored_mods()
        self.mods = {mod.id: mod for mod in resolve(discover(selection, settings), settings.preferred_order)}
        self.installed = installed()
        self.here = {id: Offer.of(mod) for id, mod in self.mods.items()}
        self.failures: list[Line] = earlier.failures if earlier else []  # Why some sources could not be read.
        self._indexes: dict[str, dict[str, Listing]] | None = earlier._indexes if earlier else None  # noqa: SLF001
        self._offers: dict[str, list[Offer]] = {}
        self._words: list[tuple[str, str, str]] = []

    @property
    def has_more(self) -> bool:
        """Whether `read` could add anything."""
        return self._indexes is None and bool(self.sources.places)

    def read(self, progress: Progress) -> None:
        if self._indexes is None:
            indexes = {}
            for place in self.sources.places:
                try:
                    indexes[place] = read_index(fetch_index(place, progress), place)
                except Trouble as trouble:
                    self.failures += trouble.args
            self._indexes, self._offers, self._words = indexes, {}, []

    def is_fixed(self, id: str) -> bool:
        """Whether it is one that no source may replace: a part of the game, a pip package or one of `--mods`."""
        return id in self.mods and self.mods[id].origin not in ("player", "example")

    def offers(self, id: str) -> list[Offer]:
        """Newest first."""
        if id not in self._offers:
            listed = self.offers_of(place, id) if (place := self._speaker(id)) else []
            found = {offer.number: offer for offer in listed}
            if id in self.here:
                found[self.here[id].number] = self.here[id]
            self._offers[id] = [found[number] for number in sorted(found, reverse=True)]
        return self._offers[id]

    def offers_of(self, place: str, id: str) -> list[Offer]:
        listing = None if self.is_fixed(id) else (self._indexes or {}).get(place, {}).get(id)
        return [Offer.listed(place, listing, release) for release in listing.releases] if listing else []

    def ids(self) -> Iterable[str]:
        """What a search goes through: the game's example mods, and all that the sources list."""
        examples = (id for id, mod in self.mods.items() if mod.origin == "example")
        listed = (id for index in (self._indexes or {}).values() for id in index if not self.is_fixed(id))
        return dict.fromkeys((*examples, *listed))

    def search(self, query: str) -> list[str]:
        """The id of each mod that has every word, in any language. Those that have them in the name come first."""
        if not self._words:
            with uncollected():
                self._words = [_words_of(id, self._about(id)) for id in sorted(self.ids())]
        wanted, found = folded(query).split(), self._words
        for word in wanted:
            found = [one for one in found if word in one[1]]
        ranked = sorted(found, key=lambda one: ([one[2]] != wanted, sum(word not in one[0] for word in wanted)))
        return [id for _, _, id in ranked]

    def _speaker(self, id: str) -> str | None:
        """One source speaks for an id, so that another cannot take a mod over with a higher version."""
        if id in self.mods and (origin := self.sources.origins.get(id)) in self.sources.places:
            return origin
        return next((place for place, index in (self._indexes or {}).items() if id in index), None)

    def _about(self, id: str) -> About:
        if id in self.here or not (self._indexes and (place := self._speaker(id))):
            return newest(self.offers(id)).about
        return self._indexes[place][id].about


def newest(offers: list[Offer]) -> Offer:
    """A pre-release counts only if there is nothing else."""
    return max(offers, key=lambda offer: (not offer.number.is_prerelease, offer.number))


def _words_of(id: str, about: About) -> tuple[str, str, str]:
    name, description, author, translations = about
    names = " ".join((id, name, *(words.get("name", "") for words in translations.values())))
    rest = " ".join((names, description, author, *(words.get("description", "") for words in translations.values())))
    return folded(names), folded(rest), id
