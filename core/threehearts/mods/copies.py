"""Recognises the copies that sync tools and file managers leave beside a file. Reading one would apply it twice."""

import re
from collections.abc import Callable, Iterator, Mapping

# As Dropbox and Nextcloud write it in their languages, then ownCloud, Syncthing, Seafile, Synology, Resilio and Git.
_CONFLICTED = re.compile(
    r"[(\[][^/(\[]*conflicted|[(\[](?=[^/(\[]*\d{4})[^/(\[]*(conflic?t|konflikt|конфликт|충돌|競合|冲突|衝突)"
    r"|[._]conflict-\d{8}|\.sync-conflict-|-\d{4}_\w*Conflict|_(BACKUP|BASE|LOCAL|REMOTE)_\d{3,}\.",
    re.IGNORECASE,
)
# These mean a copy only beside a like original: a number, the word for "copy", or the name of a computer.
_ADDED = re.compile(
    r" ?\(\d+\)| \d+|( - | |の)(?i:copy|copie|copia|cópia|kopie|kopia|копия|복사본|コピー|副本)( ?\(?\d+\)?)?"
    r"|-([A-Z][A-Z\d-]{3,14}|.*(PC|(?i:laptop|desktop|macbook|imac)).*)(-\d+)?|[ .]\(?(?i:conflict)\)?"
)
_READ_UNASKED = re.compile(r"(plugins/[^/]+/)?(data|locale)/.*\.(json[5c]?|po)", re.IGNORECASE)
_BREAK = re.compile(r"[^\w/]|[_の]")
_ID = re.compile(rb"""\bid["']?\s{0,9}:\s{0,9}["']([^"'\n]{1,200})""")
_LONGEST_NAME = 255


def is_conflicted(name: str) -> bool:
    """Whether its name alone says that a sync tool or a merge made it."""
    return bool(_CONFLICTED.search(name[-_LONGEST_NAME:]))


def copies_among(sizes: Mapping[str, int], read: Callable[[str], bytes]) -> dict[str, str]:
    """Of the data and locale files: each copy, and its original if that is there."""
    found = {}
    for name in filter(_READ_UNASKED.fullmatch, sizes):
        originals = [(original, added) for original, added in _shortened(name) if original in sizes]
        if is_conflicted(name):
            found[name] = originals[-1][0] if originals else ""
            continue
        for original, added in originals:
            if "locale/" in name.lower():  # After a hyphen comes a region, as in pt-BR.
                alike = bool(_ADDED.fullmatch(added)) and not re.fullmatch(r"(-[A-Za-z\d]{2,4})+", added)
            elif _ADDED.fullmatch(added):
                alike = _share_an_id(read(name), read(original))
            else:
                alike = sizes[name] == sizes[original] and read(name) == read(original)
            if alike:
                found[name] = original
    return found


def _shortened(name: str) -> Iterator[tuple[str, str]]:
    """The name without the end of its stem or of one of its folders, and that end."""
    stem = name.rpartition(".")[0]
    for found in _BREAK.finditer(stem, max(0, len(stem) - _LONGEST_NAME)):
        added = stem[found.start() :].partition("/")[0]
        yield name[: found.start()] + name[found.start() + len(added) :], added


def _share_an_id(one: bytes, other: bytes) -> bool:
    ids, others = (set(_ID.findall(data.replace(b"\0", b""))) for data in (one, other))  # UTF-16 has the zeros.
    return not ids.isdisjoint(others)
