"""Bytes as text."""

import codecs
import re
import unicodedata

import webencodings

from threehearts.problems import FileFault

_LOOKALIKES = {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "，": ",", "：": ":", "−": "-", "–": "-", "\xa0": " "}
_LOOKALIKES |= {"｛": "{", "｝": "}", "［": "[", "］": "]", "＝": "=", "＂": '"', "、": ",", "\u3000": " "}
_LEFT_BY_TOOLS = {
    r"```": "Delete this line and the closing one. They are Markdown's fence round the text, and no part of it.",
    r"<{7}|={7}|>{7}": "A merge has left both versions here. Keep one, and delete the lines of <<<, === and >>>.",
    r"\{\\rtf": "The file is rich text. Save it as plain text (in TextEdit: Format, then Make Plain Text).",
    r"(?i)<!doctype|<html": "The file is a web page. Download the file itself, which a site may call Raw.",
}


def decode(data: bytes) -> str:
    """A text file in UTF-8, or in UTF-16 with its byte order mark. Raises `FileFault` for any other."""
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        raise FileFault("syntax", _why_not_text(data), data.count(b"\n", 0, error.start) + 1) from None
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def _why_not_text(data: bytes) -> str:
    if data.startswith((b"PK\3\4", b"\x89PNG", b"\xff\xd8", b"\x1f\x8b")):
        return "this is an archive, a picture or an office document, and no plain text, whatever its name says."
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "the file is UTF-16 that is damaged or cut short here. Mend it, and save it as UTF-8."
    read = data.decode(errors="replace")
    wrong = read.count("\ufffd")
    if data.startswith(codecs.BOM_UTF8) or len(re.findall("[^\0-\x7f]", read)) > 4 * wrong:
        return "the file is UTF-8, except for a character on this line. Delete that, and type it again."
    return 'the file is not UTF-8. Save it as UTF-8 (in Notepad: Save As, then Encoding "UTF-8").'


def line_hint(line: str) -> str | None:
    """The fix for a line that some tool has put in the file."""
    return next((fix for start, fix in _LEFT_BY_TOOLS.items() if re.match(start, line.lstrip())), None)


def quote_hint(text: str) -> str | None:
    """The fix for the first character that a word processor or an input method has swapped."""
    found = next((char for char in text if char in _LOOKALIKES), None)
    if "\0" in text:
        return "This line has a zero byte, as UTF-16 without its mark does. Save the file as UTF-8."
    if found and found.isspace():
        return f"Use a plain space in place of the {unicodedata.name(found).lower()} on this line."
    if found is None and (hidden := next((char for char in text if unicodedata.category(char) == "Cf"), None)):
        return f"This line has an invisible {unicodedata.name(hidden).lower()}. Type the line again."
    return found and f"Use {_LOOKALIKES[found]} in place of {found}."
