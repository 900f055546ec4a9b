"""Reads one JSON5 file, and remembers who wrote each string and on which line each value stands."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import pyjson5

from threehearts.problems import FileFault, Problem
from threehearts.text import decode, line_hint, quote_hint

JSON_SUFFIXES = (".json", ".json5", ".jsonc")
MAX_DEPTH = 64
Steps = tuple[str | int, ...]

_TOKEN = re.compile(
    r"\[[\d,\s]{512,}+\]|"  # A map's tiles count as one value: there may be a million.
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|[{}\[\],:\n]|[^\s{}\[\],:"'/]+|/""",
    re.DOTALL,
)
_FILE_NAME = re.compile(
    r"""\.(png|jpe?g|gif|bmp|px|ogg|opus|mp3|flac|wav|aiff?|score|[ot]tf|txt|json|tmx|tmj)["']$""", re.IGNORECASE
)
_BACKSLASH = re.compile(r"\\\\|\\/|\\(?!u[0-9a-fA-F]{4})")
_ESCAPE = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE)


class Written(str):
    """A string that knows its mod. A bare id, a text or a file name then means the same wherever it is inherited."""

    __slots__ = ("mod",)
    mod: str

    @classmethod
    def by(cls, mod: str, text: str) -> "Written":
        written = cls(text)
        written.mod = mod
        return written


def qualify(name: str, default_mod: str = "") -> str:
    return str(name) if ":" in name else f"{getattr(name, 'mod', default_mod)}:{name}"


@dataclass(frozen=True, eq=False)
class Document:
    """Documents are cached, so nothing may change `value`."""

    mod: str
    file: str
    value: Any  # None for a file that holds nothing
    _lines: dict[Steps, int] | str  # Or the text to find them in, when they are first asked for.
    problems: tuple[Problem, ...]

    @cached_property
    def lines(self) -> dict[Steps, int]:
        return _scan(self.mod, self.file, self._lines)[1] if isinstance(self._lines, str) else self._lines

    def line(self, steps: Steps) -> int:
        """The line of the value at `steps`, or of the nearest value round it."""
        while steps and steps not in self.lines:
            steps = steps[:-1]
        return self.lines.get(steps, 1)

    def problem(self, steps: Steps, code: str, message: str, *, warning: bool = False) -> Problem:
        return Problem(self.mod, self.file, self.line(steps), code, message, "warning" if warning else "error")


_latest: dict[tuple[str, str], tuple[bytes, Document]] = {}


def read_document(mod: str, file: str, data: bytes, *, trusted: bool = False) -> Document:
    """A reload parses only the files whose bytes have changed. A `trusted` file is not scanned until it is edited."""
    known = _latest.get((mod, file))
    if known is None and trusted:
        with suppress(FileFault):
            text = decode(data)
            known = _latest[mod, file] = data, Document(mod, file, sign(_parse(text), mod), text, ())
    if known is None or known[0] != data:
        known = _latest[mod, file] = data, parse_document(mod, file, data)
    return known[1]


def parse_document(mod: str, file: str, data: bytes) -> Document:
    try:
        text, lines, problems = _scan(mod, file, decode(data))
        value = sign(_parse(_ESCAPE.sub(_mend_surrogate, text)), mod) if lines else None
    except FileFault as fault:
        return Document(mod, file, None, {}, (fault.problem(mod, file),))
    return Document(mod, file, value, lines, tuple(problems))


def _parse(text: str) -> Any:
    try:
        return pyjson5.decode(text, maxdepth=MAX_DEPTH + 1)
    except (pyjson5.Json5Exception, ValueError) as error:
        detail = str(getattr(error, "message", error))
        at = re.search(r"near (\d+)", detail)
        offset = max(0, int(at[1]) - 1) if at else len(text)
        line, found = text.count("\n", 0, offset) + 1, text[offset : offset + 1]
        start = text.rfind("\n", 0, offset) + 1
        before, whole = text[start:offset], text[start:].partition("\n")[0]
        if fix := line_hint(whole):
            raise FileFault("syntax", f"not valid JSON. {fix}", line) from None
        if isinstance(error, pyjson5.Json5EOF):
            raise FileFault("syntax", _unclosed(detail), line) from None
        if isinstance(error, pyjson5.Json5ExtraData):
            fix = "Remove a closing bracket, or what follows it: a file holds one object."
            raise FileFault(
                "syntax", f"not valid JSON: the object ends here, but the file goes on. {fix}", line
            ) from None
        fix = quote_hint(text[max(0, offset - 1) : offset + 2])
        fix = fix or _fix(error, before, whole[len(before) :])
        what = "line break" if found == "\n" else f"'{found}'" if found else "end"
        raise FileFault("syntax", f"not valid JSON: unexpected {what}. {fix}", line) from None


def _fix(error: Exception, before: str, after: str) -> str:
    """For the fault between these two parts of a line."""
    if after.startswith(",") and before.rstrip().endswith(","):
        return "Remove one of the two commas."
    if after.startswith("#"):
        return "Start a comment with //, and put a colour in quotes."
    if after.startswith("="):
        return "Write : in place of =."
    if re.fullmatch(r"\d(,\d|[\w%/*.])", before[-2 if before.endswith(",") else -1 :] + after[:1]):
        return "Write a number like 1500.5, with no unit, no leading zero and no separator but the point."
    if "\\" in before[-5:]:
        return "Write each backslash in a text twice, or use / in a path."
    if re.search(r"\b(True|TRUE|False|FALSE|None|NULL|Null)\b", before[-1:] + after[:6]):
        return "Write true, false and null in lower case."
    if "comma" in str(error):
        if before.endswith(('"', "'")) and after[:1].isalnum():
            return f"The text has ended at the quote before it. Write a quote within a text as \\{before[-1]}."
        return "A comma or a closing bracket is missing before it."
    return "Check the quotes, commas and brackets here." + ("" if after[:1] in "\"',:]}" else " Text needs quotes.")


def _unclosed(detail: str) -> str:
    what = next((word for word in ("string", "object", "array", "comment") if word in detail), "value")
    fix = "Close it on this line, and write a line break within it as \\n." if what == "string" else "Close it."
    return f"the {what} that starts here never ends. {fix}"


def _scan(mod: str, file: str, text: str) -> tuple[str, dict[Steps, int], list[Problem]]:
    """What the parser does not tell: lines, repeated keys, and backslashes in file names, which it would drop."""
    lines: dict[Steps, int] = {}
    problems: list[Problem] = []
    steps: list[str | int] = []
    line, wants_key = 1, False
    mended: dict[str, str] = {}
    for token in _TOKEN.findall(text):
        first = token[0]
        if first == "\n":
            line += 1
        elif first == "/":
            line += token.count("\n")
        elif first in "}]":
            del steps[-1:]
            wants_key = False
        elif first == ",":
            if steps and isinstance(steps[-1], int):
                steps[-1] += 1
            else:
                wants_key = bool(steps)
        elif first != ":":
            if wants_key:
                steps[-1], wants_key = _key(token), False
                if tuple(steps) in lines:
                    message = f'"{steps[-1]}" is given twice, here and on line {lines[tuple(steps)]}. Keep one.'
                    problems.append(Problem(mod, file, line, "duplicate", message))
            lines.setdefault(tuple(steps), line)
            if first == "[" and len(token) > 1:
                line += token.count("\n")
            elif first in "{[":
                steps.append("" if first == "{" else 0)
                wants_key = first == "{"
                if len(steps) > MAX_DEPTH:
                    raise FileFault(
                        "limit", f"the file nests over {MAX_DEPTH} levels, which is the limit. Flatten it.", line
                    )
            elif "\\" in token:
                line += token.count("\n")
                if _FILE_NAME.search(token) and (forward := _BACKSLASH.sub("/", token)) != token.replace("\\/", "/"):
                    mended[token] = forward
                    if not re.match("/|[A-Za-z]:", forward[1:]):  # No slash would mend an absolute path.
                        message = f"write {forward}, with a forward slash."
                        problems.append(Problem(mod, file, line, "path", message, "warning"))
    if mended:
        text = _TOKEN.sub(lambda match: mended.get(match[0], match[0]), text)
    return text, lines, problems


def _key(token: str) -> str:
    if "\\" in token:
        try:
            return str(pyjson5.decode(token))
        except pyjson5.Json5Exception:
            return token
    return token[1:-1] if token[0] in "\"'" else token


_signed_key = lru_cache(maxsize=4096)(Written.by)  # The same few keys stand in every record.


def sign(value: Any, mod: str) -> Any:
    if isinstance(value, str):
        return Written.by(mod, value)
    if isinstance(value, list):
        return [element if type(element) is int else sign(element, mod) for element in value]
    if isinstance(value, dict):
        return {_signed_key(mod, key): sign(element, mod) for key, element in value.items()}
    return value


def _mend_surrogate(escape: re.Match[str]) -> str:
    """Half a character would make the parser refuse the whole file."""
    return "\N{WHITE SQUARE}" if escape[1] else escape[0]
