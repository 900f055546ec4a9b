"""mod.toml."""

import re
import tomllib
from dataclasses import dataclass, field
from typing import Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from threehearts.content.document import decode, quote_hint
from threehearts.mods.files import MANIFEST
from threehearts.problems import FileFault, Problem, suggest

MOD_ID = re.compile(r"[a-z][a-z0-9_-]{0,63}")
_TEXTS = ("id", "version", "name", "description")
_TABLES = ("requires", "optional", "conflicts")
_EXTRAS = ("author", "authors", "license", "homepage")


@dataclass(frozen=True)
class Manifest:
    id: str
    version: Version = field(default_factory=lambda: Version("0"))
    name: str = ""
    description: str = ""
    requires: dict[str, SpecifierSet] = field(default_factory=dict)
    optional: dict[str, SpecifierSet] = field(default_factory=dict)
    conflicts: dict[str, SpecifierSet] = field(default_factory=dict)
    text: str = ""

    def line_of(self, key: str) -> int:
        return _line_of(self.text, key)


def _line_of(text: str, key: str) -> int:
    match = re.search(rf"^[ \t]*[\[\"']*{re.escape(key)}[\]\"']*[ \t]*(=|$)", text, re.MULTILINE)
    return text.count("\n", 0, match.start()) + 1 if match else 1


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        at = re.search(r"at line (\d+)", str(error))
        line = int(at[1]) if at else text.rstrip().count("\n") + 1
        fix = quote_hint(text.split("\n")[line - 1]) or 'Write each line as key = "value".'
        raise FileFault("syntax", f"not valid TOML: {error}. {fix}", line) from None


def read_manifest(data: bytes, fallback_id: str) -> tuple[Manifest, list[Problem]]:
    """As much of the manifest as is good, and all that is wrong with the rest."""
    try:
        text = decode(data)
        raw = _parse(text)
    except FileFault as fault:
        return Manifest(fallback_id), [fault.problem(fallback_id, MANIFEST)]
    valid_id = isinstance(raw.get("id"), str) and MOD_ID.fullmatch(raw["id"])
    id = raw["id"] if valid_id else fallback_id
    problems: list[Problem] = []

    def complain(key: str, message: str) -> None:
        problems.append(Problem(id, MANIFEST, _line_of(text, key), "manifest", message))

    for key in raw:
        if key not in (*_TEXTS, *_TABLES, *_EXTRAS):
            complain(key, f'unknown field "{key}". {suggest(key, (*_TEXTS, *_TABLES, *_EXTRAS))}')
    if not valid_id:
        complain("id", 'the id must be lower-case letters, digits, "_" and "-", starting with a letter: id = "my_mod".')
    values: dict[str, Any] = {}
    try:
        values["version"] = Version(raw["version"] if isinstance(raw.get("version"), str) else "")
    except (InvalidVersion, ValueError):
        complain("version", 'the version is missing or not valid. Write it in quotes: version = "1.0.0".')
    for key in ("name", "description"):
        if isinstance(raw.get(key, ""), str):
            values[key] = raw.get(key, "")
        else:
            complain(key, f'"{key}" must be text. Put it in quotes.')
    for key in _TABLES:
        values[key] = {}
        table = raw.get(key, {})
        if not isinstance(table, dict):
            complain(key, f'"{key}" must be a table. Write [{key}] and under it lines like arcana = ">=0.1".')
            continue
        for other, wanted in table.items():
            try:
                values[key][other] = SpecifierSet("" if wanted == "*" else str(wanted), prereleases=True)
            except InvalidSpecifier:
                complain(other, f'{key}.{other}: "{wanted}" is not a version range. Write ">=1.0", "==1.2.*" or "*".')
    return Manifest(id, text=text, **values), problems
