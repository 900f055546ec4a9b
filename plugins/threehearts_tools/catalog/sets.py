"""A mod set: writing one down, and planning to match one, a save or a recording."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import pyjson5
from pydantic import BaseModel, ConfigDict, Field, JsonValue, field_validator

from threehearts import Mod, write_atomically
from threehearts.tooling import MAX_BYTES, MOD_ID, FileFault, decode, describe, mods_saved_with, read_recording
from threehearts_tools.catalog.fetching import is_web
from threehearts_tools.catalog.folder import removed_copies
from threehearts_tools.catalog.formats import Id, Sha256, VersionText, parsed, version_of, written
from threehearts_tools.catalog.offers import Catalog, Offer
from threehearts_tools.catalog.plans import Plan, explained, is_on
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.solving import Need, Unsolvable, required_by, solve
from threehearts_tools.catalog.words import Line, Trouble, Unknown, size_in_words
from threehearts_tools.packing import shipped_names

_LARGEST_FILE = 256 * 2**20  # A recording may be long.
_LARGEST_SET = 4 * 2**20
_MOST_LISTED, _DEEPEST = 10, 400


class Member(BaseModel):
    model_config = ConfigDict(extra="forbid")  # A misspelt "version" would match any version.

    id: Id
    version: VersionText | None = None
    sha256: Sha256 | None = None
    settings: dict[str, JsonValue] | None = None  # With None, the player's own stay.

    @field_validator("settings")
    @classmethod
    def _can_be_stored(cls, settings: dict[str, JsonValue] | None) -> dict[str, JsonValue] | None:
        if (text := json.dumps(settings, allow_nan=False, indent=1)).count("\n" + " " * 16) or len(text) > 2**16:
            raise ValueError("they are too long, or nested too deeply")
        return settings


class ModSet(BaseModel):
    format: Literal[1]
    game: Id | None = None
    game_version: VersionText | None = None
    without: list[Id] | None = Field(default=None, max_length=2000)  # The game's own parts that are switched off.
    sources: list[Annotated[str, Field(max_length=400)]] = Field(default=[], max_length=100)
    mods: list[Member] = Field(max_length=2000)  # In load order.

    @field_validator("mods")
    @classmethod
    def _has_each_once(cls, mods: list[Member]) -> list[Member]:
        if len({member.id for member in mods}) < len(mods):
            raise ValueError("a mod is listed twice")
        return mods


def content_hash(mod: Mod) -> str | None:
    """Of the files that `mod pack` would take, so it is the same for a folder, its zip and an installed copy."""
    if mod.files is None:
        return None
    try:
        files = [(name, hashlib.sha256(mod.files.read(name, MAX_BYTES)).hexdigest()) for name in shipped_names(mod)]
    except FileFault as fault:
        raise Trouble(fault.problem(mod.id, "")) from fault
    return hashlib.sha256(json.dumps(files).encode()).hexdigest()


def export_set(catalog: Catalog, path: Path) -> list[Line]:
    """Returns what to tell the player."""
    mods, origins = catalog.mods.values(), catalog.sources.origins
    game = next(mod for mod in mods if mod.is_the_game)
    on = [mod for mod in mods if not mod.is_part_of_game and mod.status != "off"]
    members = [
        Member(
            id=mod.id,
            version=str(mod.manifest.version),
            sha256=content_hash(mod),
            settings=catalog.settings.plugins.get(mod.id, {}),
        )
        for mod in on
        if mod.loaded
    ]
    described = ModSet(
        format=1,
        game=game.id,
        game_version=str(game.manifest.version),
        without=[mod.id for mod in mods if mod.is_part_of_game and not is_on(catalog, mod.id)],
        sources=sorted({place for one in members if is_web(place := origins.get(one.id, ""))}),
        mods=members,
    )
    try:
        if path.exists() and not _may_be_replaced(path):
            raise Unknown(Line("set.in_the_way", file=path))
        write_atomically(path, written(described, indent=2))
    except OSError as error:
        raise Trouble(Line("unwritable", file=path, cause=describe(error))) from error
    left_out = [Line("set.left_out", mod=mod.id, cause=mod.reason) for mod in on if not mod.loaded]
    return [Line("set.written", count=len(members), file=path), *left_out]


def set_in_file(path: Path) -> ModSet:
    """The file is a mod set, a save or a recording."""
    try:
        if not path.is_file():
            raise Unknown(Line("set.no_file", file=path))
        data = path.read_bytes() if path.stat().st_size <= _LARGEST_FILE else None
    except OSError as error:
        raise Trouble(Line("fetch.failed", file=path, cause=describe(error))) from error
    fields = _fields_of(data or b"")
    if "start" in fields:
        recording = read_recording(path)
        return _set_of(recording.mods, path, recording.settings)
    if "state" in fields and isinstance(fields.get("mods"), dict):
        return _set_of(fields["mods"], path, None)
    if data is None or len(data) > _LARGEST_SET:
        raise Trouble(Line("set.malformed", place=path, cause=f"it is over {size_in_words(_LARGEST_SET)}"))
    return parsed(ModSet, json.dumps(fields).encode() if fields else data, path, "set.malformed")


def set_of_profile(name: str) -> ModSet:
    return _set_of(mods_saved_with(name), name, None)


def _fields_of(data: bytes) -> dict[str, Any]:
    """Nothing, if it holds no object. Like a mod's data, it may have comments and trailing commas."""
    try:
        fields = pyjson5.decode(decode(data), maxdepth=_DEEPEST)
    except (FileFault, ValueError, pyjson5.Json5Exception):
        return {}
    return fields if isinstance(fields, dict) else {}


def _may_be_replaced(path: Path) -> bool:
    """An earlier set may be, or an empty file. A slip of the hand must not cost a save or a recording."""
    if not path.is_file() or path.stat().st_size > _LARGEST_SET:
        return False
    fields = _fields_of(data := path.read_bytes())
    return not data.strip() or (isinstance(fields.get("mods"), list) and "game" in fields)


def _set_of(versions: Mapping[str, str], place: object, settings: Mapping[str, object] | None) -> ModSet:
    mods = [
        {"id": id, "version": version or None, "settings": None if settings is None else settings.get(id, {})}
        for id, version in versions.items()
        if version or MOD_ID.fullmatch(id)
    ]
    return parsed(ModSet, json.dumps({"format": 1, "mods": mods}).encode(), place, "set.malformed")


def plan_match(catalog: Catalog, wanted: ModSet, progress: Progress) -> Plan:
    """The sources are read only if something is not on this computer. A set adds no source, and trusts no code."""
    game = next(mod for mod in catalog.mods.values() if mod.is_the_game)
    if wanted.game not in (None, game.id):
        raise Trouble(Line("set.other_game", game=wanted.game, here=game.id))
    parts = {id: catalog.here[id] for id, mod in catalog.mods.items() if mod.is_part_of_game}
    members = [member for member in wanted.mods if member.id not in parts]
    progress.begin(Line("doing.compare"))
    found = {member.id: _find(catalog, member, progress) for member in members}
    chosen = {id: offer for id, offer in found.items() if offer}
    if lacking := [member for member in members if member.id not in chosen]:
        raise Trouble(*_lacking(catalog, lacking, wanted.sources))
    optional = [] if wanted.without is None else _dispensable(catalog, game)
    switches = {id: id not in (wanted.without or ()) for id in optional}
    switches |= {member.id: True for member in wanted.mods if member.id != game.id}
    usable = {id: [offer] for id, offer in (parts | chosen).items() if switches.get(id, True)}
    try:
        solve([Need(id, asked=True) for id in chosen], lambda id: usable.get(id, []))
    except Unsolvable as clash:
        raise explained(catalog, clash, lambda id: usable.get(id, [])) from None
    if wanted.game or all(member.version for member in wanted.mods):  # A save with no versions lists only some mods.
        others = (mod for id, mod in catalog.mods.items() if id not in parts and id not in chosen)
        switches |= {mod.id: False for mod in others if mod.origin != "extra"}
    switches = {id: on for id, on in switches.items() if id not in parts or on != is_on(catalog, id)}
    settings = {one.id: one.settings for one in members if one.settings is not None}
    settings = {id: values for id, values in settings.items() if values != catalog.settings.plugins.get(id, {})}
    notes = [Line("note.settings", mod=id) for id in settings]
    made_with = wanted.game_version or next((one.version for one in wanted.mods if one.id == game.id), None)
    if made_with and version_of(made_with) != game.manifest.version:
        notes.append(Line("note.game_version", version=made_with, here=game.manifest.version))
    hashes = {member.id: member.sha256 for member in members if member.sha256}
    plan = Plan(catalog, chosen, switches, notes=notes, order=list(chosen), settings=settings, hashes=hashes)
    notes += [Line("note.order")] * plan.reorders
    return plan


def _dispensable(catalog: Catalog, game: Mod) -> list[str]:
    """The game's parts that a set may switch off: none that it needs to start, or to be set right again."""
    assert game.manifest.game
    parts = [mod for mod in catalog.mods.values() if mod.is_part_of_game]
    roots = [
        game.id,
        game.manifest.game.start.partition(":")[0],
        "ui",
        *(m.id for m in parts if m.manifest.in_every_game),
    ]
    needed = required_by(roots, catalog.here)
    return [mod.id for mod in parts if mod.id not in needed]


def _find(catalog: Catalog, member: Member, progress: Progress) -> Offer | None:
    """The copy that is installed, else one that was set aside, else a download."""

    def is_the_version(offer: Offer) -> bool:
        return member.version is None or offer.number == version_of(member.version)

    def is_it(offer: Offer) -> bool:
        progress.advance(0)
        assert isinstance(offer.at, Mod)
        return is_the_version(offer) and (not member.sha256 or member.sha256 == content_hash(offer.at))

    if member.id in catalog.here and is_it(catalog.here[member.id]):
        return catalog.here[member.id]
    if catalog.is_fixed(member.id):
        return None
    if kept := next(filter(is_it, map(Offer.of, removed_copies(member.id))), None):
        return kept
    catalog.read(progress)
    places = sorted(catalog.sources.places, key=lambda place: place != catalog.sources.origins.get(member.id))
    for place in places:
        if offers := list(filter(is_the_version, catalog.offers_of(place, member.id))):
            return max(offers, key=lambda offer: offer.number)
    return None


def _lacking(catalog: Catalog, lacking: list[Member], sources: list[str]) -> Iterator[Line]:
    for member in lacking[:_MOST_LISTED]:
        have = catalog.here.get(member.id)
        edited = have and member.version and have.number == version_of(member.version)
        yield Line("set.differs" if edited else "set.lacking", mod=member.id, version=member.version or "")
    if more := lacking[_MOST_LISTED:]:
        yield Line("more", count=len(more))
    yield from catalog.failures
    unknown = [place for place in sources if place not in catalog.sources.places]
    yield from [Line("set.source", place=place) for place in unknown[:_MOST_LISTED]] or [Line("install.add_a_source")]
