"""Lists a mod's zip, and says what to do with any other file that lies where a mod should."""

import re
import struct
import zipfile
from pathlib import Path

from threehearts.problems import FileFault, describe

REPACK_AS_UTF8 = (
    'Unpack it on the computer that made it, and pack the folder with "mod pack" or with your zip tool\'s UTF-8 option.'
)
ARCHIVE_SUFFIX = re.compile(r"(\.tar)?\.(7z|rar|tar|t?gz|t?bz2?|t?xz|zst|lzh|lha|alz|egg|cab|zipx?)$", re.IGNORECASE)
_ARCHIVE_START = re.compile(
    rb"Rar!|7z\xbc\xaf|\x1f\x8b|BZh|\xfd7zXZ|\x28\xb5\x2f\xfd|ALZ\x01|EGGA|MSCF|..-lh|.{257}ustar", re.DOTALL
)
_UTF8_FLAG, _UNICODE_PATH = 0x800, 0x7075


def zip_entries(place: Path) -> list[zipfile.ZipInfo]:
    """Raises `FileFault` if the file is no zip."""
    try:
        with zipfile.ZipFile(place) as archive:
            return archive.infolist()
    except UnicodeDecodeError:
        raise FileFault("encoding", f"the zip's file names are not UTF-8. {REPACK_AS_UTF8}") from None
    except OSError as error:
        raise FileFault("unreadable", f"{place.name} cannot be read ({describe(error)}).") from error
    except (EOFError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile) as error:
        raise FileFault("syntax", _why_no_zip(place)) from error


def name_of(entry: zipfile.ZipInfo) -> str | None:
    """None if the zip does not give it in UTF-8. Nothing in a zip says which code page it uses instead."""
    if entry.flag_bits & _UTF8_FLAG or entry.filename.isascii():
        return entry.filename
    stored, extra = entry.orig_filename.encode("cp437"), entry.extra
    while len(extra) >= 4:  # Some tools add the UTF-8 name in a field of its own, after a version and a checksum.
        field, size = struct.unpack_from("<HH", extra)
        stored, extra = extra[9 : 4 + size] if field == _UNICODE_PATH else stored, extra[4 + size :]
    try:
        return stored.decode()  # macOS writes UTF-8 without the flag.
    except UnicodeDecodeError:
        return None


def _why_no_zip(place: Path) -> str:
    with place.open("rb") as file:
        start = file.read(512)
    name, suffix = place.name, place.suffix.lower()
    if suffix in (".crdownload", ".part", ".partial", ".download") or start.startswith(b"PK"):
        return f"{name} is not a whole zip. Let its download finish, or download it again."
    if _ARCHIVE_START.match(start) or (suffix != ".zip" and ARCHIVE_SUFFIX.search(name)):
        kind = "another kind of archive, whatever its name says" if suffix == ".zip" else "not a zip"
        return f"{name} is {kind}, so the game cannot read it: unpack it, or pack it as a zip."
    if suffix == ".zip":
        found = "a web page" if start.lstrip().startswith(b"<") else "no archive" if start else "empty"
        return f"{name} is {found}, whatever its name says. Check the link, and download the mod itself."
    if suffix == ".lnk" or start.startswith(b"book\0\0\0\0mark"):
        return f"{name} is a shortcut, which the game does not follow. Put the mod itself here."
    inside = 'under "data/" in' if suffix.startswith(".json") else "in"
    return f"{name} is not read, as a mod is a folder or a zip. Put it {inside} a mod's folder, or move it away."
