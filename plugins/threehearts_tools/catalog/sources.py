"""The indexes that a player trusts, and which of them each installed mod came from."""

from pathlib import Path

from pydantic import BaseModel

from threehearts import user_folder, write_atomically
from threehearts.tooling import describe
from threehearts_tools.catalog.fetching import fetch_index, place_named
from threehearts_tools.catalog.formats import parsed, written
from threehearts_tools.catalog.index import read_index
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.words import Line, Trouble, Unknown


class Sources(BaseModel):
    places: list[str] = []
    origins: dict[str, str] = {}  # a mod's id -> a place

    def save(self) -> None:
        try:
            write_atomically(_path(), written(self, indent=2))
        except OSError as error:
            raise Trouble(Line("unwritable", file=_path(), cause=describe(error))) from error


def _path() -> Path:
    return user_folder("config") / "sources.json"


def read_sources() -> Sources:
    try:
        return parsed(Sources, _path().read_bytes(), _path(), "source.damaged")
    except (FileNotFoundError, NotADirectoryError):
        return Sources()
    except OSError as error:
        raise Trouble(Line("fetch.failed", file=_path(), cause=describe(error))) from error


def add_source(text: str, progress: Progress) -> Line:
    """Its index is read first, so a mistyped place is never kept."""
    place = place_named(text)
    count = len(read_index(fetch_index(place, progress), place))
    progress.advance(0)
    sources = read_sources()
    sources.places = list(dict.fromkeys([*sources.places, place]))
    sources.save()
    return Line("source.added", place=place, count=f"{count:,}")


def remove_source(text: str) -> Line:
    sources = read_sources()
    place = text if text in sources.places else place_named(text)
    if place not in sources.places:
        raise Unknown(Line("source.unknown", place=place))
    sources.places.remove(place)
    sources.save()
    return Line("source.removed", place=place)
