"""The format of `index.json`."""

import gc
import itertools
import json
import time
from dataclasses import field
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter
from pydantic.dataclasses import dataclass

from threehearts import Mod
from threehearts.tooling import MAX_BYTES, About, FileFault, decode, uncollected
from threehearts_tools.catalog.formats import Id, Ranges, Sha256, VersionText, parsed

INDEX = "index.json"
INDEX_BYTES = 32 * 2**20
PICTURE_BYTES = 2**20
_LISTINGS_A_STEP = 25  # About a millisecond of work.
LONGEST_NAME, LONGEST_TEXT, MOST_LANGUAGES = 200, 2000, 200
_Name = Annotated[str, Field(max_length=LONGEST_NAME)]
_Text = Annotated[str, Field(max_length=LONGEST_TEXT)]


def _inside(file: str) -> str:
    if not file.isprintable() or ":" in file or "\\" in file or file.startswith("/") or ".." in file.split("/"):
        raise ValueError("a file must lie in the folder of the index, or below it")
    return file


@dataclass(slots=True)  # Not a model, of which an index's tens of thousands take twice as long to make.
class File:
    file: Annotated[str, Field(min_length=1, max_length=240), AfterValidator(_inside)]
    size: Annotated[int, Field(gt=0, le=MAX_BYTES)]
    sha256: Sha256


@dataclass(slots=True)
class Picture(File):
    size: Annotated[int, Field(gt=0, le=PICTURE_BYTES)]


@dataclass(slots=True)
class Release(File):
    version: VersionText
    code: bool
    requires: Ranges = field(default_factory=dict)
    conflicts: Ranges = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class Listing:
    id: Id
    name: _Name = ""
    description: _Text = ""
    author: _Name = ""
    translations: Annotated[dict[_Name, dict[_Name, _Text]], Field(max_length=MOST_LANGUAGES)] = field(
        default_factory=dict
    )
    picture: Picture | None = None
    releases: Annotated[list[Release], Field(min_length=1, max_length=2000)]

    @property
    def about(self) -> About:
        return About(self.name or self.id, self.description, self.author, self.translations)


class Index(BaseModel):
    format: Literal[1]
    mods: list[Listing] = Field(max_length=100_000)


@uncollected()
def read_index(data: bytes, place: str) -> dict[str, Listing]:
    try:
        index = _read_in_steps(data)
    except (FileFault, ValueError, RecursionError):
        index = parsed(Index, data, place, "index.malformed")  # Read whole, it names the place of the mistake.
    listings = {listing.id: listing for listing in index.mods}
    gc.freeze()  # A pass over so many objects would hold up a frame. They have no cycles, so they are still freed.
    return listings


def _read_in_steps(data: bytes) -> Index:
    """One long call into C would hold the interpreter's lock, and with it the window's frames."""
    validate, count = TypeAdapter(Listing).validate_python, itertools.count(1)

    def finish(fields: dict[str, Any]) -> object:
        if type(fields.get("releases")) is not list:
            return fields
        if next(count) % _LISTINGS_A_STEP == 0:
            time.sleep(0)
        return validate(fields)

    return Index.model_validate(json.loads(decode(data), object_hook=finish))


def needs_of(mod: Mod) -> tuple[dict[str, str], dict[str, str]]:
    """What it requires and what it conflicts with, as an index spells them."""
    requires, conflicts = (
        {id: str(versions) or "*" for id, versions in table.items()}
        for table in (mod.manifest.requires, mod.manifest.conflicts)
    )
    return requires, conflicts
