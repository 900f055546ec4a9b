"""How the game says that something is wrong."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pydantic import ValidationError

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_LISTED_AT_MOST = 30


class Refusal(Exception):
    """The work cannot be done. The message is for the user and says what to do; exit status 1.

    Each argument is one line of it, so that a name within one cannot forge another.
    """

    def __str__(self) -> str:
        return "\n".join(one_line(str(line)) for line in self.args)


class WrongCall(Refusal):
    """The command line names something that does not exist; exit status 2."""


class FileFault(ValueError):
    """One file cannot be used. Whoever knows the mod turns it into a `Problem`."""

    def __init__(self, code: str, message: str, line: int = 1, file: str | None = None) -> None:
        super().__init__(message)
        self.code, self.line, self.file = code, line, file

    def problem(self, mod: str, file: str) -> "Problem":
        """The fault as a problem of that mod, in `file` unless the fault names its own."""
        return Problem(mod, self.file or file, self.line, self.code, str(self))


@dataclass(frozen=True)
class Problem:
    """Something wrong in a mod's files. The message gives the cause and the fix."""

    mod: str
    """The id of the mod at fault."""
    file: str
    """The file, from the top of that mod."""
    line: int
    """The line, counted from 1."""
    code: str
    """One word for the sort of problem, for programs to go by."""
    message: str
    """The cause and the fix."""
    severity: Literal["error", "warning"] = "error"
    """An error keeps the mod from loading, and a warning does not."""

    def __str__(self) -> str:
        return one_line(f"{self.mod}/{self.file}:{self.line}: {self.message}")


@functools.lru_cache(maxsize=8192)
def clean_text(text: str) -> str:
    """Text that is safe for a terminal and a font: composed, with no control character but newline."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("\N{WHITE SQUARE}", text.replace("\t", " ")))


def one_line(text: str) -> str:
    """`clean_text` for a message that holds a name or a path, either of which may have a line break in it."""
    return clean_text(text).replace("\n", "\N{WHITE SQUARE}")


def nearest(word: str, options: Iterable[str]) -> str | None:
    """The option that `word` most likely meant. Ids are compared by name, so that the owner does not drown it."""
    names: dict[str, list[str]] = {}
    for option in sorted(options):
        names.setdefault(option.rpartition(":")[2].lower(), []).append(option)
    close = difflib.get_close_matches(word.rpartition(":")[2][:100].lower(), names, n=1)
    return difflib.get_close_matches(word[:200], names[close[0]], n=1, cutoff=0)[0] if close else None


def suggest(word: str, options: Iterable[str]) -> str:
    """A sentence that names the nearest valid option, or else lists them."""
    options = sorted(options)
    if match := nearest(word, options):
        return f'Did you mean "{match}"?'
    if not options:
        return "There are none to choose from."
    if len(options) > _LISTED_AT_MOST:
        return f"Check its spelling: none of the {len(options)} that exist is close to it."
    return f"Choose from: {', '.join(options)}."


def describe(error: BaseException) -> str:
    """An exception on one line."""
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        return f"{where}: {first['msg']}" if where else first["msg"]
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    try:
        return f"{type(error).__name__}: {' '.join(str(error).splitlines())}"
    except Exception:  # A mod's own exception has a mod's own __str__.
        return type(error).__name__
