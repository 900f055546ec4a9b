"""A mod's files, the same whether they lie in a folder or a zip. Nothing outside the mod can be reached through it."""

import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from threehearts.mods.archives import REPACK_AS_UTF8, name_of, zip_entries
from threehearts.mods.copies import copies_among
from threehearts.paths import bytes_of, patiently
from threehearts.problems import FileFault, describe, suggest

MAX_BYTES = 512 * 2**20
"""The most that a mod may unpack to."""
MAX_FILES = 20_000
MAX_TEXT_BYTES = 16 * 2**20
MANIFEST = "mod.toml"
"""The name of a mod's manifest."""
_HAS_JUNCTIONS = os.name == "nt"  # They link folders, yet are no symlinks.
_ENCRYPTED = 0x1
_LITTER = re.compile(
    r"^\.|^(#.*#|__MACOSX|__pycache__|Thumbs\.db|[Dd]esktop\.ini|Icon\r)$|~$|\.(sw[op]|tmp|bak|orig)$|___jb_\w+___$"
)
ZIP_ERRORS = (OSError, EOFError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


def is_litter(name: str) -> bool:
    """Whether a file or folder is one that systems and editors leave behind."""
    return bool(_LITTER.search(name))


def leads_outside(path: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:", path)) or ".." in path.split("/") or "\0" in path


class ModFiles:
    """A mod's folder or zip. Names are relative to the manifest, composed (NFC), and use forward slashes."""

    def __init__(self, place: Path) -> None:
        self.place = place
        """The folder or zip."""
        self._zipped = place.is_file()
        self._entries: dict[str, tuple[str, int]] = {}  # name -> (name as stored, size)
        self.checksums: dict[str, int] = {}
        """The CRC-32 of each file that has been read."""
        self._borrowed: dict[str, tuple[ModFiles, str]] = {}
        self.outside: list[str] = []
        """The files that lie outside the manifest's folder, and so are no part of the mod."""
        self._not_utf8: set[str] = set()  # As stored.
        total = 0
        listed = self._list_zip() if self._zipped else self._list_folder(place, "", (place.resolve(),))
        for name, stored, size in listed:
            self._entries[unicodedata.normalize("NFC", name.replace("\\", "/"))] = (stored, size)
            total += size
            if len(self._entries) > MAX_FILES:
                raise FileFault("limit", f"the mod has over {MAX_FILES:,} files, which is the limit. Remove some.")
            if total > MAX_BYTES:
                raise FileFault(
                    "limit", f"the mod unpacks to over {MAX_BYTES >> 20} MB, which is the limit. Shrink it."
                )
        self._strip_wrapping_folders()
        self.names = sorted(self._entries)
        """The name of every file, sorted, without what editors and systems leave behind."""
        self._folded = {name.casefold(): name for name in self.names}
        self.garbled = [name for name in self.names if self._entries[name][0] in self._not_utf8 and not name.isascii()]
        """The names that the zip does not give in UTF-8, so that nothing can name those files."""
        self.copies = copies_among({name: size for name, (_, size) in self._entries.items()}, self._peek)
        """The data and locale files that are a sync tool's copies, each with its original if that is there."""

    def borrow(self, other: "ModFiles", folder: str) -> None:
        """Count the files in a folder of another mod as this one's own, in place of any of the same name."""
        for name in other.under(folder, ""):
            if (own := name[len(folder) :]) != MANIFEST and not own.endswith(".py"):
                self._borrowed[own], self._entries[own] = (other, name), other._entries[name]
        self.names = sorted(self._entries)
        self._folded = {name.casefold(): name for name in self.names}

    def under(self, folder: str, *suffixes: str) -> list[str]:
        """The names that start with `folder` and end in one of the suffixes, without the `copies`."""
        found = (name for name in self.names if name.lower().startswith(folder) and name.lower().endswith(suffixes))
        return [name for name in found if name not in self.copies]

    def has(self, name: str) -> bool:
        """Whether there is a file of that name, whatever its case."""
        return name.casefold() in self._folded

    def namesakes(self, path: str) -> list[str]:
        """The files that are named like the last part of `path`, in any folder."""
        ending = "/" + unicodedata.normalize("NFC", path).replace("\\", "/").casefold().rpartition("/")[2]
        return [name for name in self.names if f"/{name.casefold()}".endswith(ending)]

    def find(self, path: str, *, anywhere: bool = False) -> str:
        """The real name of the file that `path` means, whatever its case or slashes, and with `anywhere` its folder."""
        wanted = unicodedata.normalize("NFC", path).replace("\\", "/").removeprefix("./")
        if leads_outside(wanted):
            within = self.namesakes(wanted)
            fix = f'Write "{within[0]}".' if within else "Put the file in the mod, and name it from there."
            raise FileFault("path", f'"{path}" leads outside the mod, where paths start beside {MANIFEST}. {fix}')
        found = wanted if wanted in self._entries else self._folded.get(wanted.casefold())
        if found is None and anywhere and len(namesakes := self.namesakes(wanted)) == 1:
            found = namesakes[0]
        if found is not None:
            return found
        if self.garbled and not wanted.isascii():
            cause = f'"{path}" cannot be found, because the zip\'s file names are not UTF-8'
            raise FileFault("encoding", f"{cause}. {REPACK_AS_UTF8}")
        if litter := next(filter(is_litter, (part for part in wanted.split("/") if part != ".")), None):
            raise FileFault(
                "path", f'"{litter}" is passed over, as its name is that of a hidden file or a backup. Rename it.'
            )
        raise FileFault("path", f'the mod has no file "{path}". {suggest(wanted, set(self.names) - set(self.garbled))}')

    def read(self, name: str, limit: int = MAX_TEXT_BYTES) -> bytes:
        """A file's bytes. Raises `FileFault` if it is longer than `limit` or cannot be read."""
        stored, size = self._entries[name]
        if size > limit:
            raise FileFault("limit", f"the file is over {limit >> 20} MB, which is the limit. Split it.", file=name)
        try:
            if name in self._borrowed:
                lender, there = self._borrowed[name]
                data = lender.read(there, limit)
            elif self._zipped:
                # Reading no more than the listed size disarms an entry that lies about it.
                with zipfile.ZipFile(self.place) as archive, archive.open(stored) as entry:
                    data = entry.read(size + 1)
            else:
                data = patiently(lambda: bytes_of(f"{self.place}/{stored}"))
        except ZIP_ERRORS as error:
            raise FileFault("unreadable", f"the file cannot be read ({describe(error)}).", file=name) from error
        self.checksums[name] = zlib.crc32(data)
        return data

    def _peek(self, name: str) -> bytes:
        with suppress(FileFault):  # Whoever reads it in earnest reports that.
            return self.read(name)
        return b""

    def _list_folder(self, folder: Path, prefix: str, above: tuple[Path, ...]) -> Iterator[tuple[str, str, int]]:
        """`above` holds the real paths that lead here, so that a link back up is not followed for ever."""
        try:
            with os.scandir(folder) as listing:
                entries = [entry for entry in listing if not is_litter(entry.name)]
            for entry in entries:
                name = prefix + entry.name
                may_lead_away = entry.is_symlink() or (_HAS_JUNCTIONS and entry.is_dir())
                if may_lead_away and not Path(os.path.realpath(entry.path)).is_relative_to(self.place.resolve()):
                    raise FileFault("path", "this link leads outside the mod. Copy the file in instead.", file=name)
                if entry.is_dir():
                    real = Path(entry.path).resolve() if may_lead_away else above[-1] / entry.name
                    if real not in above:
                        yield from self._list_folder(Path(entry.path), name + "/", (*above, real))
                elif entry.is_file() or not Path(entry.path).exists():  # Reading a link to nothing names the cause.
                    # Under a system encoding that is not UTF-8, Python keeps a name's bytes as surrogates.
                    meant = name.encode(errors="surrogateescape").decode(errors="surrogateescape")
                    yield meant, name, entry.stat().st_size if entry.is_file() else 0
        except OSError as error:
            raise FileFault("unreadable", f"{folder} cannot be read ({describe(error)}).") from error

    def _list_zip(self) -> Iterator[tuple[str, str, int]]:
        for entry in zip_entries(self.place):
            if (meant := name_of(entry)) is None:
                self._not_utf8.add(meant := entry.filename)
            name = meant.replace("\\", "/").removeprefix("./")
            if leads_outside(name) or stat.S_ISLNK(entry.external_attr >> 16):
                fix = "Pack the mod's own folder, with real files in place of links."
                raise FileFault("path", f'the zip entry "{name}" is a link or leads outside the mod. {fix}')
            if entry.flag_bits & _ENCRYPTED:
                raise FileFault("unreadable", "the zip has a password. Unpack it, or pack it without one.")
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise FileFault("syntax", f'the zip entry "{name}" uses an unusual compression. Unpack the zip.')
            if name and not name.endswith("/") and not any(map(is_litter, name.split("/"))):
                yield name, entry.filename, entry.file_size

    def _strip_wrapping_folders(self) -> None:
        """Unpacking tools add a folder or two round the mod."""
        entries = {name.removeprefix("./"): entry for name, entry in self._entries.items()}
        manifests = [name for name in entries if name.rpartition("/")[2].lower() == MANIFEST]
        top = min(manifests, key=lambda name: (name.count("/"), name), default=MANIFEST)[: -len(MANIFEST)]
        if others := [name for name in manifests if not name.startswith(top)]:
            both = f"{top}{MANIFEST} and {others[0]}"
            fix = "Take each out, and use it by itself."
            raise FileFault("manifest", f"there are several mods here ({both}). {fix}")
        self.outside = ["../" * top.count("/") + name for name in entries if not name.startswith(top)]
        self._entries = {name[len(top) :]: entry for name, entry in entries.items() if name.startswith(top)}
