"""Lays texts out as a gettext PO file."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

import polib

from threehearts.tooling import Build, GameText, PoFile, Wording, numbers_by_form, own_name, usual_header
from threehearts_tools.translating.notes import Notes

_PLACEHOLDERS_ONLY = re.compile(r"[^{}]*(\{[a-zA-Z_]\w*\}[^{}]*)+", re.ASCII)  # As gettext can check them.
_WIDTH = 79


def po_text(build: Build, lang: str, texts: list[GameText], unused: list[Wording], earlier: PoFile) -> str:
    """`unused` entries and the header and comments of the `earlier` file are kept, since they are someone's work."""
    assert build.game and build.game.manifest.game
    file, notes = polib.POFile(wrapwidth=_WIDTH), Notes(build)
    file.header = earlier.comment or f"{build.game.manifest.game.title}: {own_name(lang) or lang}"
    file.metadata = {
        "Project-Id-Version": f"{build.game.id} {build.game.manifest.version}",
        "PO-Revision-Date": datetime.now(UTC).strftime("%Y-%m-%d %H:%M%z"),
        "Last-Translator": "",
        "Language-Team": "",
        **earlier.header,
        "Language": lang.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": next((one.formula for one in earlier.wordings if one.formula), usual_header(lang)),
    }
    counts = _a_number_for_each_form(lang, file.metadata["Plural-Forms"])
    drafts = {(one.name, one.english): one for one in earlier.wordings}
    spare = {one.english: one for one in unused if one.form()}
    for text in texts:
        entry = _blank(text, notes)
        draft = drafts.get((text.context, entry.msgid))
        # A text that has moved to another record, or was renamed, is offered what it had.
        offered = spare.get(entry.msgid) if text.state == "missing" else None
        wording = draft if draft and draft.fuzzy and draft.form() else offered or text.translation
        _fill(entry, wording, counts, fuzzy=text.state != "translated" or bool(wording and wording.fuzzy))
        entry.tcomment = (draft and draft.note) or entry.tcomment
        file.append(entry)
    file.extend(_kept(build, unused, counts, {(entry.msgctxt, entry.msgid) for entry in file}))
    return str(file)


def _a_number_for_each_form(lang: str, header: str) -> list[int]:
    numbers, count = numbers_by_form(lang, header), int(re.findall(r"\d+", header)[0])
    return [numbers.get(str(index), [10**6])[-1] for index in range(count)]


def _blank(text: GameText, notes: Notes) -> polib.POEntry:
    original, plural = text.original, text.counted_by is not None
    return polib.POEntry(
        msgctxt=text.context,
        msgid=original.form(1) or original.form(),
        msgid_plural=original.form() if plural else "",
        comment="\n".join(filter(None, notes.about(text))),
        occurrences=[(file.replace(" ", "%20"), str(line)) for file, line in notes.places(text)],
        flags=["python-brace-format"] if _PLACEHOLDERS_ONLY.fullmatch(original.form()) else [],
    )


def _fill(entry: polib.POEntry, wording: Wording | None, counts: list[int], *, fuzzy: bool) -> None:
    if entry.msgid_plural:
        entry.msgstr_plural = {index: wording.form(count) if wording else "" for index, count in enumerate(counts)}
    elif wording:
        entry.msgstr = wording.form()
    entry.tcomment = wording.note if wording else ""
    if wording and fuzzy and (entry.msgstr or any(entry.msgstr_plural.values())):
        entry.flags.insert(0, "fuzzy")
        previous = wording.previous or wording.english
        entry.previous_msgid = previous if previous != entry.msgid else None


def _kept(
    build: Build, unused: Iterable[Wording], counts: list[int], taken: set[tuple[str | None, str]]
) -> Iterator[polib.POEntry]:
    """Entries for no text become comments. Those of a plugin that is not loaded now stay as they are."""
    for wording in unused:
        context, english = (None, wording.name) if wording.english is None else (wording.name, wording.english)
        if (context, english) not in taken and (any(wording.forms.values()) or wording.note):
            taken.add((context, english))
            owner = re.match(r"(?:[^/]+/)?([\w-]+)", context or "")
            absent = owner is not None and owner[1] not in ("core", *build.versions)
            entry = polib.POEntry(msgctxt=context, msgid=english, msgid_plural=english if wording.formula else "")
            _fill(entry, wording, counts, fuzzy=wording.fuzzy)
            entry.obsolete = wording.obsolete or not absent
            yield entry
