"""Language codes: how they are spelt, which one serves for which, and which the system asks for.

Babel is slow to import, so it is asked only about languages other than the two that are built in.
"""

import functools
import locale
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import babel

ENGLISH = "en"
BUILT_IN = (ENGLISH, "ko")
PSEUDO = "en-XA"
LANGUAGE_CODE = re.compile(r"[a-zA-Z]{2,3}([_-][a-zA-Z0-9]{1,8})*")
_POSIX = re.compile(r"(.*?)(?:\.(?:utf|iso|euc|koi|cp|gb|big|sjis|tis)[\w-]*)?(?:@(\w+))?", re.DOTALL)
_MODIFIERS = {"latin": "latn", "cyrillic": "cyrl", "devanagari": "deva", "euro": ""}
_SIBLING = 4  # The distance to the same language as another region has it.


class _Parts(NamedTuple):
    language: str
    script: str
    region: str
    variants: tuple[str, ...]


def _parts(code: str) -> _Parts:
    language, *rest = code.split("-")
    script = rest.pop(0) if rest and re.fullmatch("[a-zA-Z]{4}", rest[0]) else ""
    region = rest.pop(0) if rest and re.fullmatch("[a-zA-Z]{2}|[0-9]{3}", rest[0]) else ""
    return _Parts(language, script.title(), region.upper(), tuple(rest))


@functools.lru_cache(maxsize=1024)
def language_code(spelling: str) -> str:
    """A code as BCP 47 spells it: `pt_br` and `pt_BR.UTF-8` are both `pt-BR`."""
    posix = _POSIX.fullmatch(spelling.strip().lower().replace("_", "-"))
    assert posix, "every part of the pattern is optional"
    language, script, region, variants = _parts(posix[1])
    modifier = _MODIFIERS.get(posix[2], posix[2] or "")
    if len(modifier) == 4:
        script, modifier = modifier.title(), ""
    return "-".join(filter(None, (language, script, region, *variants, modifier)))


def is_built_in(code: str) -> bool:
    """Whether it is English or Korean, of any region."""
    return code.partition("-")[0] in BUILT_IN


def serving(wanted: str, codes: Iterable[str], *, siblings: bool = True) -> list[str]:
    """Those of the codes that a reader of `wanted` can read, nearest first. `siblings` are other regions' forms."""
    found = [(distance, code) for code in codes if (distance := _distance(wanted, code)) is not None]
    found.sort(key=lambda pair: (pair[0], _parts(pair[1]).language != _parts(wanted).language, pair[1]))
    return [code for distance, code in found if siblings or distance < _SIBLING]


@functools.lru_cache(maxsize=1024)
def _distance(wanted: str, code: str) -> int | None:
    if wanted == code:
        return 0
    ours, theirs = _parts(wanted), _parts(code)
    # Only a code of three letters, like "kor", can be another name of a language that is built in.
    if not (is_built_in(wanted) or (is_built_in(code) and len(ours.language) == 2)):
        ours, theirs = _likely(ours), _likely(theirs)
    if ours.language != theirs.language or (theirs.script and ours.script != theirs.script):
        return None
    if not set(theirs.variants) <= set(ours.variants):
        return _SIBLING + 1
    if ours.region == theirs.region:
        return 1
    if theirs.region and not is_built_in(wanted) and theirs.region == _parent_region(ours):
        return 2
    return _SIBLING if _parts(code).region else 3


def _likely(parts: _Parts) -> _Parts:
    """With today's name of the language, and the script and region that go without saying: `zh-TW` is `Hant`."""
    from babel.core import get_global

    alias = _parts(get_global("language_aliases").get(parts.language, parts.language).replace("_", "-"))
    language, script, region = alias.language, parts.script or alias.script, parts.region or alias.region
    table = get_global("likely_subtags")
    usual = table.get(f"{language}_{script or region}") or table.get(language, language)
    _, usual_script, usual_region, _ = _parts(usual.replace("_", "-"))
    parent = get_global("parent_exceptions").get(language, language)  # Bokmål and Nynorsk are both Norwegian.
    language = parent if parent in ("no", language) else language
    return _Parts(language, script or usual_script, region or usual_region, parts.variants)


def _parent_region(parts: _Parts) -> str:
    """Mexico's Spanish is Latin America's, and Angola's Portuguese is Portugal's."""
    from babel.core import get_global

    parents = get_global("parent_exceptions")
    names = (f"{parts.language}_{parts.region}", f"{parts.language}_{parts.script}_{parts.region}")
    return next((_parts(parents[name].replace("_", "-")).region for name in names if name in parents), "")


@functools.lru_cache(maxsize=256)
def known_locale(code: str) -> "babel.Locale | None":
    """What Unicode's CLDR knows of the language, or of the nearest form of it that it has."""
    import babel

    while LANGUAGE_CODE.fullmatch(code):
        with suppress(ValueError, babel.UnknownLocaleError):
            return babel.Locale.parse(code, sep="-")
        code = code.rpartition("-")[0]
    return None


def own_name(code: str) -> str | None:
    """What the speakers of a language call it, or None for a code that is no known language's."""
    known = known_locale(code)
    if known is None or not known.language_name:
        return None
    parts = _parts(code)
    details = [known.scripts.get(parts.script, parts.script), known.territories.get(parts.region, parts.region)]
    detail = ", ".join(filter(None, (*details, *parts.variants)))
    name = known.language_name[0].title() + known.language_name[1:]
    return f"{name} ({detail})" if detail else name


def system_language() -> str | None:
    """The language that the player reads their system in."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    if name and name.partition(".")[0] in ("C", "POSIX"):
        return None
    name = os.environ.get("LANGUAGE", "").partition(":")[0] or name or _desktop_language()
    return language_code(name) if name else None


def _desktop_language() -> str | None:
    """Windows and macOS give a program that was started by a click no variable."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, LookupError):
            preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return str(plistlib.loads(preferences)["AppleLanguages"][0])
    return None
