"""Which form of a text a number takes: by Unicode's categories, or by the formula of a PO file."""

import functools
import gettext
import re
from collections.abc import Callable
from decimal import Decimal

from threehearts.languages import is_built_in, known_locale

CATEGORIES = ("zero", "one", "two", "few", "many", "other")
USUAL_NUMBERS = range(201)  # Every form that a game's counts take is met among these.
_NUMBER = re.compile(r"[-+]?[0-9]{1,20}(\.[0-9]{1,20})?")
_HEADER = re.compile(r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?\s*")


def as_number(value: object) -> Decimal | None:
    """Read from how it is shown, since "1.0" takes another form than "1"."""
    return abs(Decimal(shown)) if _NUMBER.fullmatch(shown := str(value)) else None


def category(lang: str, number: Decimal) -> str:
    """A language that Unicode does not know counts as English does."""
    if not is_built_in(lang) and (known := known_locale(lang)):
        return str(known.plural_form(number))
    return "one" if str(number) == "1" and lang.partition("-")[0] != "ko" else "other"


@functools.lru_cache(maxsize=256)
def formula(header: str) -> tuple[int, Callable[[int], int]]:
    """How many forms a `Plural-Forms` header has, and which a number takes. Raises `ValueError` for a wrong one."""
    found = _HEADER.fullmatch(header)
    if found is None:
        raise ValueError(header)
    count, compiled = int(found[1]), gettext.c2py(found[2].strip())  # It takes only arithmetic, and little of it.

    def index(number: int) -> int:
        try:
            return int(compiled(number))
        except ZeroDivisionError:
            return -1

    if not all(0 <= index(number) < count for number in USUAL_NUMBERS):
        raise ValueError(header)
    return count, index


@functools.lru_cache(maxsize=256)
def usual_header(lang: str) -> str:
    """The `Plural-Forms` of a language."""
    from babel.messages.plurals import get_plural

    header = str(get_plural(known_locale(lang) or "en").plural_forms)
    count, index = formula(header)
    # French, Spanish and their kin have a third form for round millions, which gettext leaves out and no game needs.
    if count == 3 and len(set(map(index, USUAL_NUMBERS))) == 2:
        return f"nplurals=2; plural=(n {'>' if index(0) == index(1) else '!='} 1);"
    return header


@functools.lru_cache(maxsize=256)
def numbers_by_form(lang: str, header: str) -> dict[str, list[int]]:
    """The usual numbers that take each plural form: by index with a `Plural-Forms` header, else by category."""
    found: dict[str, list[int]] = {}
    for number in USUAL_NUMBERS:
        form = str(formula(header)[1](number)) if header else category(lang, Decimal(number))
        found.setdefault(form, []).append(number)
    return found
