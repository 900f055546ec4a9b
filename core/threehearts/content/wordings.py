"""A text as one file words it in one language, and whether that may be shown."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from threehearts.content.document import Document
from threehearts.content.placeholders import loose_braces, names_in
from threehearts.content.plurals import CATEGORIES, as_number, category, formula, numbers_by_form
from threehearts.languages import ENGLISH, language_code
from threehearts.problems import Problem, clean_text, suggest

COUNT = "count"
_FEW = 2  # A form that so few numbers take can spell its number out, as in "One step".


class Wording(NamedTuple):
    """A text as one file words it in one language."""

    lang: str
    """The code of its language."""
    name: str
    """What it translates: a key, a place in a record, or an English wording."""
    forms: Mapping[str, str]
    """Its text for each plural category, or for each index of `formula`. A text with one form has only `other`."""
    mod: str = ""
    """The id of the mod that has it."""
    file: str = ""
    """The file, from the top of that mod."""
    line: int = 1
    """The line, counted from 1."""
    by: str | None = None
    """The placeholder whose number chooses the form. It is empty if that goes without saying, and None for a text that
    has no plural."""
    english: str | None = None
    """In a PO file, the English that it was translated from."""
    formula: str = ""
    """In a PO file, the `Plural-Forms` that number its forms."""
    fuzzy: bool = False
    """Whether a PO file marks it as needing work."""
    obsolete: bool = False
    """Whether a PO file keeps it only in a comment."""
    previous: str | None = None
    """For one that needs work, the English before that last changed."""
    note: str = ""
    """The translator's comment."""

    def __hash__(self) -> int:
        return hash((self.lang, self.name, self.mod, self.file, self.line))

    def form(self, count: object = None) -> str:
        """Its text for a number, or its most general one. It is empty where it has none."""
        number, forms = None if count is None or self.by is None else as_number(count), self.forms
        if number is None or number != number.to_integral_value():
            general = forms.get("other") or ["", *forms.values()][-1]
            text = general if number is None or self.formula else forms.get(category(self.lang, number), general)
        elif self.formula:
            text = forms.get(str(formula(self.formula)[1](int(number))), "")
        else:
            text = forms.get(category(self.lang, number), forms.get("other", ""))
        return clean_text(text) if text.strip() else ""


class Fault(NamedTuple):
    code: str
    message: str


def language_of(file: str) -> str:
    return language_code(PurePosixPath(file).stem)


def is_po(file: str) -> bool:
    return file.lower().endswith((".po", ".pot"))


def wordings_in(document: Document, problems: list[Problem]) -> Iterator[Wording]:
    """Those of a JSON locale file."""
    if not isinstance(document.value, dict | None):
        problems.append(document.problem((), "invalid", 'a locale file is one object: {"text": "its translation"}.'))
        return
    lang, mod, file, lines = language_of(document.file), document.mod, document.file, document.lines
    for key, value in (document.value or {}).items():
        if value is None or isinstance(value, str):  # Some tools write null for a text that is not translated.
            yield Wording(lang, key, {"other": value or ""}, mod, file, lines.get((key,), 1))
        elif not isinstance(value, dict) or not all(isinstance(text, str) for text in value.values()):
            fix = 'Put it in quotes, or give its plural forms: {"one": "{count} step", "other": "{count} steps"}.'
            problems.append(document.problem((key,), "invalid", f'"{key}" must be text. {fix}'))
        elif wrong := [form for form in value if form not in (*CATEGORIES, "by")]:
            message = f'"{key}": "{wrong[0]}" is no plural form. {suggest(wrong[0], CATEGORIES)}'
            problems.append(document.problem((key, wrong[0]), "invalid", message))
        else:
            forms = {form: value[form] for form in CATEGORIES if form in value}
            yield Wording(lang, key, forms, mod, file, lines.get((key,), 1), value.get("by", ""))


def placeholders_of(wording: Wording) -> set[str]:
    return set().union(*map(names_in, wording.forms.values()))


def counted_by(*wordings: Wording) -> str:
    """The placeholder whose number chooses the form: the one that `by` names, or `count`, or the only one."""
    names = set().union(*map(placeholders_of, wordings))
    return next((one.by for one in wordings if one.by), names.pop() if len(names) == 1 else COUNT)


def fault_of(wording: Wording, originals: Sequence[Wording]) -> Fault | None:
    """Why it may not be shown. It must fit one of the `originals`, which are the English as each mod words it."""
    if not any(text.strip() for text in wording.forms.values()):
        return Fault("empty", "is empty")
    if originals and is_outdated(wording, originals):
        return Fault("changed", f'was translated from "{wording.english}", which now reads "{originals[-1].form()}"')
    if wording.fuzzy or wording.obsolete:
        return Fault("fuzzy", "is marked as needing work")
    misfits = [_misfit(wording, original) for original in originals]
    return Fault("placeholder", str(misfits[-1])) if misfits and all(misfits) else None


def is_outdated(wording: Wording, originals: Sequence[Wording]) -> bool:
    """Whether it was translated from an English that none of the `originals` has."""
    english = (clean_text(text) for one in originals for text in one.forms.values())
    return wording.english is not None and clean_text(wording.english) not in english


def _misfit(wording: Wording, original: Wording) -> str | None:
    wanted, by = placeholders_of(original), counted_by(wording, original)
    if wording.by and wording.by not in {*wanted, COUNT}:
        return f'is counted by "{wording.by}", which is no placeholder of the English'
    for form, text in wording.forms.items():
        found = names_in(text)
        lacking = wanted - found if text.strip() and wording.lang != ENGLISH else set()  # A rewording may say less.
        if by in lacking and wording.by is not None:
            numbers = numbers_by_form(wording.lang, wording.formula).get(form, ())
            lacking -= {by} if len(numbers) <= _FEW else set()
        if lacking or found - wanted:
            return f"has {_listed(found)}, but the English has {_listed(wanted)}"
        if loose_braces(text) > max(map(loose_braces, original.forms.values()), default=0):
            return "has a brace that belongs to no placeholder"
    return None


def _listed(names: set[str]) -> str:
    return ", ".join(f"{{{name}}}" for name in sorted(names)) or "no placeholder"


def lacking_forms(wording: Wording) -> dict[str, list[int]]:
    """The plural forms that its language has and it leaves out, each with numbers that take it."""
    forms = numbers_by_form(wording.lang, wording.formula) if wording.by is not None else {}
    return {form: numbers for form, numbers in forms.items() if not wording.form(numbers[0])}
