"""Bytes as text."""

import webencodings

from threehearts.problems import FileFault

_LOOKALIKES = {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "，": ",", "：": ":", "−": "-", "–": "-", "\xa0": " "}


def decode(data: bytes) -> str:
    """A text file in UTF-8, or in UTF-16 with its byte order mark. Raises `FileFault` for any other."""
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        fix = 'Save it as UTF-8 (in Notepad: Save As, then Encoding "UTF-8").'
        raise FileFault("syntax", f"the file is not UTF-8. {fix}", data.count(b"\n", 0, error.start) + 1) from None
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def quote_hint(text: str) -> str | None:
    """The fix for the first character that a word processor or an input method has swapped."""
    found = next((char for char in text if char in _LOOKALIKES), None)
    if "\0" in text:
        return "This line has a zero byte, as UTF-16 without its mark does. Save the file as UTF-8."
    if found == "\xa0":
        return "Use a plain space in place of the no-break space on this line."
    return found and f"Use {_LOOKALIKES[found]} in place of {found}."
