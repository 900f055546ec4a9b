"""What `mod check` says of a mod's translations. None of it keeps the mod from loading."""

from collections.abc import Iterator

from threehearts.content.locale import KEY, LANGUAGE_NAME, Locale
from threehearts.content.plurals import CATEGORIES
from threehearts.content.wordings import Fault, Wording, fault_of, is_po, lacking_forms
from threehearts.languages import LANGUAGE_CODE, known_locale, language_code, serving
from threehearts.loading.texts import Texts
from threehearts.mods.mod import Mod
from threehearts.problems import Problem, nearest

_NAMED_AT_MOST = 10  # In a PO file, where thousands of entries may wait for their translator.
_HINTS_AT_MOST = 20  # Each takes a pass over every text.
_FIXES = {
    "empty": "Translate it, or remove it.",
    "changed": "Export the file again, and bring the translation up to date.",
    "fuzzy": "Check it, and take the mark off.",
    "placeholder": "Copy each placeholder from the English, and do not translate it.",
}


def text_problems(mod: Mod, locale: Locale, texts: Texts) -> list[Problem]:
    verdicts: dict[Wording, Fault | None] = {}
    known = texts.sources()
    for text, choices in texts.with_choices(locale, mod.id):
        known |= {text.context, text.original.form()}
        for one in (one for one in choices.offers if one.mod == mod.id):
            fault = None if one in choices.originals else fault_of(one, choices.originals)
            # An entry that stands at one text's place may have the English of another, which has moved.
            if one not in verdicts or (verdicts[one] or Fault("", "")).code == "changed":
                verdicts[one] = fault
    own = [one for named in locale.wordings.values() for one in named if one.mod == mod.id and not one.obsolete]
    unmatched = [one for one in own if one not in verdicts and (one.english is not None or not mod.has_code)]
    found = [
        *_faults({one: fault for one, fault in verdicts.items() if fault and not one.obsolete}),
        *(problem for one, fault in verdicts.items() if not fault for problem in _plural_faults(one)),
        *_unmatched(unmatched, known),
    ]
    return [*_unchoosable(mod, locale), *_thinned(found, locale)]


def _warning(wording: Wording, code: str, message: str) -> Problem:
    return Problem(wording.mod, wording.file, wording.line, code, message, "warning")


def _label(wording: Wording) -> str:
    name = wording.name if KEY.fullmatch(wording.name) else wording.english or wording.name
    return f'"{name}"' if wording.file.lower().startswith("locale/") else f'the "{wording.lang}" of {name}'


def _faults(faults: dict[Wording, Fault]) -> Iterator[Problem]:
    for wording, (code, cause) in faults.items():
        if wording.name == LANGUAGE_NAME and is_po(wording.file):
            continue  # The language then has its usual name.
        yield _warning(wording, code, f"{_label(wording)} {cause}, so the English is shown. {_FIXES[code]}")


def _plural_faults(wording: Wording) -> Iterator[Problem]:
    for form, numbers in lacking_forms(wording).items():
        name, some = f"msgstr[{form}]" if wording.formula else f'"{form}"', ", ".join(map(str, numbers[:3]))
        yield _warning(wording, "plural", f"{_label(wording)} has no {name}, so {some} get the English. Add that form.")
    if wording.by is not None and not wording.formula and (known := known_locale(wording.lang)):
        forms = [form for form in CATEGORIES if form in {*known.plural_form.tags, "other"}]
        for form in wording.forms.keys() - forms:
            message = f'{_label(wording)}: no number takes "{form}" in this language. Its forms are {", ".join(forms)}.'
            yield _warning(wording, "plural", message)


def _unmatched(wordings: list[Wording], known: set[str]) -> Iterator[Problem]:
    for index, wording in enumerate(wordings):
        if wording.english is not None:
            fix = "Export the file again, or load the plugin that has the text."
            yield _warning(
                wording, "unmatched", f'{wording.name} is no loaded text that reads "{wording.english}". {fix}'
            )
        elif wording.name in known:
            fix = "Name the plugin that has it under [requires], or give its key or place."
            yield _warning(wording, "unmatched", f'"{wording.name}" is out of this entry\'s reach. {fix}')
        else:
            close = nearest(wording.name, known) if index < _HINTS_AT_MOST else None
            hint = f' Did you mean "{close}"?' if close else ""
            yield _warning(wording, "unmatched", f'no loaded text reads "{wording.name}".{hint}')


def _thinned(problems: list[Problem], locale: Locale) -> Iterator[Problem]:
    """Of a PO file's entries that only wait for work, the first few of each sort are named and the rest counted."""
    groups: dict[tuple[str, str], list[Problem]] = {}
    for problem in sorted(problems, key=lambda problem: problem.line):
        if is_po(problem.file) and problem.code not in ("placeholder", "plural"):
            groups.setdefault((problem.file, problem.code), []).append(problem)
        else:
            yield problem
    for (file, code), group in groups.items():
        yield from group[:_NAMED_AT_MOST]
        if rest := group[_NAMED_AT_MOST:]:
            lang = locale.files[rest[0].mod, file]
            way = "" if code == "unmatched" else f' "locale status {lang} --list" names them all.'
            message = f"{len(rest):,} more from here on are {code} too.{way}"
            yield Problem(rest[0].mod, file, rest[0].line, code, message, "warning")


def _unchoosable(mod: Mod, locale: Locale) -> Iterator[Problem]:
    """Its files in a language that the options do not list."""
    known = locale.languages()
    for (owner, file), lang in locale.files.items():
        if owner != mod.id:
            continue
        po = locale.po_files.get((owner, file))
        stated = language_code(po.header.get("Language", "")) if po else ""
        if LANGUAGE_CODE.fullmatch(stated) and not serving(stated, [lang]):
            proper = f"locale/{stated}.po"
            is_taken = (owner, proper) in locale.files
            fix = f"Move what you need into {proper}, and delete this one." if is_taken else f"Call it {proper}."
            message = f'its header says "{stated}", but its name makes it "{lang}". {fix}'
        elif any(serving(code, [lang]) for code in known):
            continue
        else:
            naming = f'translate "{LANGUAGE_NAME}"' if po else f'name it in this file: "{LANGUAGE_NAME}": "Español"'
            if mod.is_the_game:
                naming = f'list it under "languages" in mod.toml{"" if po else f", and {naming}"}'
            message = f'no player can choose "{lang}". The languages are {", ".join(known)}. To add one, {naming}.'
        yield Problem(mod.id, file, 1, "unread", message, "warning")
