"""Reads a file of a source, from a folder or the web. Nothing else in the game opens a connection."""

import hashlib
import http.client
import ipaddress
import ssl
import time
import urllib.request
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit

import truststore

from threehearts.tooling import describe
from threehearts_tools.catalog.index import INDEX, INDEX_BYTES, File
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.words import Line, Trouble, Unknown, size_in_words

_CHUNK = 2**16
_SILENCE = 15  # seconds
_SLOWEST = 4096  # bytes a second
_URL_MARKS = "/%~!$&'()*+,;=:@"


def is_web(place: str) -> bool:
    return place.startswith(("http://", "https://"))


def path_named(text: str, folder: Path = Path()) -> Path:
    """As a person would type or paste it."""
    try:
        return (folder / Path(text.strip().strip('"')).expanduser()).resolve()
    except (OSError, RuntimeError, ValueError):
        raise Unknown(Line("set.no_file", file=text)) from None


def place_named(text: str) -> str:
    """The one spelling of a source, given its folder or its index as a person would type or paste them."""
    text = text.strip().strip('"')
    if "://" not in text:
        path = path_named(text)
        return str(path.parent if path.name == INDEX else path)
    try:
        url = urlsplit(text)
        if url.scheme == "file" and not url.netloc:
            return place_named(urllib.request.url2pathname(url.path))
        if url.scheme not in ("http", "https") or not url.hostname or url.port == 0 or not text.isprintable():
            raise ValueError
        host = url.netloc.lower().encode("idna").decode()  # So that a look-alike letter shows.
    except ValueError:
        raise Unknown(Line("source.no_place", place=text)) from None
    if "@" in host or url.query:
        raise Unknown(Line("source.secret"))
    return f"{url.scheme}://{host}{quote(url.path.removesuffix(f'/{INDEX}').rstrip('/'), _URL_MARKS)}"


def fetch_index(place: str, progress: Progress) -> bytes:
    progress.begin(Line("doing.index", place=place))
    too_long = Line("index.oversized", place=place, limit=size_in_words(INDEX_BYTES))
    return b"".join(_limited(place, INDEX, INDEX_BYTES, too_long, progress))


def fetch(place: str, wanted: File, progress: Progress) -> Iterator[bytes]:
    """Its bytes. They are the right ones only if the last has come without `Trouble`."""
    digest, size, file = hashlib.sha256(), 0, f"{place}/{wanted.file}"
    for chunk in _limited(place, wanted.file, wanted.size, Line("download.long", file=file), progress):
        digest.update(chunk)
        size += len(chunk)
        yield chunk
    if size < wanted.size:
        raise Trouble(Line("download.short", file=file, got=f"{size:,}", size=f"{wanted.size:,}"))
    if digest.hexdigest() != wanted.sha256:
        raise Trouble(Line("download.hash", file=file))


def _limited(place: str, name: str, limit: int, too_long: Line, progress: Progress) -> Iterator[bytes]:
    size, file = 0, f"{place}/{name}"
    try:
        for chunk in _from_web(place, name, progress) if is_web(place) else _from_folder(Path(place), name):
            size += len(chunk)
            if size > limit:
                raise Trouble(too_long)
            progress.advance(len(chunk))
            yield chunk
    except HTTPError as error:
        error.close()
        key = "fetch.failed" if (name, error.code) != (INDEX, 404) else "index.none"
        raise Trouble(Line(key, place=place, file=file, cause=f"HTTP {error.code}")) from error
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = error.reason if isinstance(error, URLError) else error
        words = describe(cause) if isinstance(cause, BaseException) else cause
        raise Trouble(Line("fetch.failed", file=file, cause=words)) from error


def _from_folder(folder: Path, name: str) -> Iterator[bytes]:
    path = (folder / name).resolve()
    if not folder.is_dir():
        raise Trouble(Line("source.no_place", place=folder))
    if not (path.is_relative_to(folder.resolve()) and path.is_file()):  # Nor a link that leads away, nor a pipe.
        raise Trouble(Line("index.none" if name == INDEX else "fetch.absent", place=folder, file=name))
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            yield chunk


def _from_web(place: str, name: str, progress: Progress) -> Iterator[bytes]:
    url, near = f"{place}/{quote(name)}", _is_near(urlsplit(place).hostname or "")
    if place.startswith("http:") and not near:
        raise Trouble(Line("source.unencrypted", place=place))
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({} if near else None),
        urllib.request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)),
        _OnTheSameHost(),
    )
    request = urllib.request.Request(url, headers={"User-Agent": "threehearts", "Cache-Control": "no-cache"})
    with closing(opener.open(request, timeout=_SILENCE)) as answer:
        progress.total = progress.total or answer.length or 0
        due = time.monotonic() + _SILENCE
        while chunk := answer.read1(_CHUNK):
            due += len(chunk) / _SLOWEST
            if time.monotonic() > due:
                raise Trouble(Line("fetch.slow", file=url))
            yield chunk
        if answer.length:
            raise Trouble(Line("fetch.cut", file=url))


def _is_near(host: str) -> bool:
    """Whether it is this computer, or one on its own network."""
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return host == "localhost" or host.endswith(".local")


class _OnTheSameHost(urllib.request.HTTPRedirectHandler):
    """The player has trusted one host, so it cannot send the game to another, or to another port."""

    def redirect_request(self, req: Any, fp: Any, code: int, msg: str, headers: Any, newurl: str) -> Any:
        fp.close()  # Or its body would be read, however long that is.
        if urlsplit(newurl)[:2] != urlsplit(req.full_url)[:2]:
            raise Trouble(Line("fetch.redirected", file=req.full_url, target=newurl))
        return super().redirect_request(req, fp, code, msg, headers, newurl)
