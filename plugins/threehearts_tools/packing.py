"""Zips a mod so that the same files always give the same bytes."""

import io
import re
import stat
import zipfile
from pathlib import Path

from threehearts import Mod, Refusal
from threehearts.tooling import MAX_BYTES, FileFault

_FOR_THE_AUTHOR = re.compile(
    r"(tests|dist|build|[^/]+\.egg-info)/.*|conftest\.py|pyproject\.toml|[^/]+\.(zip|whl|log)|.*\.py[co]|(.*/)?desktop\.ini",
    re.I,
)
_EPOCH = (1980, 1, 1, 0, 0, 0)
_UNIX = 3


def shipped_names(mod: Mod, out: Path | None = None) -> list[str]:
    """Its files, less tests, virtual environments and earlier packs. `ModFiles` has dropped hidden files already."""
    assert mod.files is not None
    environments = tuple(name.removesuffix("pyvenv.cfg") for name in mod.files.names if name.endswith("/pyvenv.cfg"))
    return [
        name
        for name in mod.files.names
        if not _FOR_THE_AUTHOR.fullmatch(name) and not name.startswith(environments) and mod.place / name != out
    ]


def zipped(mod: Mod, names: list[str]) -> bytes:
    """Entries are stored and not deflated, since deflated bytes differ from one zlib to another."""
    assert mod.files is not None
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in names:
            if ":" in name:
                raise Refusal(f'"{name}" cannot be packed: a file name may not have a colon. Rename it.')
            entry = zipfile.ZipInfo(f"{mod.id}/{name}", _EPOCH)
            entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            try:
                archive.writestr(entry, mod.files.read(name, MAX_BYTES))
            except FileFault as fault:
                raise Refusal(str(fault.problem(mod.id, name))) from fault
    return buffer.getvalue()
