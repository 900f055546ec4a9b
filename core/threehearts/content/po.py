"""Reads a gettext PO file."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from threehearts.content.plurals import formula, usual_header
from threehearts.content.wordings import Wording
from threehearts.languages import LANGUAGE_CODE, language_code
from threehearts.problems import FileFault, Problem
from threehearts.text import decode, line_hint, quote_hint

# The library takes a line with no closing quote, and drops its last letter.
_LINE = r'\s*+(#.*|(?:(?:msgctxt|msgid|msgid_plural|msgstr|msgstr\[[0-9]\])\s+)?"(?:[^"\\]++|\\.)*+")?\s*'
_OTHER_BREAKS = "[\v\f\x1c-\x1e\x85\u2028\u2029]"  # The library would end a line at each.
_CHARSET = re.compile(rb"(?i)Content-Type:[^\n]{0,40}charset=((?:iso|cp|windows|koi8|euc|gb|big5|shift|tis)[\w-]*)")
_LANGUAGE = re.compile(rb'"Language: *([\w@-]+)')
_SHAPE = 'An entry is msgid "the English" and then msgstr "its translation". Write \\" for a quote inside them.'


@dataclass(eq=False)
class PoFile:
    """What a PO file holds."""

    wordings: list[Wording] = field(default_factory=list)
    """Its entries, the empty ones too."""
    header: dict[str, str] = field(default_factory=dict)
    """The fields of its header."""
    comment: str = ""
    """The comment at its top."""
    problems: list[Problem] = field(default_factory=list)
    """Its errors."""


def read_po(mod: str, file: str, data: bytes, lang: str) -> PoFile:
    """Read the bytes of a PO file as a translation into `lang`. What is wrong with it is in the result's `problems`."""
    try:
        return _read(mod, file, re.sub(_OTHER_BREAKS, " ", _decoded(data)).split("\n"), lang)
    except FileFault as fault:
        return PoFile(problems=[fault.problem(mod, file)])


def _decoded(data: bytes) -> str:
    """UTF-8 comes before the header's charset, which a text editor does not bring up to date."""
    try:
        return decode(data)
    except FileFault:
        if stated := _CHARSET.search(data):
            with suppress(LookupError, UnicodeError):
                return decode(data.decode(stated[1].decode()).encode())
        raise


def stated_language(data: bytes) -> str:
    """The code that a file's header gives, or nothing."""
    code = language_code(found[1].decode()) if (found := _LANGUAGE.search(data)) else ""
    return code if LANGUAGE_CODE.fullmatch(code) else ""


def _read(mod: str, file: str, lines: list[str], lang: str) -> PoFile:
    import polib

    for number, line in enumerate(lines, 1):
        if not re.fullmatch(_LINE, line):
            raise FileFault("syntax", f"not valid PO. {line_hint(line) or quote_hint(line) or _SHAPE}", number)
    # The library forgets the last entry if a comment follows it, and takes a text of one line for a path.
    last = max((at for at, line in enumerate(lines) if re.match(r'\s*(#~\s*)?(msg|")', line)), default=-1)
    text = "\n".join(lines[: last + 1]) + '\nmsgid "\0"\nmsgstr ""\n'
    try:
        parsed = polib.pofile(text, encoding="utf-8")
    except OSError as error:
        at = re.search(r"line (\d+)", str(error))
        raise FileFault("syntax", f"not valid PO. {_SHAPE}", min(int(at[1]) if at else 1, last + 1)) from None
    result = PoFile(header=dict(parsed.metadata), comment=parsed.header)
    seen: dict[tuple[str | None, str], int] = {}
    for entry in parsed[:-1]:
        start = max(1, entry.linenum or 1)
        number = next((at for at in range(start, last + 2) if lines[at - 1].lstrip("#~ \t").startswith("msgid")), start)
        if not entry.obsolete and (first := seen.setdefault((entry.msgctxt, entry.msgid), number)) != number:
            message = f'"{entry.msgid}" is given twice, here and on line {first}. Keep one.'
            result.problems.append(Problem(mod, file, number, "duplicate", message))
        plural = {str(index): text for index, text in sorted(entry.msgstr_plural.items())}
        if entry.msgid:
            result.wordings.append(
                Wording(
                    *(lang, entry.msgctxt or entry.msgid, plural or {"other": entry.msgstr}, mod, file, number),
                    by="" if plural else None,
                    english=entry.msgid if entry.msgctxt else None,
                    formula=_formula(result.header, lang, lines) if plural else "",
                    fuzzy=entry.fuzzy,
                    obsolete=bool(entry.obsolete),
                    previous=entry.previous_msgid,
                    note=entry.tcomment,
                )
            )
    return result


def _formula(header: dict[str, str], lang: str, lines: list[str]) -> str:
    given = header.get("Plural-Forms", "")
    if not given or "INTEGER" in given:  # As a template has it.
        return usual_header(lang)
    try:
        formula(given)
    except ValueError:
        line = next((number for number, line in enumerate(lines, 1) if "Plural-Forms" in line), 1)
        raise FileFault("syntax", f'"Plural-Forms" is not valid. Write: {usual_header(lang)}', line) from None
    return given


_latest: dict[tuple[str, str], tuple[tuple[bytes, str], PoFile]] = {}


def cached_po(mod: str, file: str, data: bytes, lang: str) -> PoFile:
    """A reload parses only the files whose bytes have changed."""
    known = _latest.get((mod, file))
    if known is None or known[0] != (data, lang):
        known = _latest[mod, file] = (data, lang), read_po(mod, file, data, lang)
    return known[1]
