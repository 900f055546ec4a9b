"""One plugin or mod, and what became of it in a load."""

import functools
import hashlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from threehearts.mods.archives import ARCHIVE_SUFFIX, REPACK_AS_UTF8
from threehearts.mods.files import MANIFEST, ModFiles
from threehearts.mods.manifest import Manifest, bare_manifest, read_manifest
from threehearts.paths import bytes_of
from threehearts.problems import FileFault, Problem, one_line

Origin = Literal["builtin", "game", "package", "example", "player", "extra"]
Status = Literal["loaded", "off", "untrusted", "failed"]

_NEARLY_A_MANIFEST = re.compile(
    r"(.*/)?(mod\b[^/]*\.(toml|txt|tml)|(mods|manifest)\.toml|mod\.toml[^/]+)", re.IGNORECASE
)


@dataclass(eq=False)
class Mod:
    """One plugin, mod or game, and what became of it in a load."""

    manifest: Manifest
    """What its `mod.toml` says."""
    origin: Origin
    """Where it is from. `game` is the game of `--game` or something that it names, and `package` is any other installed
    with pip. An `example` is shipped and off until enabled, `player` is the mods folder, and `extra` is `--mods`."""
    place: Path
    """Its folder or zip."""
    files: ModFiles | None = None
    """Its files, if they can be listed."""
    module: str | None = None
    """The module of its entry point, if it is an installed package."""
    code_folder: Path | None = None
    """Where that package's code lies."""
    status: Status = "loaded"
    """Whether it is loaded, switched off, waiting for consent, or skipped for an error."""
    reason: str | None = None
    """Why it is not loaded."""
    problems: list[Problem] = field(default_factory=list)
    """Its errors and warnings."""
    is_the_game: bool = False
    """Whether it is the game that is being loaded."""

    @property
    def is_part_of_game(self) -> bool:
        """Whether it is the game or something that the game names, and so not the player's own."""
        return self.origin in ("builtin", "game")

    @property
    def id(self) -> str:
        """The id in its manifest."""
        return self.manifest.id

    @property
    def loaded(self) -> bool:
        """Whether it is part of the running game."""
        return self.status == "loaded"

    @property
    def errors(self) -> list[Problem]:
        """Those of its problems that keep it from loading."""
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def has_code(self) -> bool:
        """Whether it has a `plugin.py`."""
        return self.module is not None or (self.files is not None and "plugin.py" in self.files.names)

    @functools.cached_property
    def sources(self) -> dict[str, bytes]:
        """Its Python files, read once, so that the code that runs is the code that was agreed to."""
        if self.code_folder is not None:
            paths = [str(self.code_folder)] if self.code_folder.is_file() else _python_files(self.code_folder)
            return {path: bytes_of(path) for path in paths}
        return {name: self.files.read(name) for name in self.files.under("", ".py")} if self.files else {}

    @functools.cached_property
    def code_hash(self) -> str:
        """A hash of its Python files. The player's consent is given to this."""
        files = sorted((name, hashlib.sha256(source).hexdigest()) for name, source in self.sources.items())
        return hashlib.sha256(repr(files).encode()).hexdigest()

    def skip(self, status: Status, reason: str) -> None:
        """Leave it out of this load, unless it is left out already."""
        if self.loaded:
            self.status, self.reason = status, one_line(reason)

    def reconsider(self) -> None:
        """Forget a refusal that only other mods caused: the mod that it conflicted with may have failed since."""
        if self.status == "failed" and all(error.code == "dependency" for error in self.errors):
            self.status, self.reason = "loaded", None
            self.problems = [problem for problem in self.problems if problem.code != "dependency"]

    @property
    def fingerprint(self) -> object:
        """Equal for two loads that read the same bytes and came to the same end."""
        return self.id, self.reason, self.code_hash, self.files and self.files.checksums

    def skip_if_broken(self) -> None:
        """Leave it out if it has an error."""
        if errors := self.errors:
            self.skip("failed", str(errors[0]) + (f" (and {len(errors) - 1} more)" if errors[1:] else ""))


def _python_files(top: Path) -> list[str]:
    found = ((folder, name) for folder, _, names in os.walk(top) for name in names if name.endswith(".py"))
    return sorted(f"{folder}{os.sep}{name}" for folder, name in found if name[0] not in ".#")


def open_mod(place: Path, origin: Origin, name: str | None = None) -> Mod:
    """Read a folder or zip. What is wrong with it is in the result's `problems`."""
    name = name or one_line(_name_of_file(place) if place.is_file() else place.name)
    try:
        if not place.exists():
            raise FileFault("unreadable", f"{place} is a link to nothing. Mend it, or remove it.")
        files = ModFiles(place)
        if not files.has(MANIFEST):
            raise FileFault("manifest", f"{place} has no {MANIFEST}. {_way_to_a_manifest(files)}")
        manifest, problems = read_manifest(files.read(files.find(MANIFEST)), name)
        mod = Mod(manifest, origin, place, files, problems=[*problems, *_passed_over(manifest.id, files)])
        if origin not in ("builtin", "package"):
            mod.sources  # noqa: B018 (an unreadable source should fail here)
    except FileFault as fault:
        mod = Mod(bare_manifest(name), origin, place, problems=[fault.problem(name, MANIFEST)])
    return mod


def _name_of_file(place: Path) -> str:
    """An archive goes by the name of the mod that it may hold, and any other file by its whole name."""
    bare = ARCHIVE_SUFFIX.sub("", place.name)
    return bare if place.suffix.lower() == ".zip" else re.sub(r"(?<=.)[-_ ]v?\d+(\.\d+)+$", "", bare)


def _way_to_a_manifest(files: ModFiles) -> str:
    if near := next(filter(_NEARLY_A_MANIFEST.fullmatch, files.names), None):
        return f'Rename "{near}" to "{MANIFEST}". Your system may hide the ending of its name.'
    if archive := next(filter(ARCHIVE_SUFFIX.search, files.names), None):
        return f'The mod may be inside "{archive}". Take that out, and use it in place of this.'
    return 'Add one with id = "my_mod" and version = "1.0.0".'


def _passed_over(id: str, files: ModFiles) -> Iterator[Problem]:
    for name, original in files.copies.items():
        if original:
            fix = "Move what you need into that file and delete this one, or give this one a name of its own."
            message = f'this file is not read, because it looks like a copy of "{original}". {fix}'
        else:
            message = "this file is not read, because it is a sync tool's copy. Delete it, or give it a plain name."
        yield Problem(id, name, 1, "copy", message, "warning")
    if files.garbled:
        cause = f"the zip's file names are not UTF-8, so no record can name {len(files.garbled)} of its files"
        yield Problem(id, MANIFEST, 1, "encoding", f"{cause}. {REPACK_AS_UTF8}", "warning")
