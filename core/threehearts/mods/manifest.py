"""mod.toml."""

import re
import tomllib
from collections.abc import Sequence
from typing import Annotated, Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    PrivateAttr,
    StrictBool,
    ValidationError,
    WithJsonSchema,
)
from pydantic_core import ErrorDetails

from threehearts.expectations import expectation
from threehearts.languages import language_code
from threehearts.mods.files import MANIFEST
from threehearts.problems import FileFault, Problem, suggest
from threehearts.text import decode, line_hint, quote_hint
from threehearts.units import VIEW_HEIGHT, VIEW_WIDTH

MOD_ID = re.compile(r"[a-z][a-z0-9_-]{0,63}")
"""What a mod's id looks like."""
_FIXES = {
    "id": 'the id must be lower-case letters, digits, "_" and "-", starting with a letter: id = "my_mod".',
    "version": 'the version is not valid. Write it in quotes: version = "1.0.0".',
    "game": '"game" must be a table. Write [game], and under it a title and a start.',
    "game.title": 'a game needs a title of up to 80 letters. Under [game], write title = "Night Shift".',
    "game.start": 'a game needs a home scene. Under [game], write start = "level_1".',
    "game.view": "the view is a width from 320 to 1920 and a height from 180 to 1080: view = [480, 270].",
    "game.languages": 'the languages are a list of codes: languages = ["en", "ko"].',
    "game.credits": 'each credit has a name, and may have a role: credits = [{name = "Mina", role = "Music"}].',
    "packages": '"packages" must be a table of at most 64. Write [packages] and under it lines like pyyaml = ">=6".',
} | {
    key: f'"{key}" must be a table. Write [{key}] in single brackets, and under it lines like world = ">=0.1".'
    for key in ("requires", "optional", "conflicts")
}
_TOML_FIXES = {  # By the parser's words, and on a second line the author's.
    "overwrite|twice|Duplicate": "It is given twice. Keep one.",
    r"Illegal character '\\n'|Unterminated": "Close the quotes on this line.",
    r"Invalid value.*\n[^=]*=\s*[A-Za-z*<>]": "Put the text in quotes.",
    r"Unescaped '\\'|hex value": "Write each backslash twice, or use / in a path.",
    r'\n[^"]*".*"\s*[,;]\s*$': "End the line at its closing quote.",
    r'\n([^"]*"[^"]*"\s*)?//': "Start a comment with #.",
    r'Expected newline.*\n[^"]*"[^"]*"[^"]*"': 'Give each key its own line, and write a quote within a text as \\".',
}


def _version(text: object) -> Version:
    try:
        return Version(text if isinstance(text, str) else "")
    except InvalidVersion:
        raise ValueError(_FIXES["version"]) from None


def _versions(text: object) -> SpecifierSet:
    try:
        return SpecifierSet("" if text == "*" else str(text), prereleases=True)
    except InvalidSpecifier:
        raise ValueError(f'"{text}" is not a version range. Write ">=1.0", "==1.2.*" or "*".') from None


_Version = Annotated[Version, PlainValidator(_version), WithJsonSchema({"type": "string", "pattern": r"^v?\d"})]
_Versions = Annotated[
    SpecifierSet, PlainValidator(_versions), WithJsonSchema({"type": "string", "pattern": r"^\s*(\*|[<>=!~].*)?$"})
]
_Package = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$")]
_Language = Annotated[str, Field(pattern=r"^[a-zA-Z]{2,3}([_-][a-zA-Z0-9]+)*$"), AfterValidator(language_code)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Credit(_Table):
    """A line of a game's credits. `locale/` can translate both parts."""

    name: str
    """Who is thanked."""
    role: str = ""
    """What for."""


class GameTable(_Table):
    """The `[game]` table, which makes a mod a game."""

    title: str = Field(min_length=1, max_length=80)
    """The name of the window and of the title screen. `locale/` can translate it."""
    start: str = Field(min_length=1)
    """The home scene, where a new profile starts and every run returns."""
    view: tuple[Annotated[int, Field(ge=320, le=1920)], Annotated[int, Field(ge=180, le=1080)]] = (
        VIEW_WIDTH,
        VIEW_HEIGHT,
    )
    """The width and height of the picture, in pixels. The window scales it up."""
    languages: tuple[_Language, ...] = Field(default=("en", "ko"), min_length=1)
    """The languages that the options offer. The first is used when the player's is not among them."""
    icon: str | None = None
    """The window's icon: the id of a sprite, or a PNG file of the game."""
    picture: str | None = None
    """The picture behind the title screen: the id of a sprite, or a PNG file of the game."""
    logo: str | None = None
    """What the title screen shows in place of the title: the id of a sprite, or a PNG file of the game."""
    tagline: str = ""
    """A line under the title. `locale/` can translate it."""
    credits: tuple[Credit, ...] = ()
    """The game's own lines on the credits page."""


class Manifest(_Table):
    """What a mod's `mod.toml` says."""

    id: str = Field(pattern=f"^{MOD_ID.pattern}$")
    """The mod's name in code. It comes before the name of each of its records."""
    version: _Version
    """As in PEP 440, like "1.0.0"."""
    name: str = ""
    """What players see. `locale/` can translate it."""
    description: str = ""
    """A line for the mod screen."""
    requires: dict[str, _Versions] = {}
    """Plugins that must load first, each with the versions that will do: ">=1.0", "==1.2.*" or "*"."""
    optional: dict[str, _Versions] = {}
    """Plugins that load first if they are present."""
    conflicts: dict[str, _Versions] = {}
    """This mod is skipped while one of these loads."""
    packages: dict[_Package, _Versions] = Field(default={}, max_length=64)
    """The Python packages that its code imports, by their names on PyPI. It is skipped while one is not installed."""
    game: GameTable | None = None
    """With this table, the mod is a game."""
    in_every_game: StrictBool = False
    """For a built-in plugin: it loads whether a game names it or not."""
    author: Any = None
    """Who made it."""
    authors: Any = None
    """Who made it, as a list."""
    license: Any = None
    """The terms on which it is shared."""
    homepage: Any = None
    """Where to find it."""
    _text: str = PrivateAttr(default="")

    def line_of(self, *path: object) -> int:
        """The line of a key, such as `("game", "start")`, or else of the nearest table round it."""
        return _line_of(self._text, path)


def bare_manifest(id: str, version: str = "0") -> Manifest:
    """For a mod that has none, or none that can be read."""
    return Manifest.model_construct(id=id, version=Version(version))


def read_manifest(data: bytes, fallback_id: str) -> tuple[Manifest, list[Problem]]:
    """As much of the manifest as is good, and all that is wrong with the rest."""
    try:
        text = decode(data)
        raw = _parse(text)
    except FileFault as fault:
        return bare_manifest(fallback_id), [fault.problem(fallback_id, MANIFEST)]
    details: list[ErrorDetails] = []
    try:
        manifest = Manifest.model_validate(raw)
    except ValidationError as error:
        details = error.errors()
        manifest = _salvaged(raw, [detail["loc"] for detail in details], fallback_id)
    manifest._text = text
    problems = [
        Problem(manifest.id, MANIFEST, manifest.line_of(*one["loc"]), "manifest", _cause(one)) for one in details
    ]
    return manifest, list(dict.fromkeys(problems))


def _salvaged(raw: dict[str, Any], wrong: list[tuple[int | str, ...]], fallback_id: str) -> Manifest:
    for key, *inner in wrong:
        if inner and key != "game":
            raw[str(key)].pop(inner[0], None)
        else:
            raw.pop(str(key), None)
    manifest = Manifest.model_validate({"id": "unknown", "version": "0"} | raw)
    return manifest if "id" in raw else manifest.model_copy(update={"id": fallback_id})


def _cause(detail: ErrorDetails) -> str:
    path = [str(step) for step in detail["loc"]]
    if detail["type"] == "extra_forbidden":
        known = (Manifest, GameTable, Credit)[min(len(path) - 1, 2)].model_fields
        return f'unknown field "{path[-1]}". {suggest(path[-1], known)}'
    if path == ["version"] and isinstance(detail["input"], str):
        return f'"{detail["input"]}" is not a version. Write numbers and points, like "1.0.0" or "2.1b1".'
    if path in (["id"], ["version"]) and detail["type"] == "missing":
        example = _FIXES[path[0]].rpartition(": ")[2]
        return f"the {path[0]} is missing from the top of the file, above any [table]: {example}"
    if fix := _FIXES.get(".".join(path[:2])):
        return fix
    if path[0] == "packages" and (path[-1] == "[key]" or isinstance(detail["input"], dict | list)):
        return 'name each package as PyPI does, in quotes if it has a dot, with its versions: "ruamel.yaml" = ">=0.18".'
    cause = detail.get("ctx", {}).get("error")
    return f"{'.'.join(path)}: {cause}" if cause else f'"{path[-1]}" {expectation(detail)}'


def _line_of(text: str, path: Sequence[object]) -> int:
    """The TOML parser gives no lines."""
    at = 0
    for key in path:
        pattern = rf"(^[ \t]*\[*|[{{,.][ \t]*)[\"']?{re.escape(str(key))}[\"']?[ \t]*[=\].]"
        if isinstance(key, str) and (found := re.compile(pattern, re.MULTILINE).search(text, at)):
            at = found.start() + 1
    return text.count("\n", 0, at) + 1


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        at = re.search(r"at line (\d+)", str(error))
        line = int(at[1]) if at else text.rstrip().count("\n") + 1
        written = text.split("\n")[line - 1]
        causes = (fix for cause, fix in _TOML_FIXES.items() if re.search(cause, f"{error}\n{written}"))
        fix = line_hint(written) or next(causes, None) or quote_hint(written) or 'Write each line as key = "value".'
        raise FileFault("syntax", f"not valid TOML: {error}. {fix}", line) from None
